import { describe, expect, test } from "vitest";
import { scoreDocuments } from "../../../src/evaluation/score.js";
import { annotated, countsOf, scorerOn, spanOf } from "../annotated.js";

const TEXT = "Human insulin receptor and IRS1 react to glucose. IRS1 moves to the membrane.";
const countsFor = (gold, answer, options) => countsOf(scoreDocuments([gold], [answer], options).total);

describe("entities", () => {
  const { counts } = scorerOn(TEXT, "", { task: "entities" });
  const gold = "T1 Gene IRS1; T2 Gene insulin receptor; T3 Chemical glucose; T4 Entity membrane";
  const answer = "T1 Protein IRS1; T2 Gene insulin; T3 Chemical glucose; T4 Chemical glucose; T5 Entity membrane";

  test.each([
    [{}, "1/3 1/3"],
    [{ ignoreTypes: true }, "2/3 2/3"],
    [{ types: ["Gene"] }, "0/2 0/1"],
    [{ types: ["Gene", "Protein"], ignoreTypes: true }, "1/2 1/2"],
    [{ secondary: true }, "2/4 2/4"],
  ])("with %j score %s", (options, expected) => {
    expect(counts(gold, answer, options)).toBe(expected);
  });

  test("in pieces match only the same pieces", () => {
    const [pieces, whole] = [1, 2].map(() => annotated(TEXT, "T1 Gene Human insulin receptor"));
    pieces.entities[0].fragments = ["Human", "receptor"].map((words) => spanOf(TEXT, words));
    expect(countsFor(pieces, whole, { task: "entities" })).toBe("0/1 0/1");
  });
});

describe("alternative spans", () => {
  const alternatives = ["Human insulin receptor", "insulin receptor and IRS1", "glucose"];
  const gold = {
    ...annotated(TEXT, "T1 GENE insulin receptor; T2 GENE IRS1"),
    alternatives: alternatives.map((words) => spanOf(TEXT, words)),
  };

  test.each([
    ["find the mention that they overlap", "T1 GENE Human insulin receptor", "1/2 1/1"],
    ["earn nothing more beside the mention", "T1 GENE Human insulin receptor; T2 GENE insulin receptor", "1/2 1/1"],
    ["can find two mentions at once", "T1 GENE insulin receptor and IRS1", "2/2 2/2"],
    ["are no false alarm where gold has no mention", "T1 GENE glucose; T2 GENE membrane", "0/2 0/1"],
    ["do not excuse a wrong type", "T1 Cell Human insulin receptor", "0/2 0/1"],
  ])("%s", (_, lines, expected) => {
    expect(countsFor(gold, annotated(TEXT, lines), { task: "entities" })).toBe(expected);
  });

  test("are ignored in strict mode", () => {
    const answer = annotated(TEXT, "T1 GENE Human insulin receptor");
    expect(countsFor(gold, answer, { task: "entities", mode: "strict" })).toBe("0/2 0/1");
  });
});

test("identifiers count once per document, or per mention, and are classed by prefix", () => {
  const linked = (links) => ({
    ...annotated(TEXT),
    entities: Object.entries(links).map(([words, norm]) => ({ ...spanOf(TEXT, words), norms: [norm] })),
  });
  const gold = linked({ IRS1: "gene:3667", "IRS1#2": "gene:3667", glucose: "chebi:17234" });
  const answer = linked({ "IRS1#2": "gene:3667", insulin: "gene:3630" });
  expect(countsFor(gold, answer, { task: "norms" })).toBe("1/2 1/2");
  expect(countsFor(gold, answer, { task: "norms", mode: "mentions" })).toBe("1/3 1/2");
  expect(countsFor(gold, answer, { task: "norms", types: ["gene"] })).toBe("1/1 1/2");
});

test("sentences match by both ends, white space aside", () => {
  const split = (...sentences) => ({ ...annotated(TEXT), sentences: sentences.map((words) => spanOf(TEXT, words)) });
  const gold = split("Human insulin receptor and IRS1 react to glucose.", "IRS1 moves to the membrane.");
  const answer = split("Human insulin receptor", "and IRS1 react to glucose.", " IRS1 moves to the membrane.");
  expect(countsFor(gold, answer, { task: "sentences" })).toBe("1/2 1/3");
});
