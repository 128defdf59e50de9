import { Duplex } from "node:stream";
import { failOnError, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { BUFFERED_DOCUMENTS, type StageOptions } from "./stage.js";

export interface BatchProcessor {
  open(): Promise<void>;
  /** Never rejects: a document that fails is answered by its error. */
  process(batch: Document[]): Promise<(Document | LitmillError)[]>;
  /** How many times the usual size a full batch is. */
  batchScale?(): number;
  close(): Promise<void>;
}

/**
 * The first batch is small, for a quick first result. They grow to about 60 abstracts, among which
 * windows of equal length fill the runtime's batches with little padding.
 */
const [FIRST_CHARACTERS, BATCH_CHARACTERS] = [1024, 98_304];
const GROWTH = 2;
const BATCH_DOCUMENTS = 256;

/** How long a part-filled batch waits for more input, so that a slow source still gets its results. */
const PATIENCE_MS = 100;

type Done = (error?: Error | null) => void;

/** A stage that processes up to `mostInFlight` batches at once, and gives the documents back in order. */
export class OrderedBatches extends Duplex {
  #filling: Document[] = [];
  #characters = 0;
  #enough = FIRST_CHARACTERS;
  #timer?: NodeJS.Timeout;
  /** Oldest first. A batch stays here, and so holds up the input, until the reader has taken all of it. */
  readonly #inFlight: { results?: (Document | LitmillError)[] }[] = [];
  #wanted = false;
  #ended = false;
  #resumeInput?: Done;

  constructor(
    private readonly processor: BatchProcessor,
    private readonly mostInFlight: number,
    private readonly options: StageOptions,
  ) {
    super({ objectMode: true, highWaterMark: BUFFERED_DOCUMENTS, signal: options.signal });
  }

  override _construct(done: Done): void {
    this.processor.open().then(() => done(), done);
  }

  override _write(document: Document, _encoding: string, done: Done): void {
    if (typeof document.text !== "string" && !document.deleted) {
      return done(new LitmillError("BAD_INPUT", "a stage was given something that is not a document with a text"));
    }
    this.#filling.push(document);
    this.#characters += document.deleted ? 0 : document.text.length;
    if (this.#characters >= this.#enough || this.#filling.length >= BATCH_DOCUMENTS * this.#scale) this.#dispatch();
    else this.#timer ??= setTimeout(() => this.#dispatch(), PATIENCE_MS);
    if (this.#inFlight.length < this.mostInFlight) done();
    else this.#resumeInput = done;
  }

  override _final(done: Done): void {
    this.#dispatch();
    this.#ended = true;
    this.#advance();
    done();
  }

  override _read(): void {
    this.#wanted = true;
    this.#advance();
  }

  override _destroy(error: Error | null, done: Done): void {
    clearTimeout(this.#timer);
    this.processor.close().then(() => done(error), done);
  }

  get #scale(): number {
    return this.processor.batchScale?.() ?? 1;
  }

  #dispatch(): void {
    clearTimeout(this.#timer);
    const documents = this.#filling;
    [this.#filling, this.#characters, this.#timer] = [[], 0, undefined];
    if (documents.length === 0) return;
    this.#enough = Math.min(BATCH_CHARACTERS * this.#scale, this.#enough * GROWTH);
    const batch: { results?: (Document | LitmillError)[] } = {};
    this.#inFlight.push(batch);
    void this.processor.process(documents).then((results) => {
      batch.results = results;
      this.#advance();
    });
  }

  #advance(): void {
    while (!this.destroyed && this.#inFlight[0]?.results) {
      const { results } = this.#inFlight[0];
      if (results.length === 0) this.#inFlight.shift();
      else if (this.#wanted) this.#deliver(results.shift()!);
      else break;
    }
    if (this.destroyed) return;
    if (this.#ended && this.#inFlight.length === 0) {
      this.#ended = false;
      this.push(null);
    }
    if (this.#inFlight.length < this.mostInFlight) {
      const resume = this.#resumeInput;
      this.#resumeInput = undefined;
      resume?.();
    }
  }

  #deliver(result: Document | LitmillError): void {
    try {
      if (result instanceof LitmillError) (this.options.onError ?? failOnError)(result);
      else this.#wanted = this.push(result);
    } catch (error) {
      this.destroy(error as Error);
    }
  }
}
