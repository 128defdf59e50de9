// A tiny network with every operation of the shipped models, by which a device is checked against the CPU.
import { Layers } from "../network/layers.js";
import type { Feed, Program } from "../network/ops.js";
import { parametersOf, sizeOf } from "../network/parameters.js";
import { sequenceFeed, sequencesOf } from "../network/sequences.js";
import { compile, type Compiled, type Session, valuesOf } from "../onnx/session.js";
import { Random } from "../random.js";

const WIDTH = 8;
/** A GPU may multiply with ten bits. */
const TOLERANCE = 0.01;

const trial: Program = (ops) => {
  const layers = new Layers(ops);
  const states = layers.bilstm("lstm", layers.embed("word", 5, WIDTH), sequencesOf(ops), WIDTH);
  const tokens = layers.layerNorm("norm", layers.dense("dense", states, WIDTH));
  const pools = ops.multiply(layers.maxPool(tokens, "range"), layers.maxPool(tokens, "range", 3));
  const pooled = ops.concat(pools, ops.gatherOrZero(tokens, ops.indices("rangeStart")));
  return { out: ops.sigmoid(layers.linear("out", pooled, WIDTH)) };
};

const FEED: Feed = {
  word: Int32Array.of(0, 1, 2, 3, 4),
  ...sequenceFeed([3, 2]),
  rangeStart: Int32Array.of(0, 3, 2),
  rangeEnd: Int32Array.of(3, 5, 2),
};

type Opener = (compiled: Compiled) => Promise<Session>;

export async function agreesWithCpu(onDevice: Opener, onCpu: Opener): Promise<boolean> {
  const random = new Random(1);
  const noise = (length: number): Float32Array => Float32Array.from({ length }, () => 2 * random.next() - 1);
  const weights = new Map(parametersOf({ trial }).map((parameter) => [parameter.name, noise(sizeOf(parameter))]));
  const compiled = compile(trial, weights, "fp32");
  async function resultOf(open: Opener): Promise<Float32Array> {
    const session = await open(compiled);
    try {
      return valuesOf(await session.run(FEED)).out;
    } finally {
      await session.release();
    }
  }
  const [found, expected] = [await resultOf(onDevice), await resultOf(onCpu)];
  return expected.every((value, at) => Math.abs(value - found[at]) < TOLERANCE);
}
