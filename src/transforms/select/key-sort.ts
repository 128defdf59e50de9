import { SpillFile } from "./spill-file.js";

/** A sort key, and the offset of what it belongs to. Offsets rise with the input, so they settle ties. */
export type Row = [key: number, offset: number];

const RUN_ROWS = 65_536;
const BLOCK_ROWS = 128;

const compare = (a: Row, b: Row): number => b[0] - a[0] || a[1] - b[1];

/** An external merge sort that gives the `limit` rows with the highest keys, highest first. */
export class KeySort {
  readonly #limit: number;
  readonly #runRows: number;
  readonly #file = new SpillFile<Row[]>();
  readonly #runs: [start: number, end: number][] = [];
  #rows: Row[] = [];
  #cutoff = -Infinity;

  constructor(limit = Infinity, runRows = RUN_ROWS) {
    this.#limit = limit;
    this.#runRows = runRows;
  }

  /** False if `limit` earlier rows are known to come before one with this key. */
  admits(key: number): boolean {
    return key > this.#cutoff;
  }

  add(row: Row): void {
    if (this.#rows.push(row) < Math.min(2 * this.#limit, this.#runRows)) return;
    const rows = (this.#rows = this.#rows.sort(compare).slice(0, this.#limit));
    if (rows.length === this.#limit) this.#cutoff = Math.max(this.#cutoff, rows[rows.length - 1][0]);
    if (rows.length <= this.#runRows / 2) return;
    const start = this.#file.size;
    for (let at = 0; at < rows.length; at += BLOCK_ROWS) this.#file.append(rows.slice(at, at + BLOCK_ROWS));
    this.#runs.push([start, this.#file.size]);
    this.#rows = [];
  }

  *sorted(): Generator<Row> {
    let left = this.#limit;
    for (const row of merged([this.#rows.sort(compare).values(), ...this.#runs.map((run) => this.#read(...run))])) {
      if (left-- === 0) return;
      yield row;
    }
  }

  close(): void {
    this.#file.close();
  }

  *#read(start: number, end: number): Generator<Row> {
    for (const block of this.#file.values(start, end)) yield* block;
  }
}

function* merged(runs: Iterable<Row, void>[]): Generator<Row, void> {
  if (runs.length === 1) return yield* runs[0];
  const half = runs.length >> 1;
  const second = merged(runs.slice(half));
  let next = second.next();
  for (const row of merged(runs.slice(0, half))) {
    for (; !next.done && compare(next.value, row) < 0; next = second.next()) yield next.value;
    yield row;
  }
  for (; !next.done; next = second.next()) yield next.value;
}
