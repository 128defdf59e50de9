import { describe, expect, test } from "vitest";
import { scoreDocuments } from "../../src/evaluation/score.js";
import { assembleEvents } from "../../src/model/events/assemble.js";
import { listCandidates, withoutRivals } from "../../src/model/events/candidates.js";
import { goldGraphs } from "../../src/model/events/gold.js";
import { listPairs } from "../../src/model/events/graph.js";
import { learnSchema, MODIFIERS } from "../../src/model/events/schema.js";
import { EventTask } from "../../src/model/events/task.js";
import { UNKNOWN } from "../../src/model/training/pass.js";
import { read } from "../../src/sources/read.js";
import { describeShared, sharedData } from "../helpers/shared.js";
import { annotated, spellEvents, toyCorpus } from "../helpers/toy-corpus.js";

/** What a network that made no mistake would give: gold, taken apart into the four stages and rebuilt. */
function rebuilt(document, schema = learnSchema([document])) {
  const task = new EventTask(schema);
  const { structure } = task;
  const findings = goldGraphs([document], { documents: [document] }, task).map((gold) => {
    const edges = gold.edgesAmong(listPairs(structure, [gold.nodes]));
    const accepted = listCandidates(structure, [gold.nodes], edges).flatMap((candidate) => {
      const [isEvent, ...has] = gold.eventTargets(candidate);
      return isEvent ? [{ ...candidate, score: 1, modifiers: MODIFIERS.filter((_, index) => has[index] === 1) }] : [];
    });
    return { events: assembleEvents(structure, accepted, edges), relations: [] };
  });
  return task.write(document, findings, {}, "oracle");
}

test("the schema is learned from the corpus", () => {
  const { given, secondary, events, modifiers } = learnSchema(toyCorpus(6));
  expect({ given, secondary, modifiers }).toEqual({
    given: ["Protein"],
    secondary: ["Entity"],
    modifiers: ["negated"],
  });
  const role = (role, min, max, target, detail = false) => ({ role, min, max, targets: [target], detail });
  expect(events).toEqual([
    { type: "Binding", arguments: { min: 2, max: 2 }, roles: [role("Theme", 2, 2, "Protein")] },
    {
      type: "Inhibition",
      arguments: { min: 2, max: 2 },
      roles: [role("Cause", 1, 1, "Protein"), role("Theme", 1, 1, "Phosphorylation")],
    },
    {
      type: "Phosphorylation",
      arguments: { min: 1, max: 1 },
      roles: [role("Site", 0, 1, "Entity", true), role("Theme", 1, 1, "Protein")],
    },
  ]);
});

describe("the four stages can express", () => {
  const [A, B, C] = ["[T1 Protein Akt]", "[T2 Protein Bad]", "[T3 Protein Crk]"];
  test.each([
    [
      "an event of three arguments",
      `${A}, ${B} and ${C} [E1 Binding form a complex].`,
      { E1: "Theme:T1 Theme2:T2 Theme3:T3" },
    ],
    [
      "two events on one trigger",
      `${A} and ${B} [E1,E2 Binding bind] ${C}.`,
      { E1: "Theme:T1 Theme2:T3", E2: "Theme:T2 Theme2:T3 negated" },
    ],
    [
      "a parent for each nested event",
      `${A} [E3,E4 Up raises] [E1,E2 Expression expression] of ${B} and ${C}.`,
      { E1: "Theme:T2", E2: "Theme:T3", E3: "Theme:E1 Cause:T1 speculated", E4: "Theme:E2 Cause:T1 speculated" },
    ],
    [
      "each site on its own protein",
      `${A} on [T4 Entity Ser473] and ${B} on [T5 Entity Ser136] are [E1,E2,E3 Mark marked], as is ${C}.`,
      { E1: "Theme:T1 Site:T4", E2: "Theme:T2 Site:T5", E3: "Theme:T3" },
    ],
    [
      "a site of the second theme",
      `${A} [E1 Binding binds] the [T4 Entity tail] of ${B}, and ${C} [E2 Binding binds].`,
      { E1: "Theme:T1 Theme2:T2 Site2:T4", E2: "Theme:T3" },
    ],
    [
      "a location",
      `${A} [E1 Move moves] to the [T4 Entity nucleus], ${B} [E2 Move leaves].`,
      { E1: "Theme:T1 ToLoc:T4", E2: "Theme:T2" },
    ],
  ])("%s", (_title, markup, events) => {
    const gold = annotated("d", markup, events);
    expect(spellEvents(rebuilt(gold))).toEqual(spellEvents(gold));
  });

  test("no cycle, though the edges hold one", () => {
    const gold = annotated("d", `${A} [E1,E3 Up drives] and [E2 Up feeds].`, {
      E1: "Theme:E2",
      E2: "Theme:E1",
      E3: "Theme:T1",
    });
    expect(spellEvents(rebuilt(gold))).toEqual(["Up(Theme:Akt)"]);
  });
});

test("a type that a corpus does not mark is left out of its loss", () => {
  const binding = annotated("a", "[T1 Protein Akt] [E1 Binding binds]", { E1: "Theme:T1" });
  const cleavage = annotated("b", "[T1 Protein Akt] [E1 Cleavage cleaved]", { E1: "Theme:T1" });
  const corpora = [binding, cleavage].map((document) => ({ documents: [document] }));
  const task = new EventTask(learnSchema([binding, cleavage]));
  // Columns: Binding, Cleavage, and the two joins.
  const ofTrigger = (corpus) => [...goldGraphs(corpus.documents, corpus, task)[0].tokenTargets.slice(4, 6)];
  expect(corpora.map(ofTrigger)).toEqual([
    [1, UNKNOWN],
    [UNKNOWN, 1],
  ]);
});

describeShared("on GE11 train", () => {
  test("the stages lose little but the arguments in other sentences", async () => {
    const gold = await read(sharedData("ge11", "train")).toArray();
    const schema = learnSchema(gold);
    const predicted = gold.map((document) => rebuilt(document, schema));
    const { total } = scoreDocuments(gold, predicted, { task: "ge11" });
    expect(total.precision).toBeGreaterThan(98);
    expect(total.recall).toBeGreaterThan(92);
  });
});

test("a trigger that no event uses does not make its type a kind of entity", () => {
  const document = annotated("d", "[T1 Protein Akt] [E1 Binding binds] and [T2 Entity sticks]", { E1: "Theme:T1" });
  document.entities[1].type = "Binding";
  expect(learnSchema([document]).secondary).toEqual([]);
});

test("of two events that differ only by an added argument, the likelier stays", () => {
  const [trigger, other] = [{ token: 1 }, { token: 2 }];
  const [a, b, cause] = ["a", "b", "cause"].map((name) => ({ name }));
  const candidates = [
    { trigger, chosen: [a], score: 0.3 },
    { trigger, chosen: [a, cause], score: 0.6 },
    { trigger, chosen: [b], score: 0.5 },
    { trigger, chosen: [b, cause], score: 0.4 },
    { trigger: other, chosen: [], score: 0.2 },
  ];
  expect(withoutRivals(candidates).map(({ score }) => score)).toEqual([0.6, 0.5, 0.2]);
});
