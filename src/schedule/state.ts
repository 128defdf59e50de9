import { mkdir, realpath, stat } from "node:fs/promises";
import { join, relative } from "node:path";
import { LitmillError } from "../document/errors.js";
import { type Appending, undoAppending } from "../sinks/append-file.js";
import { removePartialFiles, writeError } from "../sinks/output-file.js";
import type { Delivered, FilePosition } from "../sources/services/delivery.js";
import type { Settings } from "../sources/services/options.js";
import { readVersioned, replaceJson, sha256 } from "../stored-files.js";
import { Ledger } from "./ledger.js";
import { type Lock, lockFolder } from "./lock.js";

const STATE_FORMAT = 1;
const STATE_FILE = "state.json";
const LEDGER_FILE = "delivered.txt";

/** Replacing this file is the one step that commits anything. */
interface Stored {
  format: number;
  /** As the options that chose it. */
  source: string;
  /** A digest, only to tell that the query has changed. */
  query: string;
  deliveredBytes: number;
  position?: FilePosition;
  /** Output that is not committed. Its path is relative to the state folder, so that the two can move together. */
  appending?: Appending;
}

function describe({ source, fullText, query }: Settings): Pick<Stored, "source" | "query"> {
  return {
    source: `--source ${source}${source === "pubmed" && fullText ? " --full-text" : ""}`,
    query: sha256(query),
  };
}

async function readStored(folder: string, settings: Settings): Promise<Stored> {
  const file = join(folder, STATE_FILE);
  const now = describe(settings);
  const stored = await readVersioned<Stored>(file, STATE_FORMAT);
  if (!stored) {
    if ((await stat(join(folder, LEDGER_FILE)).catch(() => undefined))?.size) {
      throw new LitmillError("BAD_STATE", "the file is missing; restore it, or start anew with an empty folder", {
        file,
      });
    }
    return { format: STATE_FORMAT, ...now, deliveredBytes: 0 };
  }
  if (!(Number.isSafeInteger(stored.deliveredBytes) && stored.deliveredBytes >= 0)) {
    throw new LitmillError("BAD_STATE", "the file is damaged; restore it, or start anew with an empty folder", {
      file,
    });
  }
  if (stored.deliveredBytes > 0 || stored.position) {
    if (stored.source !== now.source) {
      const reason = `this state belongs to ${stored.source}; give ${now.source} a folder of its own`;
      throw new LitmillError("BAD_STATE", reason, { file: folder });
    }
    if (stored.query !== now.query) {
      settings.onWarning(`${folder}: the query has changed; what the earlier one delivered is not delivered again`);
    }
  }
  return { ...stored, ...now };
}

/** What the runs on one folder have delivered. It is locked from `open` to `close`. */
export class State {
  readonly delivered: Delivered;
  /** The run before this one was killed. */
  readonly isResumed: boolean;
  readonly #folder: string;
  readonly #lock: Lock;
  readonly #ledger: Ledger;
  #stored: Stored;
  #position?: FilePosition;

  private constructor(folder: string, lock: Lock, stored: Stored, ledger: Ledger) {
    this.#folder = folder;
    this.#lock = lock;
    this.#stored = stored;
    this.#ledger = ledger;
    this.#position = stored.position;
    this.delivered = { keys: ledger.keys, position: stored.position };
    this.isResumed = lock.wasAbandoned;
  }

  static async open(folder: string, settings: Settings): Promise<State> {
    let lock: Lock | undefined;
    try {
      await mkdir(folder, { recursive: true });
      lock = await lockFolder(folder);
      const { appending, ...stored } = await readStored(folder, settings);
      const real = await realpath(folder);
      if (appending && !(await undoAppending({ ...appending, path: join(real, appending.path) }))) {
        settings.onWarning(
          `${join(real, appending.path)} has changed since a run was killed; its last records may come again`,
        );
      }
      if (lock.wasAbandoned) await removePartialFiles(folder);
      await replaceJson(join(folder, STATE_FILE), stored);
      return new State(real, lock, stored, await Ledger.open(join(folder, LEDGER_FILE), stored.deliveredBytes));
    } catch (error) {
      await lock?.release();
      throw writeError(error, folder);
    }
  }

  /** To be awaited before the bytes are written, so that the next run can take them back. */
  async announce(appending: Appending): Promise<void> {
    await this.#store({ ...this.#stored, appending: { ...appending, path: relative(this.#folder, appending.path) } });
  }

  /** Notes deliveries, which count from the next commit. */
  async note(keys: string[], position = this.#position): Promise<void> {
    this.#position = position;
    await this.#ledger.append(keys).catch((error) => this.#fail(error));
  }

  /** The output must be durable first. */
  async commit(): Promise<void> {
    const deliveredBytes = await this.#ledger.sync().catch((error) => this.#fail(error));
    await this.#store({ ...this.#stored, deliveredBytes, position: this.#position, appending: undefined });
  }

  async close(): Promise<void> {
    await this.#ledger.close().finally(() => this.#lock.release());
  }

  async #store(stored: Stored): Promise<void> {
    await replaceJson(join(this.#folder, STATE_FILE), stored);
    this.#stored = stored;
  }

  #fail(error: unknown): never {
    throw writeError(error, join(this.#folder, LEDGER_FILE));
  }
}
