import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { packagePath } from "../package-root.js";
import { documentError } from "../stream/stage.js";
import type { RuntimeReport, Work } from "./steps.js";
import type { Readiness, Result } from "./worker.js";

/** Annotates batches in worker threads. The caller bounds how many are in flight. */
export class WorkerPool {
  readonly #piscina: Piscina;
  #closed = false;

  constructor(
    work: Work,
    workers: number,
    private readonly warn: (message: string) => void,
  ) {
    this.#piscina = new Piscina({
      filename: pathToFileURL(packagePath("dist", "src", "workers", "worker.js")).href,
      workerData: work,
      // Further workers start only when there is work for them, so one article costs one worker.
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: Infinity,
      // Waiting synchronously would stop the event loop, on which the runtime's clean-up depends.
      atomics: "disabled",
      recordTiming: false,
      // With a limit of 2 GiB or more, V8 lets a heap grow fourfold before it collects.
      resourceLimits: { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 2000 },
    });
    // A worker that dies fails its own task, and is replaced; there is nothing more to do about it.
    this.#piscina.on("error", () => {});
  }

  /** Loads the models in one worker, so that a bad model or device stops the run before any document. */
  async prepare(): Promise<RuntimeReport> {
    const readiness = (await this.#piscina.run(undefined, { name: "prepare" })) as Readiness;
    if (!("error" in readiness)) return readiness;
    throw new LitmillError(readiness.error.code, readiness.error.reason, readiness.error.place);
  }

  /** Each document annotated, or why it could not be. Deletions stay as they are. */
  async annotate(batch: Document[]): Promise<(Document | LitmillError)[]> {
    const live = batch.filter(({ deleted }) => !deleted);
    if (live.length === 0) return batch;
    try {
      const { documents, warnings } = (await this.#piscina.run(live, { name: "annotate" })) as Result;
      for (const message of warnings) this.warn(message);
      const annotated = documents.reverse();
      return batch.map((document) => (document.deleted ? document : annotated.pop()!));
    } catch (error) {
      if (this.#closed) return [];
      if (batch.length === 1) return [documentError(error, batch[0].id)];
      // One by one, so that only the document at fault is lost.
      const results = [];
      for (const document of batch) results.push(...(await this.annotate([document])));
      return results;
    }
  }

  /** Drops the waiting batches but lets running ones end: a worker stopped inside the runtime aborts the process. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#piscina.close({ force: true });
  }
}
