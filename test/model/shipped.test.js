import { Readable } from "node:stream";
import { beforeAll, describe, expect, test } from "vitest";
import { extract, read, scoreDocuments } from "../../src/index.js";
import { findModel, readDescription } from "../../src/model/storage/model-folder.js";
import { packagePath } from "../../src/package-root.js";
import { describeShared, sharedData } from "../helpers/shared.js";
import { annotated, spellEvents } from "../helpers/toy-corpus.js";

const annotate = (documents, options) => Readable.from(documents).pipe(extract(options)).toArray();

const PITFALLS = {
  18: "[T1 Protein CDK2] did not phosphorylate [T2 Protein BAD], but [T3 Protein AKT1] phosphorylated [T4 Protein FOXO3].",
  19: "[T1 Protein ATM] phosphorylates not only [T2 Protein CHK2] but also [T3 Protein MDM2].",
  20: "[T1 Protein SOCS3] inhibited [T2 Protein STAT3] phosphorylation.",
  21: "[T1 Protein SMAD2] is phosphorylated in response to [T2 Protein TGFB1].",
};

describe.each([
  ["from raw text", false],
  ["with proteins given", true],
])("%s", (_title, givenEntities) => {
  let found;
  beforeAll(async () => {
    const documents = Object.entries(PITFALLS).map(([id, markup]) => annotated(id, markup));
    const results = await annotate(documents, { givenEntities, onWarning() {} });
    found = Object.fromEntries(results.map((result) => [result.id, spellEvents(result)]));
  });
  /** The phosphorylations, without their causes. */
  const phosphorylations = (id) =>
    found[id]
      .filter((event) => /^(not |maybe )*Phosphorylation/.test(event))
      .map((event) => event.replace(/ Cause:[^ )]+/, ""));

  test("pitfall 18: the negated statement is never affirmed, and its neighbour is", () => {
    expect(phosphorylations(18).filter((event) => event.includes("BAD"))).toEqual(["not Phosphorylation(Theme:BAD)"]);
    expect(phosphorylations(18)).toContain("Phosphorylation(Theme:FOXO3)");
  });

  // The shipped model gets these wrong, as docs/models.md says. A model that gets one right fails here until both change.
  test.fails("pitfall 18, known to be wrong: the negated verb does not reach into the next clause", () => {
    expect(phosphorylations(18)).not.toContain("not Phosphorylation(Theme:FOXO3)");
  });

  test.fails("pitfall 18, known to be wrong: the second kinase is not a theme", () => {
    expect(phosphorylations(18).join()).not.toContain("Theme:AKT1");
  });

  test('pitfall 19: "not only" is no negation', () => {
    expect(phosphorylations(19)).toEqual(["Phosphorylation(Theme:CHK2)", "Phosphorylation(Theme:MDM2)"]);
  });

  test("pitfall 20: the regulation holds the inner event, and keeps the cause", () => {
    expect(found[20]).toEqual([
      "Negative_regulation(Theme:Phosphorylation(Theme:STAT3) Cause:SOCS3)",
      "Phosphorylation(Theme:STAT3)",
    ]);
  });

  test("pitfall 21: the stimulus is not the theme", () => {
    expect(phosphorylations(21)).toEqual(["Phosphorylation(Theme:SMAD2)"]);
  });
});

test("Greek letters and typeset hyphens read as their ASCII spellings do", async () => {
  const texts = ["TNF‐α induces the degradation of IκBα.", "TNF-alpha induces the degradation of IkappaBalpha."];
  const [greek, spelled] = (await annotate(texts.map((text) => ({ id: "d", text })))).map(spellEvents);
  expect(greek).toContain("Protein_catabolism(Theme:IκBα)");
  const spelledOut = (event) => event.replaceAll("α", "alpha").replaceAll("κ", "kappa").replaceAll("‐", "-");
  expect(greek.map(spelledOut)).toEqual(spelled);
});

test("int8 moves scores, but not those of a model that asks for fp32", async () => {
  const documents = await read(packagePath("examples", "article.nxml")).toArray();
  const tagged = await annotate(documents, { models: ["proteins"] });
  const run = (model, precision) => annotate(tagged, { models: [model], givenEntities: true, precision });
  expect(await run("genia", "int8")).not.toEqual(await run("genia", "fp32"));
  const parts = await run("parts", "int8");
  expect(parts[0].relations.length).toBeGreaterThan(0);
  expect(parts).toEqual(await run("parts", "fp32"));
});

describeShared("on the shared data", () => {
  test.each([
    ["genia", "GE11 devel, entities given", "ge11", { givenEntities: true }, 60],
    ["proteins", "GE11 devel", "entities", { models: ["proteins"], onWarning() {} }, 82],
  ])("%s scores what its model.json says on %s", async (model, data, task, options, least) => {
    const gold = await read(sharedData("ge11", "devel")).toArray();
    const { f } = scoreDocuments(gold, await annotate(gold, options), { task }).total;
    const { scores } = await readDescription(findModel(model));
    expect(f).toBeGreaterThanOrEqual(least);
    expect(Math.abs(f - scores.find((score) => score.data === data && score.task === task).f)).toBeLessThan(0.15);
  });

  test("every JATS article is annotated, and each span is its text", async () => {
    let [articles, events] = [0, 0];
    for await (const { text, entities, events: found } of read(sharedData("jats")).pipe(extract())) {
      const spans = [...entities, ...found.map(({ trigger }) => trigger)];
      expect(
        spans.filter((span) => text.slice(span.start, span.end) !== span.text || span.text.includes("\n")),
      ).toEqual([]);
      articles++;
      events += found.length;
    }
    expect(articles).toBe(209);
    expect(events).toBeGreaterThan(10_000);
  }, 600_000);
});
