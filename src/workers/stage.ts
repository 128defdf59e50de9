import { availableParallelism } from "node:os";
import type { Duplex } from "node:stream";
import { failOnError, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import type { Times } from "../model/stopwatch.js";
import { JsonLines } from "../sinks/jsonl.js";
import { Notice, Unparsed } from "../sources/records.js";
import { type BatchProcessor, OrderedBatches } from "../stream/ordered-batches.js";
import { noteOrigin, placeOf } from "../stream/origin.js";
import type { DocumentTransform, StageOptions } from "../stream/stage.js";
import { type SectionOptions, sectionSkipper } from "../text/sections.js";
import { errorOf, type Item, type Result } from "./messages.js";
import type { WorkerPool } from "./pool.js";
import type { RuntimeReport, Work } from "./steps.js";
import type { Survey } from "./survey.js";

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
  /** With `isOnlyPlanned` no worker will run, and this machine need not have the device. */
  plan(warn: Warn, isOnlyPlanned: boolean): Promise<Work> | Work;
  /** Told when the first worker is ready. */
  onReady?(report: RuntimeReport & { workers: number }): void;
  /** The sections to work on. The others are added to each document's `skipped` before the first step. */
  sections?: SectionOptions;
  /** Told what each batch held, in input order. */
  onInput?(survey: Survey, warn: Warn): void;
  /** Told once, after the last batch, of the seconds that all workers spent in each stage. */
  onTimes?(times: Times): void;
  onEnd?(warn: Warn): void;
  /** How many times the usual size a full batch is. Asked after `plan`. */
  batchScale?(): number;
  /** Frees what `plan` opened, once the workers have stopped. */
  close?(): Promise<void>;
}

/** What the stages before a worker stage would see to, if they saw the documents. */
interface ByteHandlers {
  /** Counts the documents and faults that records give. */
  onRead(count: number): void;
  /** Called at the end of an input that gave no document. */
  onEmpty(): void;
}

const MOST_WORKERS = 1024;
/** Each worker has its next batch waiting, so that none idles while results are passed on. */
const BATCHES_A_WORKER = 2;
/** Hundreds of times what a long paper takes. */
const TIMEOUT_SECONDS = 600;
/** Keeps a batch of records that are mostly markup within a few megabytes. */
const MOST_BYTES_A_CHARACTER = 40;

class Processor implements BatchProcessor<Item | Notice> {
  readonly workers: number;
  byteHandlers?: ByteHandlers;
  isOnlyPlanned = false;
  readonly #timeout: number;
  readonly #said = new Set<string>();
  readonly #times: Times = {};
  #plan?: Promise<Work>;
  #pool?: WorkerPool;
  #anyDocument = false;

  constructor(
    private readonly options: WorkerOptions,
    private readonly job: Job,
  ) {
    const { workers = availableParallelism(), documentTimeout = TIMEOUT_SECONDS } = options;
    if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
      throw new LitmillError("BAD_OPTION", `workers must be a whole number from 1 to ${MOST_WORKERS}`);
    }
    if (typeof documentTimeout !== "number" || !(documentTimeout > 0)) {
      throw new LitmillError("BAD_OPTION", "the document timeout must be a number of seconds above 0");
    }
    // Refuses an unknown name now, not in a worker.
    sectionSkipper(job.sections ?? {});
    [this.workers, this.#timeout] = [workers, documentTimeout];
  }

  plan(): Promise<Work> {
    return (this.#plan ??= (async () => this.job.plan(this.#warn, this.isOnlyPlanned))());
  }

  async open(): Promise<void> {
    const { job, workers } = this;
    // Commands without workers start without piscina.
    const [work, { WorkerPool }] = await Promise.all([this.plan(), import("./pool.js")]);
    if (this.isOnlyPlanned) return;
    this.#pool = new WorkerPool({ work, sections: job.sections ?? {} }, workers, this.#timeout);
    const report = await this.#pool.prepare();
    if (report.warning) this.#warn(report.warning);
    job.onReady?.({ ...report, workers });
  }

  itemsOf(written: unknown): [Item | Notice, number][] {
    if (written instanceof Notice) return [[written, 0]];
    if (written instanceof Unparsed) {
      const { formatName, format, records } = written;
      return records.map((record) => [
        { format: formatName, record },
        Math.max(format.textLength(record.bytes.length), record.bytes.length / MOST_BYTES_A_CHARACTER),
      ]);
    }
    const document = written as Document;
    if (document.deleted) return [[{ document }, 0]];
    if (typeof document.text === "string") return [[{ document }, document.text.length]];
    throw new LitmillError("BAD_INPUT", "a stage was given something that is not a document with a text");
  }

  async process(batch: (Item | Notice)[]): Promise<Iterable<object>> {
    const items = batch.filter((item): item is Item => !(item instanceof Notice));
    const results = items.length > 0 ? await this.#pool!.annotate(items, this.byteHandlers !== undefined) : [];
    return this.#output(batch, results);
  }

  batchScale(): number {
    return this.job.batchScale?.() ?? 1;
  }

  end(): void {
    if (!this.#anyDocument) this.byteHandlers?.onEmpty();
    this.job.onEnd?.(this.#warn);
    this.job.onTimes?.(this.#times);
  }

  async close(): Promise<void> {
    await this.#pool?.close();
    await this.job.close?.();
  }

  readonly #warn: Warn = (message) => {
    const { onWarning = (message) => process.emitWarning(message) } = this.options;
    if (!this.#said.has(message)) onWarning(message);
    this.#said.add(message);
  };

  *#output(batch: (Item | Notice)[], results: Result[]): Generator<Document | JsonLines> {
    for (const result of results) this.#note(result);
    const outcomes = results.flatMap(({ outcomes }) => outcomes).reverse();
    for (const item of batch) {
      if (item instanceof Notice) {
        item.tell();
        continue;
      }
      const outcome = outcomes.pop()!;
      this.#anyDocument ||= "document" in item;
      if (!Array.isArray(outcome)) (this.options.onError ?? failOnError)(errorOf(outcome));
      else if ("document" in item && outcome.length > 0) yield noteOrigin(outcome[0], placeOf(item.document));
    }
    for (const { lines } of results) if (lines?.bytes.length) yield new JsonLines(lines.bytes, lines.tally);
  }

  #note({ parsed, survey, lines, warnings, times }: Result): void {
    // Without a survey, a document failed in the steps.
    this.#anyDocument ||= !survey || Boolean(lines?.bytes.length);
    this.byteHandlers?.onRead(parsed);
    if (survey) this.job.onInput?.(survey, this.#warn);
    for (const message of warnings) this.#warn(message);
    for (const [stage, seconds] of Object.entries(times)) this.#times[stage] = (this.#times[stage] ?? 0) + seconds;
  }
}

/** A stage whose work is done in worker threads, and whose output is in input order. */
export class WorkerStage extends OrderedBatches<Item | Notice> {
  readonly #processor: Processor;

  constructor(options: WorkerOptions, job: Job) {
    const processor = new Processor(options, job);
    super(processor, BATCHES_A_WORKER * processor.workers, options.signal);
    this.#processor = processor;
  }

  /** From now on it takes what `readUnparsed` gives, and gives `JsonLines` in place of documents. */
  passBytes(handlers: ByteHandlers): void {
    this.#processor.byteHandlers = handlers;
  }

  /** What its workers would do. None starts, and the stage is then only to be destroyed. */
  onlyPlan(): Promise<Work> {
    this.#processor.isOnlyPlanned = true;
    return this.#processor.plan();
  }
}

export function workerStage(options: WorkerOptions, job: Job): DocumentTransform {
  return new WorkerStage(options, job);
}

export function plannedWork(stage: Duplex): Promise<Work> | undefined {
  return stage instanceof WorkerStage ? stage.onlyPlan() : undefined;
}
