import { type ErrorCode, LitmillError, messageOf, type Place } from "../document/errors.js";
import { placeOf } from "../stream/origin.js";
import { documentError } from "../stream/stage.js";
import { type Answer, errorOf, type Fault, faultOf, type Item, pack, type Result, type Setup } from "./messages.js";
import type { RuntimeReport } from "./steps.js";
import { Threads } from "./threads.js";

/** Every later document would fail alike. */
const ENDS_THE_RUN: ErrorCode[] = ["BAD_MODEL", "BAD_LEXICON", "NO_RUNTIME"];
/** How often a task is offered to workers that die before they turn to it. */
const MOST_OFFERS = 3;

/** Annotates batches in worker threads, where a document that fails costs only itself. The caller bounds how many. */
export class WorkerPool {
  readonly #threads: Threads;
  readonly #spares: ArrayBuffer[] = [];

  constructor(setup: Setup, workers: number, timeoutSeconds: number) {
    this.#threads = new Threads(setup, workers, timeoutSeconds);
  }

  /** Loads the models in one worker, so that a bad model or device stops the run before any document. */
  async prepare(): Promise<RuntimeReport> {
    const answer = await this.#ask<RuntimeReport>("prepare", []);
    if ("fault" in answer) throw errorOf(answer.fault);
    return answer.output;
  }

  /** One result for the batch or, if it failed as a whole, one for each item. Rejects if the run cannot go on. */
  async annotate(items: Item[], serialises: boolean): Promise<Result[]> {
    const answer = await this.#ask<Result>("annotate", items, serialises, this.#spares.pop());
    if ("output" in answer) {
      this.#spares.push(answer.output.spare!);
      return [answer.output];
    }
    if (items.length === 1 && answer.fault.code === "TOO_SLOW") return [await this.#failure(items[0], answer.fault)];
    // Even an item that was alone is tried again: what killed its worker may have been left by an earlier one.
    return Promise.all(
      items.map(async (item) => {
        const alone = await this.#ask<Result>("annotate", [item], serialises);
        return "output" in alone ? alone.output : this.#failure(item, alone.fault);
      }),
    );
  }

  close(): Promise<void> {
    return this.#threads.close();
  }

  /** Resolves to a fault only if the items may be to blame. */
  async #ask<Output>(name: string, items: Item[], serialises = false, spare?: ArrayBuffer): Promise<Answer<Output>> {
    for (let offers = 1; ; offers++) {
      const batch = pack(items, serialises, offers === 1 ? spare : undefined);
      const ending = await this.#threads.run<Output>(name, batch, [batch.bytes]);
      if ("output" in ending) return ending;
      const { fault, hasStarted } = ending;
      if (ENDS_THE_RUN.includes(fault.code)) throw errorOf(fault);
      if (hasStarted) return ending;
      try {
        structuredClone(batch.items);
      } catch (error) {
        return { fault: faultOf(documentError(error, {})) };
      }
      if (offers < MOST_OFFERS) continue;
      throw new LitmillError("NO_RUNTIME", `a worker could not start (${messageOf(fault.cause)})`, {
        cause: fault.cause,
      });
    }
  }

  async #failure(item: Item, fault: Fault): Promise<Result> {
    const place = { ...(await this.#placeOf(item)), ...fault.place };
    return { outcomes: [{ ...fault, place }], parsed: "record" in item ? 1 : 0, warnings: [], times: {} };
  }

  async #placeOf(item: Item): Promise<Place> {
    if ("document" in item) return placeOf(item.document);
    // Not here, since parsing it may be what killed the worker.
    const answer = await this.#ask<string | undefined>("identify", [item]);
    return {
      file: item.record.file,
      line: item.record.line,
      documentId: "output" in answer ? answer.output : undefined,
    };
  }
}
