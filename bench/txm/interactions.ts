// Scores the model ppi on the five PPI corpora, which it has not seen, and on the pairs of GE09 devel.
import { load } from "../../scripts/txm/corpus-files.js";
import { type Document, extract, scoreDocuments } from "../../src/index.js";
import { printTable } from "../support.js";
import { figures, QUIET, through, txmCorpus } from "./support.js";

const allAsPpi = (document: Document): Document => ({
  ...document,
  relations: document.relations!.map((relation) => ({ ...relation, type: "PPI" })),
});

async function scorer(corpus: string): Promise<(type: string, change?: typeof allAsPpi) => string[]> {
  const gold = await load(txmCorpus(corpus));
  const found = await through(gold, extract({ ...QUIET, models: ["ppi"], givenEntities: true }));
  return (type, change = (document) => document) =>
    figures(scoreDocuments(gold, found.map(change), { task: "relations", mode: "unordered", types: [type] }).total);
}

const rows: string[][] = [];
for (const corpus of ["AIMed", "BioInfer", "HPRD50", "IEPA", "LLL"]) {
  const score = await scorer(corpus.toLowerCase());
  rows.push([corpus, ...score("PPI"), ...score("PPI", allAsPpi)]);
}
printTable(["Corpus", "PPI alone: P", "R", "F", "With Regulation: P", "R", "F"], rows);
const score = await scorer("ge09-pairs-test");
printTable(
  ["GE09 and REL11 devel", "P", "R", "F"],
  ["PPI", "Regulation", "FRAG"].map((type) => [type, ...score(type)]),
);
