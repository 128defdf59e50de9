import { inBatches } from "../collections.js";
import type { WordFeatures } from "../features/words.js";
import type { Runner } from "../network/ops.js";

/** 12 MB at the usual width. */
const CACHED_WORDS = 24_576;
/** More would leave the CPU's cache. */
const WORDS_A_CALL = 256;
const MOST_CREDIT = 3;

/** A table with a row for each distinct word, and each word's row in it. */
interface WordRows {
  table: Float32Array;
  rows: Int32Array;
}

interface Entry {
  word?: string;
  values: Float32Array;
  /** Each use earns one, and each turn of the hand costs one. At none, the entry gives way. */
  credit: number;
  /** The last look-up that used it, and its row there. */
  lookUp: number;
  row: number;
}

/** Remembers what the `words` program gave for each spelling, in fixed memory. */
export class WordCache {
  readonly #byWord = new Map<string, Entry>();
  readonly #entries: Entry[];
  #lent = new Float32Array(0);
  #hand = 0;
  #lookUps = 0;

  constructor(
    private readonly features: WordFeatures,
    private readonly runner: Runner,
    private readonly width: number,
  ) {
    // Written to at once, so that a short run shows the memory that a long one needs.
    const table = new Float32Array(CACHED_WORDS * width).fill(NaN);
    this.#entries = Array.from({ length: CACHED_WORDS }, (_, at) => {
      return { word: undefined, values: table.subarray(at * width, (at + 1) * width), credit: 0, lookUp: 0, row: 0 };
    });
  }

  /** The table holds until the next call. */
  async lookUp(words: string[]): Promise<WordRows> {
    const { width } = this;
    const lookUp = ++this.#lookUps;
    const rows = new Int32Array(words.length);
    const known: Entry[] = [];
    const unseen = new Map<string, number>();
    for (let at = 0; at < words.length; at++) {
      const entry = this.#byWord.get(words[at]);
      if (!entry) {
        if (!unseen.has(words[at])) unseen.set(words[at], unseen.size);
        rows[at] = ~unseen.get(words[at])!;
        continue;
      }
      if (entry.lookUp !== lookUp) {
        entry.lookUp = lookUp;
        entry.row = known.push(entry) - 1;
        if (entry.credit < MOST_CREDIT) entry.credit++;
      }
      rows[at] = entry.row;
    }
    const size = (known.length + unseen.size) * width;
    if (this.#lent.length < size) this.#lent = new Float32Array(Math.ceil(size * 1.1));
    const table = this.#lent.subarray(0, size);
    for (const { values, row } of known) table.set(values, row * width);
    let row = known.length;
    for (const some of inBatches([...unseen.keys()], WORDS_A_CALL)) {
      table.set(await this.#learn(some), row * width);
      row += some.length;
    }
    for (let at = 0; at < rows.length; at++) if (rows[at] < 0) rows[at] = known.length + ~rows[at];
    return { table, rows };
  }

  async #learn(unseen: string[]): Promise<Float32Array> {
    const { width } = this;
    const { words: computed } = await this.runner.run("words", this.features.feed(unseen));
    // A long slice of a text would keep all of that text alive; its clone does not.
    structuredClone(unseen).forEach((word, row) => {
      const entry = this.#vacant();
      entry.word = word;
      entry.values.set(computed.subarray(row * width, (row + 1) * width));
      this.#byWord.set(word, entry);
    });
    return computed;
  }

  #vacant(): Entry {
    for (;;) {
      const entry = this.#entries[this.#hand];
      this.#hand = (this.#hand + 1) % CACHED_WORDS;
      if (entry.credit > 0) entry.credit--;
      else {
        if (entry.word !== undefined) this.#byWord.delete(entry.word);
        return entry;
      }
    }
  }
}
