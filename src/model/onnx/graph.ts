import {
  LAYER_NORM_EPSILON,
  type LstmCell,
  MASKED,
  type Ops,
  type Parameter,
  type Program,
  type Sequences,
} from "../network/ops.js";
import { GraphWriter } from "./graph-writer.js";
import { bilstmNodes, type Value, withSpareRows } from "./lstm.js";
import { poolApart, poolOverlapping } from "./pooling.js";
import type { Precision } from "./precision.js";
import type { OnnxGraph } from "./protobuf.js";
import { stepwiseLstmNodes } from "./stepwise-lstm.js";

type WeightSource = (parameter: Parameter) => Float32Array;

export type LstmForm = Precision | "stepwise";

export function buildGraph(program: Program, weightOf: WeightSource, lstms: LstmForm): OnnxGraph {
  const builder = new GraphBuilder(weightOf, lstms);
  for (const [name, value] of Object.entries(program(builder))) {
    builder.graph.nodes.push({ op: "Identity", inputs: [value.name], outputs: [name], attributes: {} });
    builder.graph.outputs.push({ name, width: value.width });
  }
  return builder.pruned();
}

/** The operations as nodes of an ONNX graph. A list of indices is known by its name alone. */
class GraphBuilder extends GraphWriter implements Ops<Value, string> {
  constructor(
    private readonly weightOf: WeightSource,
    private readonly lstms: LstmForm,
  ) {
    super();
  }

  floats(name: string, width: number): Value {
    this.graph.inputs.set(name, { name, width });
    return { name, width };
  }

  indices(name: string): string {
    this.graph.inputs.set(name, { name });
    return name;
  }

  embed(table: Parameter, rows: string): Value {
    return { name: this.node("Gather", [this.#parameter(table), rows]), width: table.shape[1] };
  }

  gather({ name, width }: Value, rows: string): Value {
    return { name: this.node("Gather", [name, rows]), width };
  }

  gatherOrZero({ name, width }: Value, rows: string): Value {
    // ONNX counts a negative index from the end.
    return this.gather({ name: this.stack(name, this.zeroRow(width)), width }, rows);
  }

  linear(x: Value, weight: Parameter, bias?: Parameter): Value {
    const width = weight.shape[1];
    const biases = bias ? [this.#parameter(bias)] : [];
    if (!x.states) return { name: this.node("Gemm", [x.name, this.#parameter(weight), ...biases]), width };
    const inputs = 2 * x.states.hidden;
    const spread = this.constant([inputs, width], withSpareRows(this.weightOf(weight), width, 2, x.width, inputs));
    return { name: this.node("Gemm", [x.states.rows, spread, ...biases]), width };
  }

  add(...terms: Value[]): Value {
    return terms.reduce((sum, term) => ({ name: this.node("Add", [sum.name, term.name]), width: sum.width }));
  }

  multiply(a: Value, b: Value): Value {
    return { name: this.node("Mul", [a.name, b.name]), width: a.width };
  }

  concat(...parts: Value[]): Value {
    const names = parts.map(({ name }) => name);
    const width = parts.reduce((sum, part) => sum + part.width, 0);
    return { name: this.node("Concat", names, { axis: { int: 1 } }), width };
  }

  relu({ name, width }: Value): Value {
    return { name: this.node("Relu", [name]), width };
  }

  sigmoid({ name, width }: Value): Value {
    return { name: this.node("Sigmoid", [name]), width };
  }

  layerNorm({ name, width }: Value, gain: Parameter, bias: Parameter): Value {
    const inputs = [name, this.#parameter(gain), this.#parameter(bias)];
    return { name: this.node("LayerNormalization", inputs, { epsilon: { float: LAYER_NORM_EPSILON } }), width };
  }

  dropout(x: Value): Value {
    return x;
  }

  bilstm(x: Value, sequences: Sequences<string>, forward: LstmCell, backward: LstmCell): Value {
    const cells = [forward, backward].map((cell) => ({
      weight: this.weightOf(cell.weight),
      bias: this.weightOf(cell.bias),
    }));
    if (this.lstms === "stepwise") return stepwiseLstmNodes(this, x, sequences.lengths, cells);
    return bilstmNodes(this, x, sequences, cells, this.lstms === "int8");
  }

  attention(query: Value, key: Value, value: Value, sequences: Sequences<string>, heads: number): Value {
    const { lengths, padded, unpadded } = sequences;
    const { width } = query;
    const transpose = (name: string, ints: number[]): string => this.node("Transpose", [name], { perm: { ints } });
    const gridShape = this.stack(this.sizes(-1), this.node("Shape", [lengths]), this.sizes(heads, width / heads));
    const grid = (x: Value): string => this.node("Reshape", [this.gather(x, padded).name, gridShape]);

    const scores = this.node("MatMul", [transpose(grid(query), [1, 2, 0, 3]), transpose(grid(key), [1, 2, 3, 0])]);
    const [zero, one] = [0, 1].map((number) => this.constant([], Int32Array.of(number)));
    const steps = this.node("Range", [zero, this.node("ReduceMax", [lengths], { keepdims: { int: 0 } }), one]);
    const present = this.node("Less", [steps, this.node("Reshape", [lengths, this.sizes(-1, 1, 1, 1)])]);
    const scaled = this.node("Mul", [scores, this.scalar(1 / Math.sqrt(width))]);
    const weights = this.node("Softmax", [
      this.node("Add", [scaled, this.node("Where", [present, this.scalar(0), this.scalar(MASKED)])]),
    ]);
    const mixed = transpose(this.node("MatMul", [weights, transpose(grid(value), [1, 2, 0, 3])]), [2, 0, 1, 3]);
    return this.gather({ name: this.node("Reshape", [mixed, this.sizes(-1, width)]), width }, unpadded);
  }

  maxPool(x: Value, starts: string, ends: string, longest?: number): Value {
    return longest === undefined ? poolApart(this, x, starts, ends) : poolOverlapping(this, x, starts, ends, longest);
  }

  #parameter(parameter: Parameter): string {
    return this.constant(parameter.shape, this.weightOf(parameter), parameter.name);
  }
}
