import { join } from "node:path";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { beforeAll, expect, test } from "vitest";
import { openAnnotator } from "../../src/model/annotator.js";
import { loadRuntime } from "../../src/model/onnx/runtime.js";
import { loadModels, readDescription } from "../../src/model/storage/model-folder.js";
import { train } from "../../src/training/train.js";
import { scratchFolder } from "../helpers/cli.js";
import { annotated, spellEvents, toJsonLines, toyCorpus, toyVectors } from "../helpers/toy-corpus.js";

const withoutEvents = (document) => ({
  ...document,
  entities: document.entities.filter(({ secondary }) => !secondary),
  events: [],
});

/** Trains on `documents`, and gives the model's folder. */
async function learn(documents, { unlabelled, ...options }, folder = scratchFolder()) {
  writeFileSync(join(folder, "corpus.jsonl"), toJsonLines(documents));
  writeFileSync(join(folder, "unlabelled.jsonl"), toJsonLines(unlabelled ?? []));
  writeFileSync(join(folder, "words.vec"), toyVectors());
  const out = join(folder, "model");
  await train([join(folder, "corpus.jsonl")], {
    ...{ out, vectors: join(folder, "words.vec"), units: 16, batch: 6, dropout: 0.1, validation: 0, onWarning() {} },
    ...(unlabelled && { unlabelled: [join(folder, "unlabelled.jsonl")] }),
    ...options,
  });
  return out;
}

async function eventsFound(folder, documents) {
  const [model] = await loadModels([folder]);
  const annotator = await openAnnotator(model, loadRuntime());
  const found = await annotator.annotate(documents.map(withoutEvents));
  await annotator.release();
  return found.map(spellEvents);
}

const unseen = toyCorpus(6, 99);
let expert;
beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), "litmill-test-"));
  expert = await learn(toyCorpus(60), { epochs: 20 }, folder);
  return () => rmSync(folder, { recursive: true });
}, 300_000);

test("init matches words, types and roles by name, and a new given type starts as the known ones", async () => {
  const renamed = (document) => ({
    ...document,
    entities: document.entities.map((entity) => (entity.secondary ? entity : { ...entity, type: "Gene" })),
  });
  // These sort first, so that every label has another number than in the expert.
  const novel = annotated("new", "[T1 Protein Akt] [E1 Activation activates] it.", { E1: "Agent:T1" });
  const heir = await learn([novel, ...toyCorpus(6, 5).reverse()].map(renamed), { init: expert, epochs: 1, rate: 1e-9 });
  const known = (events) => events.filter((event) => !event.includes("Activation"));
  expect((await eventsFound(heir, unseen.map(renamed))).map(known)).toEqual(unseen.map(spellEvents));
});

test("init gives a smaller LSTM the first units of every gate", async () => {
  const heir = await learn(toyCorpus(6), { init: expert, epochs: 1, rate: 1e-9, units: 8, layers: 1 });
  const [small, large] = (await loadModels([heir, expert])).map(({ members }) => members[0].weights);
  expect(small.has("lstm1.forward.bias")).toBe(false);
  const firstUnits = large.get("lstm0.backward.bias").filter((_, column) => column % 16 < 8);
  expect(small.get("lstm0.backward.bias")).toEqual(firstUnits);
});

test.each([
  [{ architecture: "attention" }, /its architecture is bilstm/],
  [{ vectors: undefined }, /it has other word vectors/],
])("init refuses %o", async (options, message) => {
  await expect(learn(toyCorpus(6), { init: expert, epochs: 1, ...options })).rejects.toThrow(message);
});

test("a student learns from its teacher what its own corpus never shows", async () => {
  const unlabelled = toyCorpus(60, 3).map(withoutEvents);
  const student = await learn(toyCorpus(1), { teacher: expert, unlabelled, epochs: 20 });
  expect(await eventsFound(student, unseen)).toEqual(unseen.map(spellEvents));
}, 300_000);

test("a scoring set's documents are not distilled on either", async () => {
  const unlabelled = toyCorpus(6, 3).map((document, index) => ({ ...withoutEvents(document), id: `100000${index}` }));
  const scoring = join(scratchFolder({ "gold.jsonl": toJsonLines([{ id: "PMID-1000002", text: "x" }]) }), "gold.jsonl");
  const student = await learn(toyCorpus(1), { teacher: expert, unlabelled, exclude: [scoring], epochs: 1 });
  expect((await readDescription(student)).training.teacher.unlabelled).toBe(5);
});

test("with readNames, the name alone can decide the event", async () => {
  const corpus = Array.from({ length: 48 }, (_, index) => {
    const [name, type] = index % 2 ? ["histone H3", "Methylation"] : ["MGMT gene", "DNA_methylation"];
    return annotated(`d${index}`, `[T1 Protein ${name}] is [E1 ${type} methylated].`, { E1: "Theme:T1" });
  });
  const found = await eventsFound(await learn(corpus, { readNames: true, epochs: 15 }), corpus.slice(0, 2));
  expect(found).toEqual([["DNA_methylation(Theme:MGMT gene)"], ["Methylation(Theme:histone H3)"]]);
});

test("with crossSentences, an argument may lie in the sentence before, and each event is written once", async () => {
  const markup =
    "We measured [T1 Protein Akt]. It was [E1 Phosphorylation phosphorylated]. " +
    "Then [T2 Protein BAD] was [E2 Cleavage cleaved]. Nothing else happened.";
  const corpus = Array.from({ length: 18 }, (_, n) => annotated(`d${n}`, markup, { E1: "Theme:T1", E2: "Theme:T2" }));
  const found = await eventsFound(await learn(corpus, { crossSentences: true, epochs: 10 }), corpus.slice(0, 1));
  expect(found).toEqual([["Cleavage(Theme:BAD)", "Phosphorylation(Theme:Akt)"]]);
});
