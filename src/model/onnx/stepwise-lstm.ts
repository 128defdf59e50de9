// A BiLSTM written out step by step. WebGPU's own operator multiplies naively, and takes several times as long.
// Each step has a row only for the sequences that reach it, so nothing is padded.
import { WINDOW_TOKENS } from "../../text/windows.js";
import { inBatches } from "../collections.js";
import type { Feed } from "../network/ops.js";
import type { GraphWriter } from "./graph-writer.js";
import type { Value } from "./lstm.js";
import type { Cell } from "./lstm-weights.js";

/** An entity that begins inside a word adds a token to its window. */
export const MOST_STEPS = WINDOW_TOKENS + 8;

const INPUTS = ["stepRows", "stepPlaces", "stepBounds", "stepCounts"];

/** The inputs for sequences that lie end to end. */
export function stepwiseFeed(lengths: Int32Array): Feed {
  const firstRows = new Int32Array(lengths.length + 1);
  lengths.forEach((length, sequence) => (firstRows[sequence + 1] = firstRows[sequence] + length));
  const total = firstRows[lengths.length];
  const longestFirst = lengths.map((_, sequence) => sequence).sort((a, b) => lengths[b] - lengths[a]);
  // For each direction and place in the order of steps, its row; and for each row and direction, its place.
  const [stepRows, stepPlaces] = [new Int32Array(2 * total), new Int32Array(2 * total)];
  const [stepBounds, stepCounts] = [new Int32Array(MOST_STEPS + 1), new Int32Array(MOST_STEPS)];
  for (let step = 0, place = 0; step < MOST_STEPS; step++) {
    for (const sequence of longestFirst) {
      if (lengths[sequence] <= step) break;
      const [ahead, back] = [firstRows[sequence] + step, firstRows[sequence + 1] - 1 - step];
      stepRows[place] = ahead;
      stepRows[total + place] = back;
      stepPlaces[2 * ahead] = place;
      stepPlaces[2 * back + 1] = total + place++;
    }
    stepBounds[step + 1] = place;
    stepCounts[step] = place - stepBounds[step];
  }
  return { stepRows, stepPlaces, stepBounds, stepCounts };
}

export function stepwiseLstmNodes(out: GraphWriter, x: Value, lengths: string, cells: Cell[]): Value {
  for (const name of INPUTS) out.graph.inputs.set(name, { name });
  const units = cells[0].bias.length / 4;
  const whole = (number: number): string => out.constant([1], Int32Array.of(number), `whole#${number}`);
  const rowsOf = (value: string, start: string, end: string): string =>
    out.node("Slice", [value, start, end, whole(1)]);
  const lastAxis = { axis: { int: 2 } };
  const both = (part: keyof Cell, rows: number): string =>
    out.constant(
      [2, rows, 4 * units],
      withCandidateLast(
        cells.map((cell) => cell[part]),
        units,
      ),
    );
  const [weight, bias] = [both("weight", x.width + units), both("bias", 1)];
  const [gatesAndCandidate, threeGates] = [out.sizes(3 * units, units), out.sizes(units, units, units)];

  // Hides a shape's length. Given ranks, the runtime compares all these nodes' buffers for seconds as it loads.
  const opaque = (shape: string): string => out.node("Slice", [shape, out.sizes(0), out.node("Shape", ["stepBounds"])]);
  const inputs = out.node("Reshape", [out.node("Gather", [x.name, "stepRows"]), opaque(out.sizes(2, -1, x.width))]);
  const firstShape = out.stack(out.sizes(2), out.node("Shape", [lengths]), out.sizes(units));
  let cell = out.node("Expand", [out.constant([1, 1, units], new Float32Array(units)), opaque(firstShape)]);
  let state = cell;
  const bounds = out.nodeWithOutputs(MOST_STEPS + 1, "Split", ["stepBounds"], {});
  const counts = out.nodeWithOutputs(MOST_STEPS, "Split", ["stepCounts"], {});
  const states: string[] = [];
  for (let step = 0; step < MOST_STEPS; step++) {
    const [start, end, count] = [bounds[step], bounds[step + 1], counts[step]];
    const joined = out.node("Concat", [rowsOf(inputs, start, end), rowsOf(state, whole(0), count)], lastAxis);
    const sums = out.node("Add", [out.node("MatMul", [joined, weight]), bias]);
    const [gates, candidate] = out.nodeWithOutputs(2, "Split", [sums, gatesAndCandidate], lastAxis);
    const [input, forget, output] = out.nodeWithOutputs(
      3,
      "Split",
      [out.node("Sigmoid", [gates]), threeGates],
      lastAxis,
    );
    const kept = out.node("Mul", [forget, rowsOf(cell, whole(0), count)]);
    cell = out.node("Add", [kept, out.node("Mul", [input, out.node("Tanh", [candidate])])]);
    states.push((state = out.node("Mul", [output, out.node("Tanh", [cell])])));
  }
  const byPlace = out.node("Reshape", [endToEnd(out, states), out.sizes(-1, units)]);
  const byRow = out.node("Gather", [byPlace, "stepPlaces"]);
  return { name: out.node("Reshape", [byRow, out.sizes(-1, 2 * units)]), width: 2 * units };
}

/** WebGPU joins only a few at once, and fails on a later few that are all empty. */
function endToEnd(out: GraphWriter, steps: string[]): string {
  if (steps.length === 1) return steps[0];
  return endToEnd(
    out,
    inBatches(steps, 6).map((few) => out.node("Concat", few, { axis: { int: 1 } })),
  );
}

/** The matrices end to end, with their last two gates swapped, so that one call takes all three sigmoids. */
function withCandidateLast(matrices: Float32Array[], units: number): Float32Array {
  const swapped = new Float32Array(2 * matrices[0].length);
  matrices.forEach((matrix, direction) => {
    const first = direction * matrix.length;
    swapped.set(matrix, first);
    for (let at = 2 * units; at < matrix.length; at += 4 * units) {
      swapped.set(matrix.subarray(at + units, at + 2 * units), first + at);
      swapped.set(matrix.subarray(at, at + units), first + at + units);
    }
  });
  return swapped;
}
