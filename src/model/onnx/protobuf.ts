import protobuf, { type Writer } from "protobufjs/minimal.js";

export type OnnxArray = Float32Array | Int8Array | Int32Array | BigInt64Array;
export type Attribute = { int: number } | { float: number } | { text: string } | { ints: number[] };

export interface OnnxNode {
  op: string;
  inputs: string[];
  outputs: string[];
  attributes: Record<string, Attribute>;
}

/** A graph's input or output: a float matrix of this width, or a list of indices if it has none. */
export interface OnnxPort {
  name: string;
  width?: number;
}

export interface OnnxGraph {
  nodes: OnnxNode[];
  constants: Map<string, { shape: number[]; data: OnnxArray }>;
  inputs: Map<string, OnnxPort>;
  outputs: OnnxPort[];
}

export const DATA_TYPE = { Float32Array: 1, Int8Array: 3, Int32Array: 6, BigInt64Array: 7 };
/** The runtime's own operators are named with this domain in front. */
export const EXTENSIONS = "com.microsoft";
const IR_VERSION = 8;
const OPSET = 17;

/** Writes a message's fields by their numbers in onnx.proto. */
class Message {
  constructor(readonly writer: Writer) {}

  int(field: number, value: number): this {
    this.writer.uint32(field << 3).int64(value);
    return this;
  }

  float(field: number, value: number): this {
    this.writer.uint32((field << 3) | 5).float(value);
    return this;
  }

  bytes(field: number, value: string | ArrayBufferView): this {
    const bytes =
      typeof value === "string" ? Buffer.from(value) : Buffer.from(value.buffer, value.byteOffset, value.byteLength);
    this.writer.uint32((field << 3) | 2).bytes(bytes);
    return this;
  }

  nested(field: number, write: () => void): this {
    this.writer.uint32((field << 3) | 2).fork();
    write();
    this.writer.ldelim();
    return this;
  }
}

/** Serialises a graph as an ONNX `ModelProto`. */
export function encodeModel({ nodes, constants, inputs, outputs }: OnnxGraph): Uint8Array {
  const out = new Message(protobuf.Writer.create());
  out.int(1, IR_VERSION).nested(8, () => out.bytes(1, "").int(2, OPSET));
  out.nested(8, () => out.bytes(1, EXTENSIONS).int(2, 1));
  out.nested(7, () => {
    out.bytes(2, "litmill");
    for (const node of nodes) out.nested(1, () => writeNode(out, node));
    for (const [name, { shape, data }] of constants) out.nested(5, () => writeTensor(out, name, shape, data));
    for (const port of inputs.values()) out.nested(11, () => writePort(out, port));
    for (const port of outputs) out.nested(12, () => writePort(out, port));
  });
  return out.writer.finish();
}

function writeNode(out: Message, { op, inputs, outputs, attributes }: OnnxNode): void {
  for (const input of inputs) out.bytes(1, input);
  const dot = op.lastIndexOf(".");
  for (const output of outputs) out.bytes(2, output);
  out.bytes(3, outputs[0]).bytes(4, op.slice(dot + 1));
  if (dot > 0) out.bytes(7, op.slice(0, dot));
  for (const [name, value] of Object.entries(attributes)) {
    out.nested(5, () => {
      out.bytes(1, name);
      if ("float" in value) out.float(2, value.float).int(20, 1);
      else if ("int" in value) out.int(3, value.int).int(20, 2);
      else if ("text" in value) out.bytes(4, value.text).int(20, 3);
      else value.ints.reduce((message, int) => message.int(8, int), out).int(20, 7);
    });
  }
}

function writeTensor(out: Message, name: string, shape: number[], data: OnnxArray): void {
  for (const size of shape) out.int(1, size);
  out.int(2, DATA_TYPE[data[Symbol.toStringTag]]).bytes(8, name).bytes(9, data);
}

function writePort(out: Message, { name, width }: OnnxPort): void {
  const writeShape = (): void => {
    out.nested(1, () => out.bytes(2, `${name}Rows`));
    if (width !== undefined) out.nested(1, () => out.int(1, width));
  };
  const type = width === undefined ? DATA_TYPE.Int32Array : DATA_TYPE.Float32Array;
  out.bytes(1, name).nested(2, () => out.nested(1, () => out.int(1, type).nested(2, writeShape)));
}
