import type { Metadata } from "../document/record.js";

type ArticleIds = Pick<Metadata, "pmid" | "pmcid" | "doi">;

/** The ids as records have them, from the ways in which files spell them. What is no such id is left out. */
export function articleIds({ pmid = "", pmcid = "", doi = "" }: ArticleIds): ArticleIds {
  // A data frame writes a column of numbers with a gap in it as "123.0".
  const pubmedNumber = /^(?:PMID:?\s*)?(\d+)(?:\.0)?$/i.exec(pmid.trim())?.[1];
  const pmcNumber = /^(?:PMC)?(\d+)(?:\.\d+)?$/i.exec(pmcid.trim())?.[1];
  const doiName = /\b10\.\d+\/\S+/.exec(doi)?.[0];
  return {
    ...(pubmedNumber && { pmid: pubmedNumber }),
    ...(pmcNumber && { pmcid: `PMC${pmcNumber}` }),
    ...(doiName && { doi: doiName }),
  };
}
