import { beforeAll, describe, expect, test } from "vitest";
import { openAnnotator } from "../../src/model/annotator.js";
import { learnSchema } from "../../src/model/events/schema.js";
import { programsOf } from "../../src/model/model.js";
import { architectureNamed, WINDOW_VARIANTS } from "../../src/model/network/architecture.js";
import { LocalityBlocks } from "../../src/model/network/locality.js";
import { neighbourFeed, sequenceFeed, sequencesOf } from "../../src/model/network/sequences.js";
import { Layers } from "../../src/model/network/layers.js";
import { parametersOf, sizeOf } from "../../src/model/network/parameters.js";
import { loadRuntime } from "../../src/model/onnx/runtime.js";
import { Random } from "../../src/model/random.js";
import { findModel, loadModels } from "../../src/model/storage/model-folder.js";
import { WordVectors } from "../../src/model/storage/vectors.js";
import { loadBackend } from "../../src/model/tensorflow/backend.js";
import { TensorFlowOps } from "../../src/model/tensorflow/ops.js";
import { packagePath } from "../../src/package-root.js";
import { read } from "../../src/sources/read.js";
import { toyCorpus } from "../helpers/toy-corpus.js";

let backend;
beforeAll(async () => {
  backend = await loadBackend();
});

const largestDifference = (a, b) => a.reduce((largest, value, at) => Math.max(largest, Math.abs(value - b[at])), 0);

function tensorsOf(programs, weights) {
  return new Map(parametersOf(programs).map(({ name, shape }) => [name, backend.tf.tensor(weights.get(name), shape)]));
}

/** Runs every call on both runtimes, and fails on any output that differs. */
async function checkedRunner(programs, weights, called = new Set()) {
  const onnx = await loadRuntime().open(programs, weights);
  const tensors = tensorsOf(programs, weights);
  return {
    async run(program, feed) {
      called.add(program);
      const outputs = await onnx.run(program, feed);
      backend.tf.tidy(() => {
        const expected = programs[program](new TensorFlowOps(backend, tensors, feed));
        for (const [name, matrix] of Object.entries(expected)) {
          expect(outputs[name].length).toBe(matrix.tensor.size);
          expect(largestDifference(outputs[name], matrix.values()), `${program}.${name}`).toBeLessThan(1e-3);
        }
      });
      return outputs;
    },
  };
}

test.runIf(process.env.CI)("CI has the native TensorFlow backend", () => {
  expect(backend.warning).toBeUndefined();
});

test("ONNX Runtime equals TensorFlow.js on every program of the shipped models", async () => {
  let documents = await read(packagePath("examples", "article.nxml")).toArray();
  const called = new Set();
  for (const model of await loadModels(["proteins", "genia"].map(findModel))) {
    const annotator = await openAnnotator(model, { open: (...network) => checkedRunner(...network, called) });
    documents = await annotator.annotate(documents);
  }
  expect([...called].sort()).toEqual(["edges", "encoder", "events", "words"]);
  expect(documents[0].events.length).toBeGreaterThan(5);
});

test.each([
  ...WINDOW_VARIANTS.map((name) => [name, ["edges", "events", "modifiers", "nodes"]]),
  ["attention", ["edges", "encoder", "events", "words"]],
])("ONNX Runtime equals TensorFlow.js on every program of %s", async (name, programs) => {
  const random = new Random(2);
  const noise = (length, size) => Float32Array.from({ length }, () => size * (2 * random.next() - 1));
  const vectors = WordVectors.from(new Map(["binds", "and", "."].map((form) => [form, noise(5, 1)])));
  const member = { vocabulary: ["binds"] };
  // No threshold holds anything back, so that every stage runs.
  const thresholds = { node: 0, edge: 0, event: 2, modifier: 0 };
  const architecture = architectureNamed(name, 0.1, 0, true);
  const model = {
    name,
    kind: "events",
    schema: learnSchema(toyCorpus(6)),
    architecture,
    thresholds,
    vectors,
    members: [member],
  };
  member.weights = new Map(
    parametersOf(programsOf(model, member)).map((p) => [p.name, noise(sizeOf(p), p.spread || 0.5)]),
  );
  const called = new Set();
  const annotator = await openAnnotator(model, { open: (...network) => checkedRunner(...network, called) });
  await annotator.annotate([toyCorpus(1)[0], toyCorpus(4)[3]]);
  expect([...called].sort()).toEqual(programs);
});

test("an int8 LSTM is near the exact one, and sees nothing of a sentence's batch mates", async () => {
  const stack = (ops) => {
    const layers = new Layers(ops);
    const first = layers.bilstm("first", ops.floats("x", 8), sequencesOf(ops), 16);
    return { out: layers.bilstm("second", first, sequencesOf(ops), 16) };
  };
  const random = new Random(4);
  const noise = (length, size) => Float32Array.from({ length }, () => size * (2 * random.next() - 1));
  const weights = new Map(parametersOf({ stack }).map((p) => [p.name, noise(sizeOf(p), 0.4)]));
  const run = async (precision, x, lengths) => {
    const runner = await loadRuntime(precision).open({ stack }, weights);
    return (await runner.run("stack", { x, ...sequenceFeed(lengths) })).out;
  };
  const [sentence, louderMates] = [noise(8 * 6, 2), noise(8 * 23, 20)];
  const alone = await run("int8", sentence, [6]);
  const error = largestDifference(alone, await run("fp32", sentence, [6]));
  expect(error).toBeGreaterThan(1e-4);
  expect(error).toBeLessThan(0.03);
  const together = await run("int8", Float32Array.of(...sentence, ...louderMates), [6, 20, 3]);
  expect(largestDifference(alone, together)).toBeLessThan(1e-5);
});

test("attention and convolutions see nothing of a window's batch mates", async () => {
  const block = (ops) => {
    const blocks = new LocalityBlocks(ops);
    return { out: blocks.convolve("convolution", blocks.attend("attention", ops.floats("x", 8)), 7) };
  };
  const random = new Random(4);
  const noise = (length) => Float32Array.from({ length }, () => 2 * random.next() - 1);
  const runner = await checkedRunner(
    { block },
    new Map(parametersOf({ block }).map((p) => [p.name, noise(sizeOf(p))])),
  );
  const run = async (x, lengths) =>
    (await runner.run("block", { x, ...sequenceFeed(lengths), ...neighbourFeed(lengths) })).out;
  const x = noise(8 * (4 + 2 + 9));
  const alone = await run(x.slice(8 * 4, 8 * 6), [2]);
  expect(alone.some((value) => value > 0.1)).toBe(true);
  expect(largestDifference(alone, (await run(x, [4, 2, 9])).subarray(64 * 4, 64 * 6))).toBeLessThan(1e-4);
});

test.each([31, undefined])("maxPool gives each range's maxima, and zeros for an empty one: %s", async (longest) => {
  const random = new Random(3);
  const x = Float32Array.from({ length: 2 * 9 }, () => random.next() - 0.8);
  const ranges = [];
  for (let start = 0; start <= 9; start++) for (let end = start; end <= 9; end++) ranges.push([start, end]);
  const pool = (ops) => ({ pooled: new Layers(ops).maxPool(ops.floats("x", 2), "range", longest) });
  const runner = await checkedRunner({ pool }, new Map());
  const [rangeStart, rangeEnd] = [0, 1].map((side) => Int32Array.from(ranges, (range) => range[side]));
  const { pooled } = await runner.run("pool", { x, rangeStart, rangeEnd });
  const maximum = (start, end, column) =>
    end > start ? Math.max(...x.filter((_, at) => at % 2 === column && at >= 2 * start && at < 2 * end)) : 0;
  expect([...pooled].map((value) => value + 0)).toEqual(
    ranges.flatMap(([start, end]) => [maximum(start, end, 0), maximum(start, end, 1)]),
  );
});

describe("gradients", () => {
  const network = (ops) => {
    const layers = new Layers(ops);
    const sequences = sequencesOf(ops);
    const states = layers.layerNorm("norm", layers.bilstm("lstm", layers.embed("word", 4, 3), sequences, 2));
    const attended = ops.attention(states, layers.project("key", states, 4), states, sequences, 2);
    const mixed = ops.add(attended, ops.gatherOrZero(states, ops.indices("next")));
    return { out: layers.maxPool(layers.dense("dense", mixed, 3), "range", 3) };
  };
  // Two sequences, of three tokens and of two.
  const feed = Object.fromEntries(
    Object.entries({
      word: [0, 1, 2, 3, 1],
      next: [1, 2, -1, 4, -1],
      lengths: [3, 2],
      padded: [0, 3, 1, 4, 2, 0],
      unpadded: [0, 2, 4, 1, 3],
      rangeStart: [0, 3, 1],
      rangeEnd: [3, 5, 1],
    }).map(([name, values]) => [name, Int32Array.from(values)]),
  );

  test.each(["as loaded", "without the fused kernels"])("equal finite differences, %s", (variant) => {
    const { tf } = backend;
    const used = variant === "as loaded" ? backend : { tf };
    const random = new Random(5);
    const parameters = parametersOf({ network });
    const values = parameters.map((p) => Float32Array.from({ length: sizeOf(p) }, () => 2 * random.next() - 1));
    const tensors = () => parameters.map(({ shape }, index) => tf.tensor(values[index].slice(), shape));
    const total = (...weights) => {
      const named = new Map(parameters.map(({ name }, index) => [name, weights[index]]));
      return tf.sum(network(new TensorFlowOps(used, named, feed)).out.tensor);
    };
    const gradients = tf.grads(total)(tensors());
    const step = 2e-3;
    values.forEach((weights, index) => {
      const numeric = weights.map((weight, at) => {
        const [above, below] = [weight + step, weight - step].map((value) => {
          weights[at] = value;
          return tf.tidy(() => total(...tensors()).dataSync()[0]);
        });
        weights[at] = weight;
        return (above - below) / (2 * step);
      });
      expect(
        numeric.some((slope) => Math.abs(slope) > 0.01),
        parameters[index].name,
      ).toBe(true);
      expect(largestDifference(numeric, gradients[index].dataSync()), parameters[index].name).toBeLessThan(5e-3);
    });
  });
});
