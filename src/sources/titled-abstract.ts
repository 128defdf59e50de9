import { type Document, RECORD_FORMAT, type Section } from "../document/record.js";

/** For corpora whose offsets run over the title, one separator and the abstract. */
export function titledAbstract(id: string, title: string, abstract = ""): Document {
  const text = abstract ? `${title}\n${abstract}` : title;
  const sections: Section[] = [{ type: "title", start: 0, end: title.length }];
  if (abstract) sections.push({ type: "abstract", start: title.length + 1, end: text.length });
  return { format: RECORD_FORMAT, id, meta: { ...(/^\d+$/.test(id) && { pmid: id }), title }, text, sections };
}
