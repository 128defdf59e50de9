import { describe, expect, test } from "vitest";
import { claimInWords, clauseInWords } from "../../src/document/phrasing.js";
import { statementsOf } from "../../src/document/statements.js";
import { annotate, socs3 } from "../helpers/annotate.js";

const summary = (document) => statementsOf(document).map(({ stance, clause }) => `${stance}: ${clauseInWords(clause)}`);

describe("nested events", () => {
  test("the regulator of an event is no participant of it, and the event is not affirmed by itself", () => {
    const [inner, outer] = statementsOf(socs3());
    expect(inner).toMatchObject({ type: "Phosphorylation", stance: "nested", regulations: [] });
    expect(inner.within.map(({ role, clause }) => [role, clause.id])).toEqual([["Theme", "E2"]]);
    expect(outer).toMatchObject({
      type: "Negative_regulation",
      stance: "affirmed",
      core: { type: "Phosphorylation", participants: [{ role: "Theme", name: "STAT3", ids: ["gene:6774"] }] },
      regulations: [{ type: "Negative_regulation", participants: [{ role: "Cause", name: "SOCS3" }] }],
      score: 0.8,
    });
    expect(claimInWords(outer)).toBe("negative regulation by SOCS3 of [phosphorylation of STAT3]");
  });

  test("denying the regulation does not deny the event, and leaves the claim the same", () => {
    const [inner, outer] = statementsOf(socs3({ outer: { negated: true } }));
    expect([inner.negated, outer.stance, outer.core.negated]).toEqual([false, "negated", false]);
    expect(claimInWords(outer)).toBe(claimInWords(statementsOf(socs3())[1]));
  });

  test("an inner negation is part of the claim, and an inner hedge hedges all of it", () => {
    const denied = statementsOf(socs3({ inner: { negated: true } }))[1];
    expect([denied.stance, claimInWords(denied)]).toEqual([
      "affirmed",
      "negative regulation by SOCS3 of [no phosphorylation of STAT3]",
    ]);
    const hedged = statementsOf(socs3({ inner: { speculated: true } }))[1];
    expect([hedged.stance, claimInWords(hedged)]).toEqual(["speculated", claimInWords(statementsOf(socs3())[1])]);
  });

  test("an event that is a cause stands by itself, and its theme does not become the cause", () => {
    const document = annotate("Loss of PTEN raised AKT1.", {
      entities: ["PTEN", "AKT1"],
      events: ["Negative_regulation Loss Theme:T1", "Positive_regulation raised Theme:T2 Cause:E1"],
    });
    expect(summary(document)).toEqual([
      "affirmed: negative regulation of PTEN",
      "affirmed: positive regulation by [negative regulation of PTEN] of AKT1",
    ]);
  });

  test("a cycle or a runaway nesting is refused", () => {
    expect(() => statementsOf(annotate("up", { events: ["Regulation up Theme:E1"] }))).toThrow(/argument of itself/);
    const events = Array.from({ length: 40 }, (_, at) => `Regulation up${at ? ` Theme:E${at} Cause:E${at}` : ""}`);
    expect(() => statementsOf(annotate("up", { events }))).toThrow(/more than 200 events/);
  });
});

test("a site stays with its own theme", () => {
  const document = annotate("SOS1 binds the SH3 of GRB2.", {
    entities: ["SOS1", "GRB2", ["SH3", { type: "Entity" }]],
    events: ["Binding binds Theme:T1 Theme2:T2 Site2:T3"],
  });
  expect(summary(document)).toEqual(["affirmed: binding of GRB2 at SH3 and SOS1"]);
});

test("a relation gives its properties, attributes and identifiers", () => {
  const document = annotate("RAF1 did not bind MEK1 in a pull-down.", {
    entities: [
      ["RAF1", { norms: ["refseq:NP_002871 (gen)", "ncbitaxon:9606 (gen)"] }],
      ["MEK1", { norms: ["gene:"], species: "10090" }],
      ["pull-down", { type: "ExperimentalMethod" }],
    ],
    relations: [
      ["PPI Arg1:T1 Arg2:T2", { properties: { IsPositive: "Negative" }, attributes: [{ name: "Method", ref: "T3" }] }],
    ],
  });
  const [statement] = statementsOf(document);
  expect(summary(document)).toEqual(["negated: no PPI between MEK1 and RAF1"]);
  expect(statement.core.participants).toMatchObject([
    { ids: ["refseq:NP_002871"], species: "9606", speciesAssumed: true },
    { ids: [], species: "10090" },
  ]);
  expect(statement.attributes).toMatchObject([{ role: "Method", name: "pull-down" }]);
});

test("the sentence reaches over all participants, and the section is the innermost", () => {
  const document = annotate("Aims\r\nWe took JAK2. It bound STAT5. Done.\r\nEnd", {
    entities: ["JAK2", "STAT5"],
    events: ["Binding bound Theme:T1 Theme2:T2"],
    sections: [
      { type: "other", start: 0, end: 46 },
      { type: "results", start: 6, end: 41 },
    ],
  });
  const sentences = [6, 20, 36].map((start, at) => ({ start, end: [19, 35, 41][at] }));
  expect(statementsOf({ ...document, sentences })[0]).toMatchObject({
    section: { type: "results" },
    sentence: { text: "We took JAK2. It bound STAT5." },
  });
  expect(statementsOf(document)[0].sentence.text).toBe("We took JAK2. It bound STAT5. Done.");
});

test("a concept relation is named by its first mentions", () => {
  const document = annotate("Cocaine caused seizures.", {
    entities: [["Cocaine", { norms: ["mesh:D003042"] }]],
    conceptRelations: [{ type: "CID", concepts: ["mesh:D003042", "mesh:D012640"] }],
  });
  expect(summary(document)).toEqual(["affirmed: CID from Cocaine to mesh:D012640"]);
});

test("an event of too many arguments is refused", () => {
  const document = annotate("A binds", { entities: ["A"], events: [`Binding binds${" Theme:T1".repeat(201)}`] });
  expect(() => statementsOf(document)).toThrow("E1 has more than the limit of 200 arguments");
});
