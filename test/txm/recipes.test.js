import { expect, test } from "vitest";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { byteStream, jsonLines, readAll } from "../helpers/reading.js";
import { spellRelations } from "../helpers/tagged.js";

const METHODS = "Cells were lysed, and GRB2 was detected by Western blotting.";
function paper(results) {
  const text = `${results}\n${METHODS}`;
  const sections = [
    { type: "results", start: 0, end: results.length },
    { type: "methods", start: results.length + 1, end: text.length },
  ];
  return { input: jsonLines({ id: "paper", text, sections }), env: { LITMILL_LEXICONS: scratchFolder() } };
}

test("ppi writes interactions with identifiers in TXM XML, and leaves the methods unannotated", async () => {
  const results =
    "Human GRB2 interacts with SOS1 in the presence of forskolin but not rapamycin. We then made CDT1(193-447).";
  const { status, stdout } = await litmill(["run", "ppi"], paper(results));
  const [document] = (await readAll(byteStream(stdout))).documents;
  expect(status).toBe(0);
  expect(spellRelations(document)).toEqual([
    "PPI(GRB2, SOS1) Proven Direct Positive DrugTreatmentEntity=forskolin InteractionWordEntity=interacts",
    "PPI(GRB2, SOS1) Proven Direct Negative DrugTreatmentEntity=rapamycin InteractionWordEntity=interacts",
    "FRAG(193-447, CDT1)",
  ]);
  expect(document.entities.find(({ text }) => text === "GRB2")).toMatchObject({
    norms: ["gene:2885", "refseq:NP_002077"],
    species: "9606",
  });
  expect(document.skipped).toEqual([{ start: results.length + 1, end: document.text.length }]);
  expect(document.entities.filter(({ end }) => end > results.length)).toEqual([]);
  expect([...document.entities, ...document.relations].filter(({ source }) => !source)).toEqual([]);
});

test("tissue-expression finds where a gene is and is not, and names the lexicon that it lacks once", async () => {
  const results =
    "Northern blot analysis showed that PAX6 mRNA is strongly expressed in the retina but not in the liver.";
  const { stdout, stderr } = await litmill(["run", "tissue-expression", "--to", "jsonl"], paper(results));
  expect(spellRelations(parseJsonLines(stdout)[0])).toEqual([
    "TE(PAX6, retina) Positive Proven te_rel_ent-exp-method1=Northern blot te_rel_ent-expr-word=strongly",
    "TE(PAX6, liver) Negative Proven te_rel_ent-exp-method1=Northern blot",
  ]);
  expect(stderr.match(/litmill lexicon download mesh/g)).toHaveLength(1);
});

test("extract with txm-entities gives the types that rules find too", async () => {
  const text = "Cdt1(193-447) and GST-Cdc6 were seen by Western blotting in T and B cells of adult mice.";
  const { stdout } = await litmill(["extract", "--model", "txm-entities"], { input: jsonLines({ text }) });
  expect(parseJsonLines(stdout)[0].entities.map(({ type, text }) => `${type}:${text}`)).toEqual(
    expect.arrayContaining([
      ...["Protein:Cdt1", "Fragment:193-447", "Fusion:GST-Cdc6", "ExperimentalMethod:Western blotting"],
      ...["Tissue:T cells", "Tissue:B cells", "DevelopmentalStage:adult", "Species:mice"],
    ]),
  );
});
