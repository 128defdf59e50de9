import { Duplex } from "node:stream";
import { BUFFERED_DOCUMENTS } from "./stage.js";

export interface BatchProcessor<Item> {
  open(): Promise<void>;
  /** The items in something that was written to the stage, each with about how many characters of text it has. */
  itemsOf(written: unknown): [item: Item, characters: number][];
  /** Resolves to the output. It is iterated when its turn has come, so what a generator reports is in order too. */
  process(batch: Item[]): Promise<Iterable<object>>;
  /** How many times the usual size a full batch is. */
  batchScale(): number;
  /** Called after the last output. */
  end(): void;
  close(): Promise<void>;
}

/**
 * The first batch is small, for a quick first result. They grow to about 60 abstracts, among which
 * windows of equal length fill the runtime's batches with little padding.
 */
export const [FIRST_CHARACTERS, BATCH_CHARACTERS] = [1024, 98_304];
const GROWTH = 2;
const BATCH_ITEMS = 256;

/** How long a part-filled batch waits for more input, so that a slow source still gets its results. */
const PATIENCE_MS = 100;

type Done = (error?: Error | null) => void;

/** A stage that processes up to `mostInFlight` batches at once, and gives their output in order. */
export class OrderedBatches<Item> extends Duplex {
  /** For a source that never keeps it waiting. The batches then depend on the input alone. */
  sendsOnlyFullBatches = false;
  /** What has been written and is in no batch yet, the next item last. */
  #waiting: [Item, number][] = [];
  #resumeInput?: Done;
  #filling: Item[] = [];
  #characters = 0;
  #enough = FIRST_CHARACTERS;
  #timer?: NodeJS.Timeout;
  /** Oldest first. A batch stays here, and so holds up the input, until the reader has taken all of it. */
  readonly #inFlight: { output?: Iterator<object> }[] = [];
  #wanted = false;
  #ended = false;
  #isAdvancing = false;

  constructor(
    private readonly processor: BatchProcessor<Item>,
    private readonly mostInFlight: number,
    signal?: AbortSignal,
  ) {
    super({ objectMode: true, highWaterMark: BUFFERED_DOCUMENTS, signal });
  }

  override _construct(done: Done): void {
    this.processor.open().then(() => done(), done);
  }

  override _write(written: unknown, _encoding: string, done: Done): void {
    try {
      this.#waiting = this.processor.itemsOf(written).reverse();
    } catch (error) {
      return done(error as Error);
    }
    this.#resumeInput = done;
    this.#fill();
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

  #fill(): void {
    const mostItems = BATCH_ITEMS * this.processor.batchScale();
    while (this.#waiting.length > 0 && this.#inFlight.length < this.mostInFlight) {
      const [item, characters] = this.#waiting.pop()!;
      this.#filling.push(item);
      this.#characters += characters;
      if (this.#characters >= this.#enough || this.#filling.length >= mostItems) this.#dispatch();
    }
    if (this.#inFlight.length >= this.mostInFlight) return;
    if (this.#filling.length > 0 && !this.#timer && !this.sendsOnlyFullBatches) this.#dispatchWhenIdle();
    const resume = this.#resumeInput;
    this.#resumeInput = undefined;
    resume?.();
  }

  /** Time in which this thread is busy counts for a tenth: a loaded machine is no slow source. */
  #dispatchWhenIdle(since = performance.eventLoopUtilization()): void {
    const { idle, active } = performance.eventLoopUtilization(since);
    if (idle + active / 10 >= PATIENCE_MS) this.#dispatch();
    else this.#timer = setTimeout(() => this.#dispatchWhenIdle(since), PATIENCE_MS / 4);
  }

  #dispatch(): void {
    clearTimeout(this.#timer);
    const items = this.#filling;
    [this.#filling, this.#characters, this.#timer] = [[], 0, undefined];
    if (items.length === 0) return;
    this.#enough = Math.min(BATCH_CHARACTERS * this.processor.batchScale(), this.#enough * GROWTH);
    const batch: { output?: Iterator<object> } = {};
    this.#inFlight.push(batch);
    this.processor.process(items).then(
      (output) => {
        batch.output = output[Symbol.iterator]();
        this.#advance();
      },
      (error: Error) => this.destroy(error),
    );
  }

  #advance(): void {
    // A handler or a reader may call back into the stage while it is being served.
    if (this.#isAdvancing) return;
    this.#isAdvancing = true;
    try {
      this.#deliver();
    } catch (error) {
      this.destroy(error as Error);
    }
    this.#isAdvancing = false;
    if (!this.destroyed) this.#fill();
  }

  #deliver(): void {
    while (!this.destroyed && this.#wanted && this.#inFlight[0]?.output) {
      const next = this.#inFlight[0].output.next();
      if (next.done) this.#inFlight.shift();
      else {
        // The reader may ask for more from inside `push`.
        this.#wanted = false;
        if (this.push(next.value)) this.#wanted = true;
      }
    }
    if (this.destroyed || !this.#ended || this.#inFlight.length > 0) return;
    this.#ended = false;
    this.processor.end();
    this.push(null);
  }
}
