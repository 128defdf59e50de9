import type { Document } from "../document/record.js";

const FIELDS = ["pmid", "pmcid", "doi", "title", "date", "journal"] as const;

/** What names a paper to a reader. */
export interface Citation extends Partial<Record<(typeof FIELDS)[number], string>> {
  retracted?: boolean;
}

/** `meta` is not checked on reading: a PMID may be a number, and a title anything. */
export function citationOf({ meta = {} }: Document): Citation {
  const citation: Citation = {};
  for (const field of FIELDS) {
    const value: unknown = meta[field];
    if (typeof value === "number" || (typeof value === "string" && value !== "")) citation[field] = String(value);
  }
  return meta.retracted === true ? { ...citation, retracted: true } : citation;
}
