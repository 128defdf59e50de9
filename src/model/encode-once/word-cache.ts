import type { WordFeatures } from "../features/words.js";
import type { Runner } from "../network/ops.js";

/** Enough for nine tokens in ten of PubMed, in 8 MB at the usual width. */
const CACHED_WORDS = 16_384;

/** Remembers what the `words` program gave for each spelling, in fixed memory. */
export class WordCache {
  readonly #rows = new Map<string, number>();
  readonly #table: Float32Array;

  constructor(
    private readonly features: WordFeatures,
    private readonly runner: Runner,
    private readonly width: number,
  ) {
    this.#table = new Float32Array(CACHED_WORDS * width);
  }

  /** A row for each word. */
  async rows(words: string[]): Promise<Float32Array> {
    const { width } = this;
    // Starting afresh is as good as evicting: the common words are back within a batch.
    if (this.#rows.size + words.length > CACHED_WORDS) this.#rows.clear();
    const unseen = [...new Set(words.filter((word) => !this.#rows.has(word)))];
    if (unseen.length > 0) {
      const computed = await this.runner.run("words", this.features.feed(unseen));
      this.#table.set(computed.words, this.#rows.size * width);
      // A long slice of a text would keep all of that text alive; its clone does not.
      for (const word of structuredClone(unseen)) this.#rows.set(word, this.#rows.size);
    }
    const rows = new Float32Array(words.length * width);
    words.forEach((word, row) => {
      const at = this.#rows.get(word)! * width;
      rows.set(this.#table.subarray(at, at + width), row * width);
    });
    return rows;
  }
}
