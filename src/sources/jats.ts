import { type Document, RECORD_FORMAT } from "../document/record.js";
import { readJatsMetadata, readJatsIdentifiers } from "./jats-metadata.js";
import { readJatsText } from "./jats-text.js";
import type { RecordFormat } from "./records.js";
import { readXmlRecords, type XmlFormat, type XmlReader, xmlRecordFormat } from "./xml-records.js";
import type { XmlElement } from "./xml-tree.js";

const REFERENCES = ["ref-list", "citation", "element-citation", "mixed-citation", "nlm-citation"];
const PEOPLE = ["contrib-group", "aff", "author-notes", "funding-group", "bio", "sig-block"];
const NOT_PROSE = ["object-id", "alt-text", "long-desc", "sec-meta", "annotation", "annotation-xml"];

const JATS: XmlFormat = {
  name: "JATS XML",
  records: ["article"],
  sets: ["pmc-articleset"],
  ignored: new Set([...REFERENCES, ...PEOPLE, ...NOT_PROSE]),
  idOf(article) {
    const { pmcid, pmid, doi } = readJatsIdentifiers(article);
    return pmcid ?? pmid ?? doi;
  },
  toDocuments: (article, id) => [toDocument(article, id)],
};

export const JATS_RECORDS: RecordFormat = { ...xmlRecordFormat(JATS), textLength: (bytes) => bytes / 3 };

/** Reads JATS articles: bare, in a set of any name, or wrapped in an OAI-PMH reply. */
export const readJats: XmlReader = (chunks, context) => readXmlRecords(JATS_RECORDS, chunks, context);

function toDocument(article: XmlElement, id: string): Document {
  const meta = readJatsMetadata(article);
  const { text, sections, fullText } = readJatsText(article, meta.title);
  return { format: RECORD_FORMAT, id, meta: { ...meta, fullText }, text, sections };
}
