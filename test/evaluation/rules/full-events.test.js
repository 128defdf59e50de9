import { describe, expect, test } from "vitest";
import { scoreDocuments } from "../../../src/evaluation/score.js";
import { annotated, countsOf, scorerOn } from "../annotated.js";

const TEXT =
  "Set9 (KMT7) catalyses the slow methylation of p53 at Lys372 or Lys382, which binds Mdm2\nin this pathway.";
const GIVEN = `T1 Protein Set9; T2 Protein KMT7; T3 Protein p53; T4 Protein Mdm2; * T1 T2
  T5 Entity Lys372; T6 Entity Lys382`;
const { counts, scores } = scorerOn(TEXT, GIVEN, { task: "epi11" });

const METHYLATION = "E1 Methylation [methylation] Theme:T3 Site:T5";
const CATALYSIS = "E2 Catalysis [catalyses] Theme:E1 Cause:T1";

test("an event needs its site, but not when it is nested", () => {
  const answer = `E1 Methylation [methylation] Theme:T3; ${CATALYSIS}`;
  expect(counts(`${METHYLATION}; ${CATALYSIS}`, answer)).toBe("1/2 1/2");
  expect(counts(`${METHYLATION}; ${CATALYSIS}`, answer, { mode: "strict" })).toBe("0/2 0/2");
});

test("an equivalent entity does as well", () => {
  const answer = `${METHYLATION}; E2 Catalysis [catalyses] Cause:T2 Theme:E1`;
  expect(counts(`${METHYLATION}; ${CATALYSIS}`, answer, { mode: "strict" })).toBe("2/2 2/2");
});

test("Themes pair with their Sites, in any order and under any numbers", () => {
  const gold = "E1 Binding [binds] Theme:T3 Theme2:T4 Site:T5";
  expect(counts(gold, "E1 Binding [binds] Theme1:T4 Theme2:T3 Site2:T5", { task: "id11" })).toBe("1/1 1/1");
  expect(counts(gold, "E1 Binding [binds] Theme1:T4 Theme2:T3 Site1:T5", { task: "id11" })).toBe("0/1 0/1");
});

test("a list matches one to one", () => {
  const gold = "E1 Process [pathway] Participant:T1 Participant2:T3";
  expect(counts(gold, "E1 Process [pathway] Participant:T1 Participant2:T2", { task: "id11" })).toBe("0/1 0/1");
});

test("a Pathway's Theme is a Participant in pc13, but not in a corpus of one's own", () => {
  const sides = ["Theme", "Participant"].map((role) => `E1 Pathway [pathway] ${role}:T3`);
  expect(counts(...sides, { task: "pc13" })).toBe("1/1 1/1");
  expect(counts(...sides, { task: "events" })).toBe("0/1 0/1");
});

test("entity spans are approximate in epi11, and exact in cg13", () => {
  const gold = "E1 Phosphorylation [methylation] Theme:T3 Site:T5";
  const answer = "T7 Entity at Lys372; E1 Phosphorylation [methylation] Theme:T3 Site:T7";
  expect(counts(gold, answer)).toBe("1/1 1/1");
  expect(counts(gold, answer, { task: "cg13" })).toBe("0/1 0/1");
});

test.each([
  ["a line break", "fast\nslow binding", "fast\nslow binding", ""],
  ["an annotation that touches it", "p53binding", "3binding", "T1 Protein p53"],
])("unlike in GE, a span is not extended over %s", (_, text, guess, given) => {
  const gold = annotated(text, `${given}; E1 Binding [binding]`);
  const answer = annotated(text, "E1 Binding [binding]");
  answer.events[0].trigger.start = text.indexOf(guess);
  const found = (task) => scoreDocuments([gold], [answer], { task }).total.goldMatched;
  expect([found("ge11"), found("id11")]).toEqual([1, 0]);
});

describe("repeats", () => {
  test("stay in gold, and go from the answers", () => {
    const twice = `${METHYLATION}; ${METHYLATION.replace("E1", "E2")}`;
    expect(counts(twice, twice)).toBe("2/2 1/1");
  });

  test("count no more often than the gold items that they match", () => {
    expect(counts(METHYLATION, `${METHYLATION}; E2 Methylation [slow methylation] Theme:T3 Site:T5`)).toBe("1/1 1/1");
  });
});

describe("modifications", () => {
  test("are part of the total", () => {
    const { total, subtotals } = scores(`${METHYLATION} negated`, `${METHYLATION} speculated`);
    expect([total, subtotals.events, subtotals.modifications].map(countsOf)).toEqual(["1/2 1/2", "1/1 1/1", "0/1 0/1"]);
  });

  test("are left out when gold has none at all", () => {
    const { total, leftOut } = scores(METHYLATION, `${METHYLATION} negated`);
    expect(countsOf(total)).toBe("1/1 1/1");
    expect(leftOut.predicted).toEqual({ "Negation (gold has none)": 1 });
  });
});

test("the core task drops sites and modifications, then repeats and what depends on them", () => {
  const gold = `${METHYLATION} negated; ${CATALYSIS}
    E3 Methylation [methylation] Theme:T3 Site:T6; E4 Catalysis [catalyses] Theme:E3 Cause:T4`;
  expect(counts(gold, `E1 Methylation [methylation] Theme:T3; ${CATALYSIS}`, { mode: "core" })).toBe("2/2 2/2");
});

test("a class that is empty on both sides scores 100, where GE gives 0", () => {
  expect(scores(METHYLATION, METHYLATION).classes.Phosphorylation.f).toBe(100);
  expect(scores(METHYLATION, METHYLATION, { task: "ge11" }).classes.Phosphorylation.f).toBe(0);
});

test("the task events takes any type and role", () => {
  const own = "E1 Docking [binds] Ligand:T3 Receptor:T4";
  expect(Object.keys(scores(own, own, { task: "events" }).classes)).toEqual(["Docking"]);
  expect(counts(own, "E1 Docking [binds] Ligand:T4 Receptor:T3", { task: "events" })).toBe("0/1 0/1");
});
