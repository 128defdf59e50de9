/** What the score needs to know of a document. */
export interface Profile {
  words: number;
  /** The number and the count of each term that it has. */
  counts: [term: number, count: number][];
}

/** Lucene's defaults. */
const K1 = 1.2;
const B = 0.75;

/** Okapi BM25. A score depends on the whole collection, so it is final only when every document has been seen. */
export class Bm25 {
  #documents = 0;
  #words = 0;
  readonly #documentsWith: number[] = [];

  see({ words, counts }: Profile): void {
    this.#documents++;
    this.#words += words;
    for (const [term] of counts) this.#documentsWith[term] = (this.#documentsWith[term] ?? 0) + 1;
  }

  score({ words, counts }: Profile): number {
    const relativeLength = this.#words > 0 ? (words * this.#documents) / this.#words : 1;
    const saturation = K1 * (1 - B + B * relativeLength);
    return counts.reduce((score, [term, count]) => {
      const having = this.#documentsWith[term];
      const rarity = Math.log(1 + (this.#documents - having + 0.5) / (having + 0.5));
      return score + (rarity * count * (K1 + 1)) / (count + saturation);
    }, 0);
  }
}
