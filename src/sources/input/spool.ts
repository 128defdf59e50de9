import { randomUUID } from "node:crypto";
import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CHUNK_BYTES = 64 * 1024;

/** Keeps bytes on disk for later. The file is unlinked at once, so not even a killed run leaves it behind. */
export class Spool {
  #handle?: FileHandle;
  #size = 0;

  /** Resolves to a function that reads the bytes back. */
  async keep(bytes: AsyncIterable<Buffer>): Promise<() => AsyncGenerator<Buffer>> {
    if (!this.#handle) {
      const path = join(tmpdir(), `litmill-${randomUUID()}`);
      this.#handle = await open(path, "ax+", 0o600);
      await rm(path);
    }
    const handle = this.#handle;
    const start = this.#size;
    for await (const chunk of bytes) {
      await handle.appendFile(chunk);
      this.#size += chunk.length;
    }
    const end = this.#size;
    return async function* () {
      for (let position = start; position < end; position += CHUNK_BYTES) {
        const buffer = Buffer.alloc(Math.min(CHUNK_BYTES, end - position));
        yield (await handle.read({ buffer, position })).buffer;
      }
    };
  }

  async close(): Promise<void> {
    await this.#handle?.close();
  }
}
