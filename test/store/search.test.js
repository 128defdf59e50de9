import { describe, expect, test } from "vitest";
import { termOf } from "../../src/store/concepts.js";
import { queryStore } from "../../src/store/search.js";
import { annotate, socs3 } from "../helpers/annotate.js";
import { asPaper, binding, STAT3_PAPERS, storeOf } from "../helpers/store.js";

const INHIBITS = "negative regulation by SOCS3 of [phosphorylation of STAT3]";
const INDUCES = "positive regulation by STAT3 of MYC";
const MEETS = "PPI between JAK2 and STAT3";

const found = async (documents, query) => queryStore(await storeOf(documents), query);
const wordsOf = async (documents, query) => (await found(documents, query)).map(({ words }) => words);

test("statements merge across papers, and the stances are counted apart", async () => {
  const [statement, ...others] = await found(STAT3_PAPERS, { entities: ["STAT3"], types: ["Phosphorylation"] });
  expect(others).toEqual([]);
  expect(statement).toMatchObject({
    ...{ words: INHIBITS, types: ["Negative_regulation", "Phosphorylation"] },
    ...{ papers: 4, otherPapers: 0, affirmed: 3, negated: 1, speculated: 0 },
    participants: [
      { role: "Cause", name: "SOCS3", ids: ["gene:9021"] },
      { role: "Theme", name: "STAT3", ids: ["gene:6774"] },
    ],
  });
  expect(statement.evidence.map(({ pmid, stance, score }) => [pmid, stance, score])).toEqual([
    ["2", "affirmed", 0.8],
    ["1", "affirmed", 0.8],
    ["3", "affirmed", 0.4],
    ["4", "negated", 0.8],
  ]);
  expect(statement.evidence[3]).toMatchObject({ retracted: true, sentence: "SOCS3 inhibited STAT3 phosphorylation." });
});

test.each([
  [{}, [INHIBITS, INDUCES, MEETS]],
  [{ entities: ["stat-3"] }, [INHIBITS, INDUCES, MEETS]],
  [{ entities: ["APRF"] }, [INHIBITS, INDUCES, MEETS]],
  [{ entities: ["GENE:6774"] }, [INHIBITS, INDUCES, MEETS]],
  [{ entities: ["gene:"] }, []],
  [{ entities: ["STAT"] }, []],
  [{ entities: ["STAT%"] }, []],
  [{ entities: ["x' OR '1'='1"], types: ['"); DROP TABLE types; --'] }, []],
  [{ entities: ["STAT3", "MYC"] }, [INDUCES]],
  [{ entities: ["STAT3"], role: "theme" }, [INHIBITS]],
  [{ entities: ["STAT3"], role: "Cause" }, [INDUCES]],
  [{ types: ["positive regulation", "ppi"] }, [INDUCES, MEETS]],
  [{ stances: ["affirmed", "negated"] }, [INHIBITS]],
  [{ stances: ["speculated"] }, [INDUCES]],
  [{ sections: ["Discussion"] }, [INDUCES]],
  [{ sections: ["other"] }, [INHIBITS, MEETS]],
  [{ minScore: 0.75 }, [INHIBITS, MEETS]],
  [{ since: "2025-06" }, [INDUCES]],
  [{ since: "2025", entities: ["SOCS3"], stances: ["affirmed"] }, []],
  [{ addedSince: "2000-01-01", types: ["PPI"] }, [MEETS]],
  [{ addedSince: "2999-01-01T10:00" }, []],
  [{ limit: 1, offset: 1 }, [INDUCES]],
])("%j finds %j", async (query, words) => {
  expect(await wordsOf(STAT3_PAPERS, query)).toEqual(words);
});

test("a filter narrows the counts and the evidence, and says how many papers it leaves out", async () => {
  expect(await found(STAT3_PAPERS, { entities: ["SOCS3"], since: "2024" })).toMatchObject([
    { papers: 2, otherPapers: 2, affirmed: 1, negated: 1, evidence: [{ pmid: "3" }, { pmid: "4" }] },
  ]);
});

test("a lone denial is among the few sentences shown", async () => {
  const [{ evidence }] = await found(STAT3_PAPERS, { evidence: 2 });
  expect(evidence.map(({ stance }) => stance)).toEqual(["affirmed", "negated"]);
});

test("more papers rank above more sentences, and a sentence counts once", async () => {
  const repeated = annotate("A1 (a1) binds B1.\nA-1 meets B-1.\nA 1 holds B 1.", {
    entities: ["A1", "a1", "B1", "A-1", "B-1", "A 1", "B 1"],
    events: [
      "binds Theme:T1 Theme2:T3",
      "binds Theme:T2 Theme2:T3",
      "meets Theme:T5 Theme2:T4",
      "holds Theme:T6 Theme2:T7",
    ].map((line) => `Binding ${line}`),
  });
  expect(await found([repeated, binding(1, "SOS1", "GRB2"), binding(2, "GRB2", "SOS1")])).toMatchObject([
    { words: "binding of GRB2 and SOS1", papers: 2, affirmed: 2 },
    { papers: 1, affirmed: 3 },
  ]);
});

describe("nested events", () => {
  test("an inhibited phosphorylation is no evidence of phosphorylation", async () => {
    expect(await wordsOf([socs3()], { types: ["Phosphorylation"] })).toEqual([INHIBITS]);
  });

  test("an inner negation makes another statement", async () => {
    expect(await wordsOf([socs3(asPaper(1)), socs3({ ...asPaper(2), inner: { negated: true } })])).toEqual([
      INHIBITS,
      "negative regulation by SOCS3 of [no phosphorylation of STAT3]",
    ]);
  });

  test("what lies inside a cause is not acted on", async () => {
    const paper = annotate("Loss of PTEN raised AKT1 phosphorylation at Ser473.", {
      entities: ["PTEN", "AKT1", "Ser473"],
      events: [
        "Negative_regulation Loss Theme:T1",
        "Phosphorylation phosphorylation Theme:T2 Site:T3",
        "Positive_regulation raised Theme:E2 Cause:E1",
      ],
    });
    const whole = "positive regulation by [negative regulation of PTEN] of [phosphorylation of AKT1 at Ser473]";
    const asking = (name, role) => wordsOf([paper], { entities: [name], role, types: ["Phosphorylation"] });
    expect(await asking("PTEN", "Theme")).toEqual([]);
    expect(await asking("PTEN", "Cause")).toEqual([whole]);
    expect(await asking("Ser473", "Site")).toEqual([whole]);
  });
});

describe("identifiers", () => {
  const as = (name, ...norms) => [name, { norms }];

  test("synonyms merge, under the commonest name; species and unknown names stay apart", async () => {
    const names = [
      as("PKB", "gene:207", "refseq:NP_005154 (gen)"),
      as("Akt", "gene:207", "ncbitaxon:9606"),
      as("Akt", "gene:207"),
      as("Akt", "gene:11651"),
      as("Akt", "gene:"),
      as("Src", "gene:"),
    ];
    const papers = names.map((name, index) => binding(index, name, "Bad"));
    const summary = ({ papers, participants }) => [papers, participants.find(({ name }) => name === "Akt").ids];
    expect((await found(papers, { entities: ["Akt"] })).map(summary)).toEqual([
      [3, ["gene:207"]],
      [1, ["gene:11651"]],
      [1, []],
    ]);
    expect(await found(papers, { entities: ["refseq:NP_005154"] })).toMatchObject([{ papers: 3 }]);
  });

  test("one wrong identifier does not bring in another protein's statements", async () => {
    const many = (from, name, partner) => Array.from({ length: 11 }, (_, n) => binding(from + n, name, partner));
    const papers = [
      ...many(0, as("STAT3", "gene:6774"), "JAK2"),
      ...many(20, as("STAT5", "gene:6776"), "EPOR"),
      binding(40, as("STAT3", "gene:6776"), "EPOR"),
    ];
    expect(await wordsOf(papers, { entities: ["STAT3"] })).toEqual(["binding of JAK2 and STAT3"]);
  });

  test.each([
    ["TGF-β 1", "tgf beta-1", true],
    ["NF‐κB", "NF-kappa B", true],
    ["IL-1-2", "IL-12", false],
    ["CD4-", "CD4", false],
  ])("%s and %s are one name: %s", (a, b, isSame) => {
    expect(termOf(a) === termOf(b)).toBe(isSame);
  });
});

describe("relations", () => {
  const relation = (pmid, line, fields) =>
    annotate("A1 and B1.", { ...asPaper(pmid), entities: ["A1", "B1"], relations: [[line, fields]] });

  test("an interaction has no direction, a negative one is a denial, and properties stay with the evidence", async () => {
    const properties = { IsPositive: "Negative", IsProven: "Referenced", IsDirect: "NotDirect" };
    expect(
      await found([relation(1, "PPI Arg1:T1 Arg2:T2"), relation(2, "PPI Arg1:T2 Arg2:T1", { properties })]),
    ).toMatchObject([{ words: "PPI between A1 and B1", affirmed: 1, negated: 1, evidence: [{}, { properties }] }]);
  });

  test("a directed relation keeps its direction", async () => {
    expect(await wordsOf([relation(1, "CPR:4 Arg1:T1 Arg2:T2"), relation(2, "CPR:4 Arg1:T2 Arg2:T1")])).toEqual([
      "CPR:4 from A1 to B1",
      "CPR:4 from B1 to A1",
    ]);
  });

  test("a relation of a whole document has no sentence", async () => {
    const paper = annotate("A1 and B1.", {
      entities: [["A1", { norms: ["7157"] }]],
      conceptRelations: [{ type: "Association", concepts: ["7157", "D003920"] }],
    });
    const [{ words, evidence }] = await found([paper], { entities: ["7157"] });
    expect([words, evidence[0].sentence]).toEqual(["association between A1 and D003920", undefined]);
  });
});

test.each([
  [{ entities: "STAT3" }, "must be a list"],
  [{ entities: [" "] }, "none of them empty"],
  [{ role: "Theme" }, "needs an entity"],
  [{ stances: ["sure"] }, "choose from affirmed"],
  [{ since: "last week" }, "YYYY-MM-DD"],
  [{ addedSince: "2026-02-30" }, "a day or a time"],
  [{ addedSince: "2026" }, "a day or a time"],
  [{ minScore: 80 }, "from 0 to 1"],
  [{ limit: -1 }, "whole number"],
])("%j is refused", async (query, words) => {
  await expect(found([], query)).rejects.toMatchObject({ code: "BAD_OPTION", message: expect.stringContaining(words) });
});
