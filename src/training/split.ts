import type { Document } from "../document/record.js";
import { groupBy } from "../model/collections.js";
import { Random } from "../model/random.js";

/** The BioNLP corpora hold a full paper as sections, named like `PMC-1134658-00-TIAB`. */
function paperOf({ id, meta }: Document): string {
  return meta?.pmid ?? meta?.pmcid ?? /^PMC-?\d+/i.exec(id)?.[0].replace("-", "").toUpperCase() ?? id;
}

/**
 * Deals the papers out in these proportions. Versions and sections of one paper stay together, the order of the
 * input does not matter, and each part keeps that order.
 */
export function splitByPaper(documents: Document[], shares: number[], seed: number): Document[][] {
  const papers = new Random(seed).shuffled([...new Set(documents.map(paperOf))].sort());
  const total = shares.reduce((sum, share) => sum + share, 0);
  let dealt = 0;
  const ends = shares.map((share) => Math.round((papers.length * (dealt += share)) / total));
  const partOf = new Map(papers.map((paper, place) => [paper, ends.findIndex((end) => place < end)]));
  const parts = groupBy(documents, (document) => partOf.get(paperOf(document)));
  return shares.map((_, part) => parts.get(part) ?? []);
}
