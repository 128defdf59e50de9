import type { Document } from "../../document/record.js";

/** The article, with what only its citation knows: MeSH terms, publication types and later retractions. */
export function upgraded(citation: Document, article: Document): Document {
  const types = new Set([citation, article].flatMap(({ meta }) => meta?.publicationTypes ?? []));
  const retracted = Boolean(citation.meta?.retracted || article.meta?.retracted);
  return { ...article, meta: { ...citation.meta, ...article.meta, publicationTypes: [...types], retracted } };
}
