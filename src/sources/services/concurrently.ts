/** Enough to hide the time that a request spends on the way, and few enough to be polite. */
const AT_ONCE = 4;

/** Runs `task` on each item, a few at a time. After a failure it starts no more, and lets the others end first. */
export async function concurrently<T>(items: readonly T[], task: (item: T) => Promise<void>): Promise<void> {
  const waiting = [...items];
  async function work(): Promise<void> {
    try {
      while (waiting.length > 0) await task(waiting.shift()!);
    } finally {
      waiting.length = 0;
    }
  }
  const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}
