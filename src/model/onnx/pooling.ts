// The maxima of ranges of rows, as nodes. An empty range gives zeros.
import type { GraphWriter } from "./graph-writer.js";
import type { Value } from "./lstm.js";
import { DATA_TYPE } from "./protobuf.js";

/** Pads every range to the longest with its last row. */
export function poolApart(out: GraphWriter, { name, width }: Value, starts: string, ends: string): Value {
  const [zero, one] = [0, 1].map((number) => out.constant([], Int32Array.of(number)));
  const column = (values: string): string => out.node("Reshape", [values, out.sizes(-1, 1)]);
  const lengths = column(out.node("Sub", [ends, starts]));
  const longest = out.node("Max", [out.node("ReduceMax", [lengths], { keepdims: { int: 0 } }), one]);
  const padded = out.node("Add", [column(starts), out.node("Range", [zero, longest, one])]);
  const last = column(out.node("Max", [out.node("Sub", [ends, one]), zero]));
  const members = out.node("Gather", [name, out.node("Min", [padded, last])]);
  const maxima = out.node("ReduceMax", [members], { axes: { ints: [1] }, keepdims: { int: 0 } });
  const isFilled = out.node("Cast", [out.node("Min", [lengths, one])], { to: { int: DATA_TYPE.Float32Array } });
  return { name: out.node("Mul", [maxima, isFilled]), width };
}

/** A sparse table: level k holds the maxima of 2^k rows, and any range is two of one level. */
export function poolOverlapping(out: GraphWriter, x: Value, starts: string, ends: string, longest: number): Value {
  const { name, width } = x;
  const slice = (from: string, start: number, end: number): string =>
    out.node("Slice", [from, out.sizes(start), out.sizes(end)]);
  const levels = [name];
  for (let reach = 1; 2 * reach <= longest; reach *= 2) {
    const below = levels[levels.length - 1];
    levels.push(out.node("Max", [below, out.stack(slice(below, reach, 2 ** 31 - 1), slice(below, 0, reach))]));
  }
  const table = out.stack(...levels, out.zeroRow(width));

  const length = out.node("Sub", [ends, starts]);
  const byLength = (ofRange: (length: number) => number, ofNone: number): string => {
    const values = Int32Array.from({ length: longest + 1 }, (_, rows) => (rows === 0 ? ofNone : ofRange(rows)));
    return out.node("Gather", [out.constant([values.length], values), length]);
  };
  const levelOf = (rows: number): number => Math.floor(Math.log2(rows));
  const rows = out.node("Cast", [out.node("Shape", [name], { end: { int: 1 } })], {
    to: { int: DATA_TYPE.Int32Array },
  });
  // An empty range reads the row of zeros after the last level.
  const first = out.node("Add", [
    out.node("Mul", [byLength(levelOf, levels.length), rows]),
    out.node("Mul", [byLength(() => 1, 0), starts]),
  ]);
  const second = out.node("Add", [first, byLength((rows) => rows - 2 ** levelOf(rows), 0)]);
  const halves = [first, second].map((half) => out.node("Gather", [table, half]));
  return { name: out.node("Max", halves), width };
}
