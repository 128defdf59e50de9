import type * as Onnx from "onnxruntime-web";
import type { Program, Weights } from "../network/ops.js";
import { buildGraph, type LstmForm } from "./graph.js";
import { DATA_TYPE, encodeModel, type OnnxGraph, type OnnxPort } from "./protobuf.js";

export type OnnxRuntime = typeof Onnx;
export type Tensor = Onnx.Tensor;
export type SessionOptions = Onnx.InferenceSession.SessionOptions;

/** A program with its weights, as plain data. */
export interface Compiled {
  bytes: Uint8Array;
  inputs: OnnxPort[];
  outputs: OnnxPort[];
  /** The nodes that only compute indices. */
  indexNodes: string[];
  hasLstm: boolean;
}

export interface Session {
  /** An input may also be an earlier output. */
  run(feed: Record<string, Float32Array | Int32Array | Tensor>): Promise<Record<string, Tensor>>;
  release(): Promise<void>;
}

export function compile(program: Program, weights: Weights, lstms: LstmForm): Compiled {
  const graph = buildGraph(program, (parameter) => weights.get(parameter.name)!, lstms);
  const { inputs, outputs, nodes } = graph;
  const hasLstm = nodes.some(({ op }) => op === "LSTM");
  return { bytes: encodeModel(graph), inputs: [...inputs.values()], outputs, indexNodes: indexNodesOf(graph), hasLstm };
}

function indexNodesOf({ inputs, constants, nodes }: OnnxGraph): string[] {
  const indices = new Set<string>();
  for (const { name, width } of inputs.values()) if (width === undefined) indices.add(name);
  for (const [name, { data }] of constants) if (!(data instanceof Float32Array)) indices.add(name);
  return nodes.flatMap(({ op, inputs, outputs, attributes: { to } }) => {
    const isIndexNode = inputs.every((name) => indices.has(name));
    const givesFloats = to && "int" in to && to.int === DATA_TYPE.Float32Array;
    if ((isIndexNode && !givesFloats) || op === "Shape") for (const output of outputs) indices.add(output);
    return isIndexNode ? outputs[0] : [];
  });
}

export async function openSession(
  onnx: OnnxRuntime,
  { bytes, inputs }: Compiled,
  options: SessionOptions,
): Promise<Session> {
  const session = await onnx.InferenceSession.create(bytes, {
    // Workers use the cores better than threads inside one small network do.
    intraOpNumThreads: 1,
    interOpNumThreads: 1,
    // No two batches have the same shape, so remembered layouts would only pile up.
    enableMemPattern: false,
    // Each session's arena would keep the memory of the largest batch that it ever ran.
    enableCpuMemArena: false,
    // Whatever fails is thrown as well.
    logSeverityLevel: 4,
    ...options,
  });
  return {
    run(feed) {
      const tensors: Record<string, Tensor> = {};
      for (const { name, width } of inputs) {
        const data = feed[name];
        tensors[name] = ArrayBuffer.isView(data)
          ? new onnx.Tensor(data, width === undefined ? [data.length] : [data.length / width, width])
          : data;
      }
      return session.run(tensors);
    },
    release: () => session.release(),
  };
}

export function valuesOf(outputs: Record<string, Tensor>): Record<string, Float32Array> {
  return Object.fromEntries(Object.entries(outputs).map(([name, { data }]) => [name, data as Float32Array]));
}
