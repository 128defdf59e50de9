export type StoredArray = Float32Array | Int8Array | Uint8Array;

export interface StoredTensor {
  shape: number[];
  data: StoredArray;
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

const ARRAYS = { F32: Float32Array, I8: Int8Array, U8: Uint8Array };
const LENGTH_BYTES = 8;

export function encodeSafetensors({ tensors, metadata }: Safetensors): Buffer {
  const header: Record<string, unknown> = { __metadata__: metadata };
  const blocks: Uint8Array[] = [];
  let offset = 0;
  for (const [name, { shape, data }] of tensors) {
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

export function decodeSafetensors(bytes: Buffer): Safetensors {
  const dataStart = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
  const { __metadata__: metadata = {}, ...entries } = JSON.parse(
    bytes.toString("utf8", LENGTH_BYTES, dataStart),
  ) as Record<string, unknown>;
  const tensors = new Map<string, StoredTensor>();
  for (const [name, { dtype, shape, data_offsets: range }] of Object.entries(entries as Record<string, HeaderEntry>)) {
    if (dataStart + range[1] > bytes.length) throw new Error(`it ends inside "${name}"`);
    // Copied, which aligns it.
    const block = new Uint8Array(bytes.subarray(dataStart + range[0], dataStart + range[1]));
    tensors.set(name, { shape, data: new ARRAYS[dtype](block.buffer) });
  }
  return { tensors, metadata: metadata as Record<string, string> };
}
