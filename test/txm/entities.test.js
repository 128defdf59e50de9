import { expect, test } from "vitest";
import { curateDocuments } from "../../src/txm/curator.js";
import { withRuleEntities } from "../../src/txm/entities/complete.js";
import { tagged } from "../helpers/tagged.js";

const spelt = ({ entities }) => entities.map(({ type, text }) => `${type}:${text}`).sort();
const completed = (markup) => spelt(withRuleEntities(tagged(markup)));
async function narrowed(markup, scheme) {
  return spelt((await curateDocuments([withRuleEntities(tagged(markup))], { scheme, readers: [], narrows: true }))[0]);
}

test.each(["We made Cdt1(193-447).", "We made {GOMOP Cdt1}(193-447).", "We made {GOMOP Cdt1(193-447)}."])(
  "a range after a name is a fragment, whatever the tagger made of it: %s",
  async (markup) => {
    expect(await narrowed(markup, "ppi")).toEqual(["Fragment:193-447", "Protein:Cdt1"]);
  },
);

test("a range of citations is no fragment", () => {
  expect(completed("This is true of {GOMOP Cdt1} (12-15).")).toEqual(["GOMOP:Cdt1"]);
});

test.each([
  ["{GOMOP Akt}-K179M was inert.", ["Mutant:Akt-K179M", "Protein:Akt"]],
  ["{GOMOP p53R175H} was inert.", ["Mutant:p53R175H", "Protein:p53"]],
  ["{GOMOP Ras}(G12V) was not.", ["Mutant:Ras(G12V)", "Protein:Ras"]],
  ["We used dominant-negative {GOMOP Rac1}.", ["Mutant:dominant-negative Rac1", "Protein:Rac1"]],
  ["{GOMOP GST-Cdc20} was made.", ["Fusion:GST-Cdc20", "Protein:Cdc20"]],
  ["{GOMOP Tau}-GFP was made.", ["Fusion:Tau-GFP", "Protein:Tau"]],
  ["The {GOMOP BCR}-{GOMOP ABL} fusion is active.", ["Fusion:BCR-ABL", "Protein:ABL", "Protein:BCR"]],
  ["We used anti-HA on WT-GFP and {Fragment Thr279}.", []],
  ["The {GOMOP c-Myc}-{GOMOP Max} pair is active.", ["Protein:Max", "Protein:c-Myc"]],
])("constructs hold the name of their protein: %s", async (markup, expected) => {
  expect(await narrowed(markup, "ppi")).toEqual(expected);
});

test.each(["We sorted T and {CellType B cells}.", "We sorted {CellType T and B cells}."])(
  "a shared head gives two nested entities, the outer discontinuous: %s",
  (markup) => {
    const document = withRuleEntities(tagged(markup));
    const tissues = document.entities.filter(({ type }) => type === "Tissue");
    expect(tissues.map(({ start, end }) => document.text.slice(start, end))).toEqual(["T and B cells", "B cells"]);
    expect(tissues.map(({ discontinuous }) => discontinuous)).toEqual([true, undefined]);
    expect(tissues[0].text).toBe("T cells");
  },
);

test("coordinated cell lines are each marked once", async () => {
  expect(await narrowed("We used HEK293 and {CellLine PC12 cells}.", "ppi")).toEqual([
    "CellLine:HEK293 cells",
    "CellLine:PC12 cells",
  ]);
});

test("a list of whole names shares no head", () => {
  expect(completed("We sorted {Tissue macrophages} and {Tissue T cells}.")).toEqual([
    "Tissue:T cells",
    "Tissue:macrophages",
  ]);
});

test("of two entities that cross, the surer stays", () => {
  const document = tagged("They had breast cancer cells.");
  const entity = (id, type, text, score) => {
    const start = document.text.indexOf(text);
    return { id, type, start, end: start + text.length, text, score, source: "tagger" };
  };
  document.entities = [
    entity("T1", "Disease", "breast cancer", 0.9),
    entity("T2", "Tissue", "cancer cells", 0.6),
    entity("T3", "Tissue", "breast", 0.5),
  ];
  expect(spelt(withRuleEntities(document))).toEqual(["Disease:breast cancer", "Tissue:breast"]);
});

test("the word after a name, or else the phrase around it, tells gene from product", async () => {
  const markup =
    "The {GOMOP Shh} gene, {GOMOP Gli1} mRNA, {Protein {GOMOP Ptch1}}, expression of {GOMOP Smo} and {Protein transcription factors}.";
  expect(await narrowed(markup, "te")).toEqual(["GOMOP:Smo", "Gene:Shh", "Protein:Ptch1", "mRNAcDNA:Gli1"]);
  expect(await narrowed(markup, "ppi")).toEqual(["Protein:Ptch1", "Protein:Smo"]);
});

test("methods, modifications and stages are found by their words, but not inside a name or a skipped part", () => {
  expect(
    completed("At E12.5, Western blotting showed that {GOMOP dual phosphorylation-regulated kinase} is acetylated."),
  ).toEqual([
    "DevelopmentalStage:E12.5",
    "ExperimentalMethod:Western blotting",
    "GOMOP:dual phosphorylation-regulated kinase",
    "InteractionWord:acetylated",
    "Modification:acetylated",
  ]);
  expect(withRuleEntities({ ...tagged("We did Western blotting."), skipped: [{ start: 0, end: 5 }] }).entities).toEqual(
    [],
  );
});

test("running the rules twice changes nothing", () => {
  const once = withRuleEntities(tagged("{GOMOP Tau}-GFP was seen by confocal microscopy in T and {CellType B cells}."));
  expect(spelt(withRuleEntities(once))).toEqual(spelt(once));
});
