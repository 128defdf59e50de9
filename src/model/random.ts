/** A seeded generator (Mulberry32). */
export class Random {
  #state: number;

  /** Each `stream` of a seed is a sequence of its own, so that an epoch can be replayed by itself. */
  constructor(seed: number, stream = 0) {
    this.#state = seed | 0;
    this.#state = this.#bits() ^ Math.imul(stream, 0x9e3779b1);
  }

  /** Uniform in [0, 1). */
  next(): number {
    return (this.#bits() >>> 0) / 2 ** 32;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = Math.floor(this.next() * (last + 1));
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }

  #bits(): number {
    let mixed = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return mixed ^ (mixed >>> 14);
  }
}
