import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { train } from "../../src/training/train.js";
import { litmill, parseJsonLines, scratchFolder, withoutPackage } from "../helpers/cli.js";
import { annotated, spellEvents, toJsonLines, toyCorpus, toyVectors } from "../helpers/toy-corpus.js";

function workplace(documents = toyCorpus(60)) {
  return scratchFolder({ "corpus.jsonl": toJsonLines(documents), "words.vec": toyVectors() });
}

const trainIn = (cwd, flags, options) =>
  litmill(`train corpus.jsonl --vectors words.vec --units 16 --batch 6 ${flags}`.split(" "), { cwd, ...options });

const description = (folder) => JSON.parse(readFileSync(join(folder, "model.json"), "utf8"));

test("a tagger and an event model learn a corpus, and extract runs them on raw text", async () => {
  const cwd = workplace();
  const [events, tagger] = await Promise.all([
    trainIn(cwd, "--epochs 20 --dropout 0.1 --out toy"),
    trainIn(cwd, "--epochs 8 --kind entities --out names"),
  ]);
  expect([events.status, tagger.status]).toEqual([0, 0]);
  expect(events.stderr).toMatch(/epoch 20\/20: loss [\d.]+, validation P 100.0, R 100.0, F 100.0/);
  expect(description(join(cwd, "toy"))).toMatchObject({
    format: 1,
    name: "toy",
    training: {
      seed: 1,
      command: expect.stringMatching(/^litmill train corpus.jsonl/),
      corpora: [{ trained: 54, validation: 6 }],
    },
  });

  const unseen = toyCorpus(6, 99);
  const input = toJsonLines(unseen.map(({ id, text }) => ({ id, text })));
  const { stdout } = await litmill(["extract", "-m", "names", "-m", "toy"], { cwd, input });
  expect(parseJsonLines(stdout).map(spellEvents)).toEqual(unseen.map(spellEvents));
}, 300_000);

test("a corpus of relations trains the edge stage alone", async () => {
  const corpus = Array.from({ length: 40 }, (_, index) => {
    const verb = ["blocks", "resembles"][index % 2];
    const args = [
      { role: "Arg1", ref: "T1" },
      { role: "Arg2", ref: "T2" },
    ];
    const relations = verb === "blocks" ? [{ id: "R1", type: "Inhibitor", args }] : [];
    return annotated(`d${index}`, `[T1 Drug Drug${index}] ${verb} [T2 Target Akt].`, {}, { relations });
  });
  const cwd = workplace(corpus);
  expect((await trainIn(cwd, "--epochs 8 --out drugs")).status).toBe(0);
  const input = toJsonLines(corpus.slice(0, 2).map((document) => ({ ...document, relations: [] })));
  const { stdout } = await litmill(["extract", "-m", "drugs", "--given-entities"], { cwd, input });
  expect(parseJsonLines(stdout).map(({ relations }) => relations)).toMatchObject([corpus[0].relations, []]);

  const raw = await litmill(["extract", "-m", "drugs"], { cwd, input });
  expect(raw.status).toBe(2);
  expect(raw.stderr).toContain("reads entities that no model of this run finds (Drug, Target)");
});

test("the seed decides the weights, and a resumed run ends as an unbroken one does", async () => {
  const folder = workplace(toyCorpus(12));
  const run = async (name, options) => {
    const out = join(folder, name);
    const common = { out, vectors: join(folder, "words.vec"), units: 8, epochs: 3, batch: 6, onWarning() {} };
    await train([join(folder, "corpus.jsonl")], { ...common, ...options });
    return description(out).weights[0].sha256;
  };
  const unbroken = await run("unbroken");
  expect(await run("other", { seed: 2 })).not.toBe(unbroken);

  const stop = new AbortController();
  const onProgress = ({ stage, epoch }) => stage === "step" && epoch === 2 && stop.abort();
  await expect(run("broken", { signal: stop.signal, onProgress })).rejects.toThrow(/abort/);
  await expect(run("broken", { epochs: 4 })).rejects.toThrow(
    /cannot resume, since it was made with other data or settings/,
  );
  const progress = [];
  expect(await run("broken", { onProgress: (step) => progress.push(step) })).toBe(unbroken);
  expect(progress[0]).toMatchObject({ stage: "start", resumedAfter: 1 });
  expect(existsSync(join(folder, "broken", "checkpoint.safetensors"))).toBe(false);
});

test("without the native backend it trains alike, and says how to get it", async () => {
  const cwd = workplace(toyCorpus(12));
  const [usual, fallback] = await Promise.all([
    trainIn(cwd, "--epochs 2 --out usual"),
    trainIn(cwd, "--epochs 2 --out fallback", withoutPackage("@tensorflow/tfjs-node-gpu")),
  ]);
  expect(fallback.status).toBe(0);
  expect(fallback.stderr).toMatch(/runs on WebAssembly.*run: bash .*setup-tensorflow\.sh/);
  const lastLoss = ({ stderr }) => Number(/epoch 2\/2: loss ([\d.]+)/.exec(stderr)[1]);
  expect(lastLoss(fallback)).toBeCloseTo(lastLoss(usual), 1);
});

test("the paper's network learns all four stages, and runs through extract", async () => {
  const cwd = workplace(toyCorpus(24));
  const flags = "--architecture 4mha-4cnn --epochs 30 --batch 16 --negatives 0.8 --validation 0 --out paper";
  expect((await trainIn(cwd, flags)).status).toBe(0);
  const unseen = toyCorpus(6, 99);
  const { stdout } = await litmill(["extract", "-m", "paper", "--given-entities"], { cwd, input: toJsonLines(unseen) });
  expect(parseJsonLines(stdout).map(spellEvents)).toEqual(unseen.map(spellEvents));
}, 300_000);

test("an ensemble keeps its best networks, averages them, and trains only those that are missing", async () => {
  const cwd = workplace(toyCorpus(24));
  const flags = "--kind entities --epochs 2 --validation 0.3 --ensemble 3 --keep 2 --out team";
  expect((await trainIn(cwd, flags)).status).toBe(0);
  const team = description(join(cwd, "team"));
  const members = [1, 2, 3].map((number) => description(join(cwd, "team", "members", String(number))));
  const best = members.toSorted((a, b) => b.scores[0].f - a.scores[0].f).slice(0, 2);
  expect(new Set(members.map(({ weights }) => weights[0].sha256)).size).toBe(3);
  expect(team.weights.map(({ sha256 }) => sha256)).toEqual(best.map(({ weights }) => weights[0].sha256));

  rmSync(join(cwd, "team", "members", "2"), { recursive: true });
  const resumed = await trainIn(cwd, flags);
  expect(new Set(resumed.stderr.match(/network \d/g))).toEqual(new Set(["network 2"]));
  expect(description(join(cwd, "team"))).toEqual(team);
  expect((await trainIn(cwd, `${flags} --epochs 3`)).stderr).toContain("trained with other data or settings");

  rmSync(join(cwd, "team", "members"), { recursive: true });
  expect((await litmill(["extract", "-m", "team"], { cwd, input: "Akt binds BAD." })).status).toBe(0);
}, 300_000);

test("documents that overlap a scoring set are left out, and counted", async () => {
  const corpus = toyCorpus(12).map((document, index) => ({ ...document, id: `PMID-100000${index}` }));
  const cwd = workplace(corpus);
  const input = toJsonLines([{ id: "1000003", text: "Another copy." }]);
  expect((await trainIn(cwd, "--epochs 1 --validation 0 --exclude - --out m", { input })).status).toBe(0);
  expect(description(join(cwd, "m")).training.corpora).toMatchObject([{ trained: 11, excluded: 1 }]);
});

test.each([
  ["--epochs many", "epochs must be a whole number above 0"],
  ["--validation 1", "validation must be a share"],
  ["--architecture 4cnn --kind entities", "a tagger is bilstm or attention"],
  ["--ensemble 2 --keep 3", "cannot keep more"],
  ["--ensemble 2 --task ge99", "ge11"],
  ["--task ge99", "ge11"],
  ["--ignore Protein,Entity", "no entities to learn from"],
  ["--vectors missing.bin", "missing.bin: cannot read word vectors"],
])("%s stops it before any training", async (flags, message) => {
  const { status, stderr } = await trainIn(workplace(), `--out m ${flags}`);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});
