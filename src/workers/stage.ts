import { availableParallelism } from "node:os";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { type BatchProcessor, OrderedBatches } from "../stream/ordered-batches.js";
import type { DocumentTransform, StageOptions } from "../stream/stage.js";
import type { Times } from "../model/stopwatch.js";
import { type SectionOptions, sectionSkipper } from "../text/sections.js";
import { type Survey, surveyOf } from "./survey.js";
import { WorkerPool } from "./pool.js";
import type { RuntimeReport, Work } from "./steps.js";

export interface WorkerOptions extends StageOptions {
  /** The most worker threads. Default: one for each core. */
  workers?: number;
  /** The seconds that a worker may spend on one document, which then fails as `TOO_SLOW`. Default: 600. */
  documentTimeout?: number;
  /** Told each warning once. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

type Warn = (message: string) => void;

export interface Job {
  plan(warn: Warn): Promise<Work> | Work;
  /** Told when the first worker is ready. */
  onReady?(report: RuntimeReport & { workers: number }): void;
  /** The sections to work on. The others are added to each document's `skipped` before the first step. */
  sections?: SectionOptions;
  /** Told what each batch held, in input order. */
  onInput?(survey: Survey, warn: Warn): void;
  /** Told once, after the last batch, of the seconds that all workers spent in each stage. */
  onTimes?(times: Times): void;
  admit?(document: Document, warn: Warn): Document;
  onEnd?(warn: Warn): void;
  /** How many times the usual size a full batch is. Asked after `plan`. */
  batchScale?(): number;
  /** Frees what `plan` opened, once the workers have stopped. */
  close?(): Promise<void>;
}

const MOST_WORKERS = 1024;
/** Each worker has its next batch waiting, so that none idles while results are passed on. */
const BATCHES_A_WORKER = 2;

/** A stage whose work is done in worker threads, and whose output is in input order. */
export function workerStage(options: WorkerOptions, job: Job): DocumentTransform {
  const { workers = availableParallelism(), onWarning = (message) => process.emitWarning(message) } = options;
  if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
    throw new LitmillError("BAD_OPTION", `workers must be a whole number from 1 to ${MOST_WORKERS}`);
  }
  const said = new Set<string>();
  function warn(message: string): void {
    if (!said.has(message)) onWarning(message);
    said.add(message);
  }
  const skip = sectionSkipper(job.sections ?? {});
  let pool: WorkerPool | undefined;
  const processor: BatchProcessor = {
    async open() {
      pool = new WorkerPool(await job.plan(warn), workers, warn);
      const report = await pool.prepare();
      if (report.warning) warn(report.warning);
      job.onReady?.({ ...report, workers });
    },
    process(batch) {
      job.onInput?.(surveyOf(batch.filter(({ deleted }) => !deleted)), warn);
      return pool!.annotate(batch.map((one) => (one.deleted ? one : skip(job.admit?.(one, warn) ?? one))));
    },
    batchScale: () => job.batchScale?.() ?? 1,
    async close() {
      await pool?.close();
      await job.close?.();
    },
  };
  return new OrderedBatches(processor, BATCHES_A_WORKER * workers, options).once("finish", () => job.onEnd?.(warn));
}
