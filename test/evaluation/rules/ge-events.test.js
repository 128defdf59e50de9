import { describe, expect, test } from "vitest";
import { scoreDocuments } from "../../../src/evaluation/score.js";
import { annotated, countsOf, scorerOn } from "../annotated.js";

const TEXT = "Akt (PKB) strongly induces very rapid phosphorylation of Bad at Ser136, which binds Bcl2 in the cytosol.";
const PROTEINS = "T1 Protein Akt; T2 Protein PKB; T3 Protein Bad; T4 Protein Bcl2; * T1 T2";
const { counts, scores } = scorerOn(TEXT, `${PROTEINS}; T5 Entity Ser136; T6 Entity cytosol`, { task: "ge11" });

const PHOSPHORYLATION = "E1 Phosphorylation [phosphorylation] Theme:T3";
const INDUCTION = "E2 Positive_regulation [induces] Theme:E1 Cause:T1";

describe("trigger spans", () => {
  test.each([
    ["rapid phosphorylation of", "1/1 1/1"],
    ["phosphoryl", "1/1 1/1"],
    ["rapid", "1/1 1/1"],
    ["very rapid phosphorylation", "0/1 0/1"],
    ["phosphorylation of Bad", "0/1 0/1"],
  ])("[%s] scores %s, since gold is extended by one word", (trigger, expected) => {
    expect(counts(PHOSPHORYLATION, `E1 Phosphorylation [${trigger}] Theme:T3`)).toBe(expected);
  });

  test("are not extended into another annotation", () => {
    expect(counts("E1 Binding [binds] Theme:T3", "E1 Binding [binds Bcl2] Theme:T3")).toBe("0/1 0/1");
  });

  test("must be exact in strict mode", () => {
    expect(counts(PHOSPHORYLATION, "E1 Phosphorylation [phosphoryl] Theme:T3", { mode: "strict" })).toBe("0/1 0/1");
  });
});

describe("arguments", () => {
  test("a nested event needs its Themes only, except in strict mode", () => {
    const outer = "E3 Regulation [strongly] Theme:E2";
    const gold = `${PHOSPHORYLATION}; ${INDUCTION}; ${outer}`;
    const answer = `${PHOSPHORYLATION}; E2 Positive_regulation [induces] Theme:E1; ${outer}`;
    expect(counts(gold, answer)).toBe("2/3 2/3");
    expect(counts(gold, answer, { mode: "strict" })).toBe("1/3 1/3");
  });

  test("an equivalent protein does as well, in any order of arguments", () => {
    const answer = `${PHOSPHORYLATION}; E2 Positive_regulation [induces] Cause:T2 Theme:E1`;
    expect(counts(`${PHOSPHORYLATION}; ${INDUCTION}`, answer)).toBe("2/2 2/2");
  });

  test("sites count in task 2 only, each with its own Theme", () => {
    const gold = "E1 Binding [binds] Theme:T3 Theme2:T4 Site:T5";
    const wrongTheme = "E1 Binding [binds] Theme:T4 Theme2:T3 Site:T5";
    expect(counts(gold, wrongTheme)).toBe("1/1 1/1");
    expect(counts(gold, wrongTheme, { mode: "task2" })).toBe("0/1 0/1");
    expect(counts(gold, "E1 Binding [binds] Theme:T4 Theme2:T3 Site2:T5", { mode: "task2" })).toBe("1/1 1/1");
  });

  test("only ge13 takes one location role for another", () => {
    const sides = ["AtLoc", "ToLoc"].map((role) => `E1 Localization [in the] Theme:T3 ${role}:T6`);
    expect(counts(...sides, { mode: "task2" })).toBe("0/1 0/1");
    expect(counts(...sides, { mode: "task2", task: "ge13" })).toBe("1/1 1/1");
  });
});

describe("repeats", () => {
  test("events that differ only in a site are one in task 1, and so are those built on them", () => {
    const twice = `${PHOSPHORYLATION}; ${INDUCTION}; E3 Phosphorylation [phosphorylation] Theme:T3 Site:T5
      E4 Positive_regulation [induces] Theme:E3 Cause:T2`;
    expect(counts(twice, twice)).toBe("2/2 2/2");
    expect(counts(twice, twice, { mode: "task2" })).toBe("4/4 4/4");
  });

  test("two guesses at one event count as one", () => {
    expect(counts(PHOSPHORYLATION, `${PHOSPHORYLATION}; E2 Phosphorylation [phosphoryl] Theme:T3`)).toBe("1/1 1/1");
  });
});

test("task 3 scores negation and speculation alone, on events compared as nested ones", () => {
  const gold = `${PHOSPHORYLATION} speculated; ${INDUCTION} negated`;
  const answer = `${PHOSPHORYLATION} negated; E2 Positive_regulation [induces] Theme:E1 negated`;
  const { classes } = scores(gold, answer, { mode: "task3" });
  expect(Object.entries(classes).map(([name, score]) => `${name} ${countsOf(score)}`)).toEqual([
    "Negation 1/1 1/2",
    "Speculation 0/1 0/0",
  ]);
});

test("types and roles of another task are left out and counted, with what depends on them", () => {
  const answer = `${PHOSPHORYLATION} Cause:T1; E2 Ubiquitination [rapid] Theme:T3; E3 Regulation [induces] Theme:E2`;
  const { total, leftOut } = scores(PHOSPHORYLATION, answer);
  expect(countsOf(total)).toBe("1/1 1/1");
  expect(leftOut).toEqual({
    gold: {},
    predicted: { "Cause of Phosphorylation": 1, "Ubiquitination event": 1, "event that depends on one left out": 1 },
  });
  expect(counts(PHOSPHORYLATION, answer, { task: "ge13" })).toBe("0/1 0/3");
});

describe("predictions with proteins of their own", () => {
  const gold = annotated(TEXT, `${PROTEINS}; E1 Binding [binds] Theme:T3 Theme2:T4`);
  const countsFor = (lines) => countsOf(scoreDocuments([gold], [annotated(TEXT, lines)], { task: "ge11" }).total);

  test("match by span, whatever the ids and their order", () => {
    expect(countsFor("T1 Protein Bcl2; T2 Protein Bad; E1 Binding [binds] Theme:T1 Theme2:T2")).toBe("1/1 1/1");
  });

  test.each(["Akt", "Bcl", "Bcl2 in"])("do not match by a shared id, here on %s", (words) => {
    expect(countsFor(`T3 Protein Bad; T4 Protein ${words}; E1 Binding [binds] Theme:T3 Theme2:T4`)).toBe("0/1 0/1");
  });
});
