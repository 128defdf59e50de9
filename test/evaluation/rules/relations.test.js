import { expect, test } from "vitest";
import { scoreDocuments } from "../../../src/evaluation/score.js";
import { annotated, countsOf, scorerOn } from "../annotated.js";

const TEXT = "Aspirin inhibits COX2 (PTGS2) at its proximal promoter region.";
const GIVEN = "T1 Chemical Aspirin; T2 Protein COX2; T3 Protein PTGS2; * T2 T3; T4 Entity proximal promoter";
const { counts, scores } = scorerOn(TEXT, GIVEN, { task: "relations" });

test("relations are typed and directed, unless the mode is unordered", () => {
  const gold = "R1 Inhibits Arg1:T1 Arg2:T2";
  expect(counts(gold, "R1 Inhibits Arg2:T2 Arg1:T1; R2 Inhibits Arg1:T1 Arg2:T2")).toBe("1/1 1/1");
  expect(counts(gold, "R1 Binds Arg1:T1 Arg2:T2")).toBe("0/1 0/1");
  expect(counts(gold, "R1 Inhibits Arg1:T2 Arg2:T1")).toBe("0/1 0/1");
  expect(counts(gold, "R1 Inhibits Arg1:T2 Arg2:T1", { mode: "unordered" })).toBe("1/1 1/1");
});

test("their entities match by span, not by id", () => {
  const gold = annotated(TEXT, `${GIVEN}; R1 Has_Mutation Arg1:T1 Arg2:T2`);
  const answer = annotated(TEXT, "T2 X Aspirin; T1 X COX2; R1 Has_Mutation Arg1:T2 Arg2:T1");
  expect(countsOf(scoreDocuments([gold], [answer], { task: "amia" }).total)).toBe("1/1 1/1");
});

test("cp17 scores five groups, and takes a repeated answer for a false alarm", () => {
  const gold = "R1 CPR:4 Arg1:T1 Arg2:T2; R2 CPR:4 Arg1:T1 Arg2:T2";
  const { total, leftOut } = scores(gold, `${gold}; R3 CPR:2 Arg1:T1 Arg2:T3`, { task: "cp17" });
  expect(countsOf(total)).toBe("1/1 1/2");
  expect(leftOut.predicted).toEqual({ "CPR:2 relation": 1 });
});

test.each([
  ["promoter", "primary", "1/1 1/1"],
  ["promoter", "strict", "0/1 0/1"],
  ["promoter region", "primary", "0/1 0/1"],
])("rel11 takes an equivalent protein, and scores the part [%s] in %s mode as %s", (part, mode, expected) => {
  const answer = `T5 Entity ${part}; R1 Protein-Component Arg1:T3 Arg2:T5`;
  expect(counts("R1 Protein-Component Arg1:T2 Arg2:T4", answer, { task: "rel11", mode })).toBe(expected);
});

test("concept pairs count once per document, whichever mentions state them", () => {
  const answer = annotated(TEXT, `${GIVEN}; R1 Bind Arg1:T1 Arg2:T2; R2 Bind Arg1:T1 Arg2:T3; R3 Bind Arg1:T1 Arg2:T4`);
  ["D001241", "5743", "5743"].forEach((norm, index) => (answer.entities[index].norms = [norm]));
  const conceptRelations = [
    { type: "Bind", concepts: ["5743", "D001241"] },
    { type: "Bind", concepts: ["5742", "D001241"] },
  ];
  const gold = { ...annotated(TEXT), conceptRelations };
  expect(countsOf(scoreDocuments([gold], [answer], { task: "relations", mode: "concepts" }).total)).toBe("1/2 1/1");
});
