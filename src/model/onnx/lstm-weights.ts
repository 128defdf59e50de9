// A BiLSTM's weights as the runtime's two LSTM operators take them.
import type { OnnxArray } from "./protobuf.js";

export interface Constant {
  shape: number[];
  data: OnnxArray;
}

export interface Cell {
  weight: Float32Array;
  bias: Float32Array;
}

interface LstmConstants {
  /** Units a direction. */
  hidden: number;
  /** For the input, for the state, and the biases. */
  weights: Constant[];
  /** The scales and zero points of the first two. */
  scales: Constant[];
}

/** For each of ONNX's gates (input, output, forget, cell), its place among ours. */
const GATE_ORDER = [0, 3, 1, 2];

export function floatLstm(cells: Cell[], inputs: number, units: number): LstmConstants {
  const transposed = (firstRow: number, rows: number): Constant => {
    const data = new Float32Array(2 * 4 * units * rows);
    eachColumn(cells, units, units, (cell, from, direction, column) => {
      const at = (direction * 4 * units + column) * rows;
      for (let row = 0; row < rows; row++) data[at + row] = cell.weight[(firstRow + row) * 4 * units + from];
    });
    return { shape: [2, 4 * units, rows], data };
  };
  const weights = [transposed(0, inputs), transposed(inputs, units), biases(cells, units, units)];
  return { hidden: units, weights, scales: [] };
}

export const RANGE_KEEPERS = 2;
const SATURATING = 30;
/** Seven bits, since CPUs without VNNI overflow on sums of products of eight. */
const LARGEST_WEIGHT = 63;

/**
 * The runtime quantises inputs and states by their range in the whole batch, so a sentence's result
 * would depend on its batch mates. Two more input columns pin the inputs' range, and two more units,
 * whose gates are wide open, hold the states 1 and -1. Those pin the next layer's input too.
 */
export function int8Lstm(cells: Cell[], inputs: number, units: number): LstmConstants {
  const hidden = units + RANGE_KEEPERS;
  const columns = 4 * hidden;
  function quantised(firstRow: number, rows: number, height: number): Constant[] {
    const data = new Int8Array(2 * height * columns);
    const scales = new Float32Array(2 * columns).fill(1);
    eachColumn(cells, units, hidden, ({ weight }, from, direction, column) => {
      const first = firstRow * 4 * units + from;
      let largest = 0;
      for (let row = 0; row < rows; row++) largest = Math.max(largest, Math.abs(weight[first + row * 4 * units]));
      const scale = (scales[direction * columns + column] = largest / LARGEST_WEIGHT || 1);
      for (let row = 0; row < rows; row++) {
        data[(direction * height + row) * columns + column] = Math.round(weight[first + row * 4 * units] / scale);
      }
    });
    return [
      { shape: [2, height, columns], data },
      { shape: [2, columns], data: scales },
      { shape: [2, columns], data: new Int8Array(2 * columns) },
    ];
  }
  const [[ofInput, ...inputScales], [ofState, ...stateScales]] = [
    quantised(0, inputs, inputs),
    quantised(inputs, units, hidden),
  ];
  const bias = biases(cells, units, hidden);
  for (const first of [0, 2 * columns]) {
    for (let gate = 0; gate < 4; gate++) {
      bias.data.set([SATURATING, gate === 3 ? -SATURATING : SATURATING], first + gate * hidden + units);
    }
  }
  return { hidden, weights: [ofInput, ofState, bias], scales: [...inputScales, ...stateScales] };
}

/** First cells that put the two extra units at their limits from the first step. */
export function keeperCells(units: number): Constant {
  const data = new Float32Array(units + RANGE_KEEPERS);
  data.set([SATURATING, -SATURATING], units);
  return { shape: [data.length], data };
}

/** ONNX has a second bias for the recurrent part, which stays zero. */
function biases(cells: Cell[], units: number, hidden: number): Constant & { data: Float32Array } {
  const data = new Float32Array(2 * 8 * hidden);
  eachColumn(cells, units, hidden, ({ bias }, from, direction, column) => {
    data[direction * 8 * hidden + column] = bias[from];
  });
  return { shape: [2, 8 * hidden], data };
}

/** Visits each of our columns `from`, with its place among ONNX's `4 × hidden`. */
function eachColumn(
  cells: Cell[],
  units: number,
  hidden: number,
  visit: (cell: Cell, from: number, direction: number, column: number) => void,
): void {
  cells.forEach((cell, direction) =>
    GATE_ORDER.forEach((ours, gate) => {
      for (let unit = 0; unit < units; unit++) visit(cell, ours * units + unit, direction, gate * hidden + unit);
    }),
  );
}
