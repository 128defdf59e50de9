export type StoredArray = Float32Array | Int8Array | Uint8Array;

export interface StoredTensor {
  shape: number[];
  data: StoredArray;
  /** Stores 32-bit floats as bfloat16, their upper halves, rounded. */
  halved?: boolean;
}

export interface Safetensors {
  tensors: Map<string, StoredTensor>;
  metadata: Record<string, string>;
}

interface HeaderEntry {
  dtype: keyof typeof ARRAYS;
  shape: number[];
  data_offsets: [number, number];
}

const ARRAYS = { F32: Float32Array, BF16: Uint16Array, I8: Int8Array, U8: Uint8Array };
const LENGTH_BYTES = 8;

export function encodeSafetensors({ tensors, metadata }: Safetensors): Buffer {
  const header: Record<string, unknown> = { __metadata__: metadata };
  const blocks: Uint8Array[] = [];
  let offset = 0;
  for (const [name, { shape, data: exact, halved }] of tensors) {
    const data = halved ? upperHalves(exact as Float32Array) : exact;
    const dtype = Object.entries(ARRAYS).find(([, array]) => data instanceof array)![0];
    header[name] = { dtype, shape, data_offsets: [offset, (offset += data.byteLength)] };
    blocks.push(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  }
  const json = Buffer.from(JSON.stringify(header));
  const padding = Buffer.alloc(-json.length & 7, " ");
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeBigUInt64LE(BigInt(json.length + padding.length));
  return Buffer.concat([length, json, padding, ...blocks]);
}

/** Throws a plain error that says how the file is damaged. */
export function decodeSafetensors(bytes: Buffer): Safetensors {
  const dataStart = LENGTH_BYTES + (bytes.length < LENGTH_BYTES ? 0 : Number(bytes.readBigUInt64LE()));
  if (dataStart > bytes.length) throw new Error("it ends inside its header");
  const header = JSON.parse(bytes.toString("utf8", LENGTH_BYTES, dataStart)) as Record<string, unknown> | null;
  const { __metadata__: metadata, ...entries } = header ?? {};
  const tensors = new Map<string, StoredTensor>();
  let reached = dataStart;
  for (const [name, { dtype, shape, data_offsets: range }] of inFileOrder(entries)) {
    const [start, end] = range.map((offset) => dataStart + offset);
    const size = shape.reduce((product, length) => product * length, ARRAYS[dtype].BYTES_PER_ELEMENT);
    if (start !== reached || end - start !== size) throw new Error(`the place of "${name}" does not fit its shape`);
    if ((reached = end) > bytes.length) throw new Error(`it ends inside "${name}"`);
    // Copied, which aligns it.
    const data = new ARRAYS[dtype](new Uint8Array(bytes.subarray(start, end)).buffer);
    tensors.set(name, { shape, data: data instanceof Uint16Array ? widened(data) : data });
  }
  if (reached < bytes.length) throw new Error("it goes on after its last tensor");
  return { tensors, metadata: (metadata ?? {}) as Record<string, string> };
}

function inFileOrder(entries: Record<string, unknown>): [string, HeaderEntry][] {
  const areCounts = (list: unknown): list is number[] =>
    Array.isArray(list) && list.every((count) => Number.isSafeInteger(count) && count >= 0);
  const listed = Object.entries(entries as Record<string, HeaderEntry>);
  for (const [name, entry] of listed) {
    const isValid =
      Object.hasOwn(ARRAYS, entry?.dtype) &&
      areCounts(entry.shape) &&
      areCounts(entry.data_offsets) &&
      entry.data_offsets.length === 2;
    if (!isValid) throw new Error(`"${name}" lacks a known type, a shape or a place`);
  }
  return listed.sort(([, { data_offsets: a }], [, { data_offsets: b }]) => a[0] - b[0] || a[1] - b[1]);
}

function upperHalves(floats: Float32Array): Uint16Array {
  const bits = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
  return new Uint16Array(bits.map((value) => (value + 0x8000) >>> 16));
}

function widened(halves: Uint16Array): Float32Array {
  const bits = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) bits[at] = halves[at] << 16;
  return new Float32Array(bits.buffer);
}
