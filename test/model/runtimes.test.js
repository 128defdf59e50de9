import { beforeAll, describe, expect, test } from "vitest";
import { Annotator } from "../../src/model/annotator.js";
import { programsOf } from "../../src/model/model.js";
import { Layers } from "../../src/model/network/layers.js";
import { parametersOf, sizeOf } from "../../src/model/onnx/graph.js";
import { loadRuntime } from "../../src/model/onnx/runtime.js";
import { Random } from "../../src/model/random.js";
import { findModel, loadModels } from "../../src/model/storage/model-folder.js";
import { loadBackend } from "../../src/model/tensorflow/backend.js";
import { TensorFlowOps } from "../../src/model/tensorflow/ops.js";
import { packagePath } from "../../src/package-root.js";
import { read } from "../../src/sources/read.js";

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
  const onnx = await loadRuntime("cpu").open(programs, weights);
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
    documents = await new Annotator(model, await checkedRunner(programsOf(model), model.weights, called)).annotate(documents);
  }
  expect([...called].sort()).toEqual(["edges", "encoder", "events", "words"]);
  expect(documents[0].events.length).toBeGreaterThan(5);
});

test("maxPool gives each range's maxima, and zeros for an empty one", async () => {
  const random = new Random(3);
  const x = Float32Array.from({ length: 2 * 9 }, () => random.next() - 0.8);
  const ranges = [];
  for (let start = 0; start <= 9; start++) for (let end = start; end <= 9; end++) ranges.push([start, end]);
  const pool = (ops) => ({ pooled: new Layers(ops).maxPool(ops.floats("x", 2), "range", 31) });
  const runner = await checkedRunner({ pool }, new Map());
  const [rangeStart, rangeEnd] = [0, 1].map((side) => Int32Array.from(ranges, (range) => range[side]));
  const { pooled } = await runner.run("pool", { x, rangeStart, rangeEnd });
  const maximum = (start, end, column) =>
    end > start ? Math.max(...x.filter((_, at) => at % 2 === column && at >= 2 * start && at < 2 * end)) : 0;
  expect([...pooled]).toEqual(ranges.flatMap(([start, end]) => [maximum(start, end, 0), maximum(start, end, 1)]));
});

describe("gradients", () => {
  const network = (ops) => {
    const layers = new Layers(ops);
    const sequences = { lengths: ops.indices("lengths"), padded: ops.indices("padded"), unpadded: ops.indices("unpadded") };
    const states = layers.layerNorm("norm", layers.bilstm("lstm", layers.embed("word", 4, 3), sequences, 2));
    return { out: layers.maxPool(layers.dense("dense", states, 3), "range", 3) };
  };
  // Two sequences, of three tokens and of two.
  const feed = Object.fromEntries(
    Object.entries({
      word: [0, 1, 2, 3, 1],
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
      expect(numeric.some((slope) => Math.abs(slope) > 0.01), parameters[index].name).toBe(true);
      expect(largestDifference(numeric, gradients[index].dataSync()), parameters[index].name).toBeLessThan(5e-3);
    });
  });
});
