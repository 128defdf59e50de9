import type { Random } from "../random.js";

const POOL_SIZE = 2 ** 21;

/**
 * Dropout masks, each a view at a random place of one long mask. Fresh ones would be megabytes a step,
 * and collecting them took a quarter of the training time.
 */
export class DropoutMasks {
  readonly #pools = new Map<number, Float32Array>();

  constructor(private readonly random: Random) {}

  /** Zeros at the given rate, and elsewhere the factor that keeps the mean. */
  draw(size: number, rate: number): Float32Array {
    let pool = this.#pools.get(rate);
    if (!pool || pool.length < 2 * size) {
      pool = new Float32Array(Math.max(POOL_SIZE, 2 * size));
      for (let at = 0; at < pool.length; at++) pool[at] = this.random.next() < rate ? 0 : 1 / (1 - rate);
      this.#pools.set(rate, pool);
    }
    const start = Math.floor(this.random.next() * (pool.length - size));
    return pool.subarray(start, start + size);
  }
}
