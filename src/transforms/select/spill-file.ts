import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LitmillError } from "../../document/errors.js";
import { systemReason } from "../../stream/system-reason.js";

const BUFFER_BYTES = 1024 * 1024;
const HEADER_BYTES = 4;

/**
 * A list of JSON values that moves to disk once it outgrows its buffer. The file is unlinked as soon as it is
 * open, so not even a killed run leaves it behind. Calls are synchronous, so none is under way when it is closed.
 */
export class SpillFile<T> {
  #buffer?: Buffer;
  #buffered = 0;
  #written = 0;
  #descriptor?: number;

  /** The offset of the next value. */
  get size(): number {
    return this.#written + this.#buffered;
  }

  /** Returns the offset at which the value can be read. */
  append(value: T): number {
    const offset = this.size;
    const json = JSON.stringify(value);
    const size = HEADER_BYTES + Buffer.byteLength(json);
    this.#buffer ??= Buffer.allocUnsafe(BUFFER_BYTES);
    if (this.#buffered + size > BUFFER_BYTES) {
      this.#write(this.#buffer.subarray(0, this.#buffered));
      this.#buffered = 0;
    }
    const target = size > BUFFER_BYTES ? Buffer.allocUnsafe(size) : this.#buffer;
    target.write(json, target.writeUInt32LE(size, this.#buffered));
    if (target === this.#buffer) this.#buffered += size;
    else this.#write(target);
    return offset;
  }

  read(offset: number): T {
    return this.#entry(offset).value;
  }

  *values(start = 0, end = this.size): Generator<T> {
    for (let offset = start; offset < end;) {
      const { value, size } = this.#entry(offset);
      offset += size;
      yield value;
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = this.#buffer = undefined;
  }

  #entry(offset: number): { value: T; size: number } {
    const size = this.#bytes(offset, HEADER_BYTES).readUInt32LE();
    return { value: JSON.parse(this.#bytes(offset, size).toString("utf8", HEADER_BYTES)) as T, size };
  }

  #bytes(offset: number, length: number): Buffer {
    const inBuffer = offset - this.#written;
    if (inBuffer >= 0) return this.#buffer!.subarray(inBuffer, inBuffer + length);
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.#descriptor!, bytes, 0, length, offset));
  }

  #write(bytes: Buffer): void {
    try {
      if (this.#descriptor === undefined) {
        const path = join(tmpdir(), `litmill-${randomUUID()}`);
        this.#descriptor = openSync(path, "ax+", 0o600);
        rmSync(path);
      }
      writeFileSync(this.#descriptor, bytes);
      this.#written += bytes.length;
    } catch (cause) {
      const reason = `cannot keep documents here for sorting: ${systemReason(cause)}; set TMPDIR to another folder`;
      throw new LitmillError("WRITE_FAILED", reason, { file: tmpdir(), cause });
    }
  }
}
