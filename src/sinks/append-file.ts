import { type FileHandle, mkdir, open, realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { Writable } from "node:stream";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { syncPath } from "../stored-files.js";
import { writeError } from "./output-file.js";

/** Past this, text goes to the file though no commit has come. */
const MAX_HELD_BYTES = 32 * 2 ** 20;
const LINE_FEED = Buffer.from("\n");

/** Bytes that may have been added to a file. */
export interface Appending {
  path: string;
  inode: string;
  from: number;
  to: number;
}

/** Cuts the bytes off again. It leaves the file alone, and says so, if it has been moved or others have added to it. */
export async function undoAppending({ path, inode, from, to }: Appending): Promise<boolean> {
  const handle = await open(path, "r+").catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : Promise.reject(writeError(error, path)),
  );
  if (!handle) return false;
  try {
    const { ino, size } = await handle.stat({ bigint: true });
    if (String(ino) !== inode || size < from || size > to) return false;
    await handle.truncate(from);
    await handle.sync();
    return true;
  } finally {
    await handle.close();
  }
}

async function endsInsideLine(handle: FileHandle, size: number): Promise<boolean> {
  return size > 0 && !(await handle.read({ buffer: Buffer.alloc(1), position: size - 1 })).buffer.equals(LINE_FEED);
}

/**
 * Adds lines to a file in blocks, each announced before it is written. Lines wait in memory for `sync`, so the
 * file is whole at nearly every moment. A `.gz` file gets a gzip member for each block.
 */
export class AppendFile {
  readonly stream: Writable;
  readonly #path: string;
  readonly #announce: (appending: Appending) => Promise<void>;
  #held: Buffer[] = [];
  #heldBytes = 0;
  /** What has been written since the last `sync`. */
  #unsynced?: Appending;
  #flushing = Promise.resolve();

  constructor(path: string, announce: (appending: Appending) => Promise<void>) {
    this.#path = path;
    this.#announce = announce;
    this.stream = new Writable({
      write: (chunk: Buffer, _encoding, done) => {
        this.#held.push(chunk);
        if ((this.#heldBytes += chunk.length) < MAX_HELD_BYTES) done();
        else this.#flushing = this.#flush().then(() => done(), done);
      },
    });
  }

  /** Makes all lines so far durable, and the file exist. They are not taken back after this. */
  async sync(): Promise<void> {
    await this.#flush();
    this.#unsynced = undefined;
  }

  /** Takes back what no `sync` has followed, such as half a block on a full disk. */
  async abandon(): Promise<void> {
    await this.#flushing;
    if (this.#unsynced) await undoAppending(this.#unsynced);
  }

  async #flush(): Promise<void> {
    const text = Buffer.concat(this.#held.splice(0));
    this.#heldBytes = 0;
    try {
      await mkdir(dirname(this.#path), { recursive: true });
      const handle = await open(this.#path, "a+");
      await this.#append(handle, text).finally(() => handle.close());
    } catch (error) {
      throw writeError(error, this.#path);
    }
  }

  async #append(handle: FileHandle, text: Buffer): Promise<void> {
    const stats = await handle.stat({ bigint: true });
    const [inode, size] = [String(stats.ino), Number(stats.size)];
    const isGzip = /\.gz$/i.test(this.#path);
    // An empty file is no gzip file, but an empty member makes it one.
    if (text.length === 0 && !(isGzip && size === 0)) return;
    let block = isGzip ? await promisify(gzip)(text) : text;
    if (!isGzip && (await endsInsideLine(handle, size))) block = Buffer.concat([LINE_FEED, block]);

    const path = await realpath(this.#path);
    const from = this.#unsynced?.inode === inode ? this.#unsynced.from : size;
    this.#unsynced = { path, inode, from, to: size + block.length };
    await this.#announce(this.#unsynced);
    await handle.appendFile(block);
    await handle.sync();
    if (size === 0) await syncPath(dirname(path));
  }
}
