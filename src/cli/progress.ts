import type { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";

export interface Counts {
  /** Written, deletions aside. */
  documents: number;
  deletions: number;
  /** Documents and files that were reported and left out. */
  failed: number;
  /** Files of no readable kind in folders and archives. */
  skipped: number;
  entities: number;
  events: number;
  relations: number;
  seconds: number;
}

export type Tally = Pick<Counts, "documents" | "deletions" | "entities" | "events" | "relations">;

const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

function amount(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** Counts a run, and tells of it on stderr: faults as they come, a live line on a terminal, and a summary. */
export class Progress {
  readonly #counts = { documents: 0, deletions: 0, failed: 0, skipped: 0, entities: 0, events: 0, relations: 0 };
  readonly #started = performance.now();
  readonly #timer?: NodeJS.Timeout;
  #drawn = false;

  constructor(live: boolean) {
    if (live) this.#timer = setInterval(() => this.#draw(), REDRAW_MS).unref();
  }

  get counts(): Counts {
    return { ...this.#counts, seconds: Math.round(performance.now() - this.#started) / 1000 };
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
    // Messages quote input, whose control characters must not reach the terminal.
    process.stderr.write(`litmill: ${message.replace(/\p{Cc}/gu, " ")}\n`);
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#erase();
  }

  summary(): string {
    const { documents, deletions, failed, skipped, entities, events, relations, seconds } = this.counts;
    const parts = [
      amount(documents, "document"),
      deletions && amount(deletions, "deletion"),
      entities && amount(entities, "entity", "entities"),
      events && amount(events, "event"),
      relations && amount(relations, "relation"),
      `${failed.toLocaleString("en")} failed`,
      skipped && `${amount(skipped, "other file")} skipped`,
      `${seconds.toFixed(1)} s`,
    ];
    return parts.filter(Boolean).join(", ");
  }

  #draw(): void {
    process.stderr.write(CLEAR_LINE + this.summary().slice(0, (process.stderr.columns || 80) - 1));
    this.#drawn = true;
  }

  #erase(): void {
    if (this.#drawn) process.stderr.write(CLEAR_LINE);
    this.#drawn = false;
  }
}
