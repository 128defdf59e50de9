// A BiLSTM as nodes. Moving its states about costs a tenth of computing them, so the next layer takes them as they lie.
import type { Sequences } from "../network/ops.js";
import type { GraphWriter } from "./graph-writer.js";
import { type Cell, type Constant, floatLstm, int8Lstm, keeperCells, RANGE_KEEPERS } from "./lstm-weights.js";
import { EXTENSIONS } from "./protobuf.js";

/** A BiLSTM's output. Each direction has `units` columns, and then spare ones up to `hidden`. */
export interface States {
  units: number;
  hidden: number;
  /** `[step, sequence, 2 × hidden]`. */
  grid: string;
  /** `[row, 2 × hidden]`. */
  rows: string;
}

export interface Value {
  name: string;
  width: number;
  states?: States;
}

/** In int8, where an input is clipped unless it is another LSTM's output. About one value in 10,000 lies beyond. */
const INPUT_BOUND = 8;

export function bilstmNodes(
  out: GraphWriter,
  x: Value,
  { lengths, padded, unpadded }: Sequences<string>,
  cells: Cell[],
  quantised: boolean,
): Value {
  const units = cells[0].bias.length / 4;
  const count = out.node("Shape", [lengths]);
  const inputs = x.states ? 2 * x.states.hidden : x.width + (quantised ? RANGE_KEEPERS : 0);
  const input =
    x.states?.grid ??
    out.node("Reshape", [
      out.node("Gather", [quantised ? withFixedRange(out, x.name) : x.name, padded]),
      out.stack(out.sizes(-1), count, out.sizes(inputs)),
    ]);
  const widened = cells.map(({ weight, bias }) => ({
    weight: withSpareRows(weight, 4 * units, x.states ? 2 : 1, x.width, inputs),
    bias,
  }));

  const { hidden, weights, scales } = (quantised ? int8Lstm : floatLstm)(widened, inputs, units);
  const named = (constants: Constant[]): string[] => constants.map(({ shape, data }) => out.constant(shape, data));
  const firstCells = (): string =>
    out.node("Expand", [...named([keeperCells(units)]), out.stack(out.sizes(2), count, out.sizes(hidden))]);
  const byDirection = out.node(
    quantised ? `${EXTENSIONS}.DynamicQuantizeLSTM` : "LSTM",
    // The blanks are first states and peepholes.
    [input, ...named(weights), lengths, ...(quantised ? ["", firstCells(), "", ...named(scales)] : [])],
    { direction: { text: "bidirectional" }, hidden_size: { int: hidden } },
  );

  const byCell = out.node("Transpose", [byDirection], { perm: { ints: [0, 2, 1, 3] } });
  const paired = out.node("Gather", [out.node("Reshape", [byCell, out.sizes(-1, 2, hidden)]), unpadded]);
  const wanted = hidden > units ? out.node("Slice", [paired, out.sizes(0), out.sizes(units), out.sizes(2)]) : paired;
  const grid = out.node("Reshape", [byCell, out.sizes(0, 0, 2 * hidden)]);
  const rows = out.node("Reshape", [paired, out.sizes(-1, 2 * hidden)]);
  const width = 2 * units;
  return { name: out.node("Reshape", [wanted, out.sizes(-1, width)]), width, states: { units, hidden, grid, rows } };
}

/** Clips to the bound, and adds a column of it and one of its negative. See `int8Lstm`. */
function withFixedRange(out: GraphWriter, x: string): string {
  const rows = out.node("Shape", [x], { end: { int: 1 } });
  const bounds = out.constant([1, RANGE_KEEPERS], Float32Array.of(-INPUT_BOUND, INPUT_BOUND));
  const keepers = out.node("Expand", [bounds, out.stack(rows, out.sizes(RANGE_KEEPERS))]);
  const clipped = out.node("Clip", [x, out.scalar(-INPUT_BOUND), out.scalar(INPUT_BOUND)]);
  return out.node("Concat", [clipped, keepers], { axis: { int: 1 } });
}

/** Spreads the first `rows` rows of a weight over `wider` ones: each of their `parts` is followed by zeros. */
export function withSpareRows(
  weight: Float32Array,
  columns: number,
  parts: number,
  rows: number,
  wider: number,
): Float32Array {
  const spread = new Float32Array(weight.length + (wider - rows) * columns);
  const size = (rows / parts) * columns;
  for (let part = 0; part < parts; part++) {
    spread.set(weight.subarray(part * size, (part + 1) * size), part * (wider / parts) * columns);
  }
  spread.set(weight.subarray(rows * columns), wider * columns);
  return spread;
}
