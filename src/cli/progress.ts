import type { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { type Counts, describeCounts, NO_COUNTS } from "./counts.js";

export type Tally = Pick<Counts, "documents" | "deletions" | "entities" | "events" | "relations">;

const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

/** Messages quote input, whose control characters must not reach the terminal. */
export const printable = (message: string): string => message.replace(/\p{Cc}/gu, " ");

/** Counts a run, and tells of it on stderr: faults as they come, a live line on a terminal, and a summary. */
export class Progress {
  readonly #counts = { ...NO_COUNTS };
  readonly #started = performance.now();
  readonly #timer?: NodeJS.Timeout;
  #drawn = false;

  constructor(live: boolean) {
    // A log that is full or closed is no reason to give up the results.
    process.stderr.on("error", () => {});
    if (live) this.#timer = setInterval(() => this.#draw(), REDRAW_MS).unref();
  }

  get counts(): Counts {
    const { read, documents, deletions, filtered, failed } = this.#counts;
    const written = documents + deletions;
    const seconds = Math.round(performance.now() - this.#started) / 1000;
    return { ...this.#counts, written, unfinished: read - written - filtered - failed, seconds };
  }

  read(count: number): void {
    this.#counts.read += count;
  }

  filtered(count: number): void {
    this.#counts.filtered += count;
  }

  written({ deleted, entities, events, relations }: Document): void {
    this.#counts[deleted ? "deletions" : "documents"]++;
    this.#counts.entities += entities?.length ?? 0;
    this.#counts.events += events?.length ?? 0;
    this.#counts.relations += relations?.length ?? 0;
  }

  /** Counts documents that were written without being seen on this thread. */
  add(tally: Tally): void {
    for (const key of Object.keys(tally) as (keyof Tally)[]) this.#counts[key] += tally[key];
  }

  skipped(): void {
    this.#counts.skipped++;
  }

  failed(error: LitmillError): void {
    this.#counts.failed++;
    this.say(error.message);
  }

  say(message: string): void {
    this.#erase();
    process.stderr.write(`litmill: ${printable(message)}\n`);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#erase();
  }

  #draw(): void {
    process.stderr.write(CLEAR_LINE + describeCounts(this.counts).slice(0, (process.stderr.columns || 80) - 1));
    this.#drawn = true;
  }

  #erase(): void {
    if (this.#drawn) process.stderr.write(CLEAR_LINE);
    this.#drawn = false;
  }
}
