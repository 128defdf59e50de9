import type { Document } from "../document/record.js";
import { withSentences } from "../text/windows.js";

/** Shorter sentences, such as "Data not shown.", recur by chance. */
const TELLING_SENTENCE = 60;

/** What shows that two corpora hold the same article, however each names and spaces it. */
function marksOf(document: Document): string[] {
  const { id, meta, text } = document;
  const named = /^(?:PMID-?)?(\d{6,})$/i.exec(id)?.[1] ?? /^PMC-?\d+/i.exec(id)?.[0].replace("-", "").toUpperCase();
  const sentences = withSentences(document)
    .sentences.map(({ start, end }) => text.slice(start, end).toLowerCase())
    .map((sentence) => sentence.replace(/[^\p{L}\p{N}]/gu, ""))
    .filter((sentence) => sentence.length >= TELLING_SENTENCE);
  return [named, meta?.pmid, meta?.pmcid, ...sentences].filter((mark) => mark !== undefined);
}

/** Tells whether a document shares its article's identifier, or a long sentence, with one of `others`. */
export function overlapWith(others: Document[]): (document: Document) => boolean {
  const marks = new Set(others.flatMap(marksOf));
  return (document) => marks.size > 0 && marksOf(document).some((mark) => marks.has(mark));
}
