import { setTimeout } from "node:timers/promises";

/** A little over a second, since timers may fire early. */
const WINDOW_MS = 1020;

/**
 * Allows so many requests in any second, as the server counts them. A request may reach the server at any
 * moment before its answer begins, so its place stays taken for a second from then.
 */
export class RateLimit {
  static readonly #shared = new Map<string, RateLimit>();
  /** When each place will be free, oldest first. */
  readonly #places: Promise<number>[];

  private constructor(perSecond: number) {
    this.#places = Array.from({ length: perSecond }, () => Promise.resolve(0));
  }

  /** One limit for all sources in this process, since the service counts them together. */
  static of(url: string, perSecond: number): RateLimit {
    const key = `${perSecond} ${url}`;
    if (!RateLimit.#shared.has(key)) RateLimit.#shared.set(key, new RateLimit(perSecond));
    return RateLimit.#shared.get(key)!;
  }

  async run<T>(request: () => Promise<T>, signal: AbortSignal): Promise<T> {
    const place = this.#places.shift()!;
    let release!: (freeAt: number) => void;
    this.#places.push(new Promise((resolve) => (release = resolve)));
    try {
      await sleepUntil(await place, signal);
      return await request();
    } finally {
      release(performance.now() + WINDOW_MS);
    }
  }
}

/** `time` is on the clock of `performance.now`. */
export async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  while (time > performance.now()) await setTimeout(Math.ceil(time - performance.now()), undefined, { signal });
}
