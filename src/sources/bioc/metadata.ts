import { asFlag, asList } from "../../document/named-values.js";
import type { Metadata, Section } from "../../document/record.js";
import { articleIds } from "../article-ids.js";
import { writtenDate } from "../publication-date.js";
import { type BiocDocument, GENERATOR, OWN, SPAN_INFONS } from "./structure.js";

/** The metadata that is not text, and so is kept as JSON. */
export const TYPED_METADATA = new Map([
  ...["mesh", "keywords", "publicationTypes"].map((field) => [field, asList] as const),
  ...["fullText", "retracted"].map((field) => [field, asFlag] as const),
]);

/** Whether an infon of a document is litmill's own, and so no metadata. */
export function isOwnInfon(key: string): boolean {
  return [...Object.values(OWN), ...SPAN_INFONS].includes(key);
}

export function isOwnDocument({ infons }: BiocDocument): boolean {
  return infons[OWN.generator] === GENERATOR;
}

export function statedMetadata(document: BiocDocument): Metadata {
  const entries = Object.entries(document.infons).filter(([key]) => !(isOwnDocument(document) && isOwnInfon(key)));
  return Object.fromEntries(
    entries.flatMap(([key, text]) => {
      const value = TYPED_METADATA.has(key) ? TYPED_METADATA.get(key)!(text) : text;
      return value === undefined ? [] : [[key, value]];
    }),
  );
}

/** What other tools say of an article in their own words, mostly on its first passage. */
export function inferredMetadata({ id, infons, passages }: BiocDocument, sections: Section[], text: string): Metadata {
  const said = { ...passages[0]?.infons, ...infons };
  const title = sections.find(({ type }) => type === "title");
  const pmcid = said.pmcid ?? said["article-id_pmc"] ?? said.pmc_id ?? /^PMC\d+$/.exec(id)?.[0];
  // PMC's own files begin with a passage of type "front", and have the bare PMCID for an id.
  const isCitation = passages[0]?.infons.type === "title" && id !== pmcid;
  const meta: Metadata = {
    ...articleIds({
      pmid: said.pmid ?? said["article-id_pmid"] ?? (isCitation ? id : undefined),
      pmcid,
      doi: said.doi ?? said["article-id_doi"],
    }),
    title: infons.title ?? (title && text.slice(title.start, title.end)),
    date: writtenDate(said.date) ?? writtenDate(said.year),
    licence: said.licence ?? said.license,
  };
  return Object.fromEntries(Object.entries(meta).filter(([, value]) => value));
}
