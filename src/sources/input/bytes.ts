import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

/** Every chunk costs the main thread a trip through all the streams, so a long input comes in large ones. */
const [SMALL_CHUNK_BYTES, LARGE_CHUNK_BYTES] = [2 ** 16, 2 ** 22];

export interface Peeked {
  head: Buffer;
  /** Everything, the head included. */
  bytes: AsyncIterable<Buffer>;
  /** Releases the source, whether or not `bytes` was read. */
  close: () => Promise<unknown>;
}

/** Reads until `enough` holds or the bytes end. It asks after every chunk, so a slow pipe is not kept waiting. */
export async function peek(
  source: AsyncIterable<Buffer>,
  enough: (head: Buffer) => boolean | Promise<boolean>,
): Promise<Peeked> {
  const iterator = source[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    head = head.length === 0 ? next.value : Buffer.concat([head, next.value]);
    if (await enough(head)) break;
  }
  const close = async (): Promise<unknown> => iterator.return?.();
  async function* bytes(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await close();
    }
  }
  return { head, bytes: bytes(), close };
}

/** The bytes as they are or, if they begin as gzip does, decompressed. */
export async function* decompress(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const { head, bytes } = await peek(source, ({ length }) => length >= 2);
  if (head[0] !== 0x1f || head[1] !== 0x8b) return void (yield* bytes);
  const gunzip = createGunzip({ chunkSize: head.length < SMALL_CHUNK_BYTES ? SMALL_CHUNK_BYTES : LARGE_CHUNK_BYTES });
  // A fault on either side surfaces where the output is read.
  pipeline(Readable.from(bytes, { objectMode: false }), gunzip, () => {});
  try {
    yield* gunzip;
  } catch (error) {
    // Iteration drops what a failed stream still holds, though it came before the fault.
    const rest = gunzip.read() as Buffer | null;
    if (rest) yield rest;
    throw error;
  }
}
