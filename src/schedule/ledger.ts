import { type FileHandle, open } from "node:fs/promises";
import { LitmillError } from "../document/errors.js";
import { IdSet } from "../sources/services/id-set.js";

/** The keys of all that was delivered, one a line. Only so many bytes count as the state has committed. */
export class Ledger {
  /** As they were when the run began. */
  readonly keys = new IdSet();
  readonly #handle: FileHandle;

  private constructor(handle: FileHandle) {
    this.#handle = handle;
  }

  static async open(file: string, committedBytes: number): Promise<Ledger> {
    const handle = await open(file, "a+");
    try {
      if ((await handle.stat()).size < committedBytes) {
        throw new LitmillError("BAD_STATE", "the file is cut short; restore it, or start anew with an empty folder", {
          file,
        });
      }
      await handle.truncate(committedBytes);
      const ledger = new Ledger(handle);
      for await (const key of handle.readLines({ start: 0, autoClose: false })) ledger.keys.add(key);
      return ledger;
    } catch (error) {
      await handle.close();
      throw error;
    }
  }

  async append(keys: string[]): Promise<void> {
    if (keys.length > 0) await this.#handle.appendFile(`${keys.join("\n")}\n`);
  }

  /** Resolves to the length, which is now durable. */
  async sync(): Promise<number> {
    await this.#handle.sync();
    return (await this.#handle.stat()).size;
  }

  close(): Promise<void> {
    return this.#handle.close();
  }
}
