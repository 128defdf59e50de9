import type { TokenWindow } from "./features/tokens.js";

/** Tokens in a batch on a CPU, padding included. Larger batches leave its cache and gain nothing. */
export const CPU_BATCH_TOKENS = 1024;
/** Padding costs as much as text, so a batch ends before a much shorter window, once it has one for every so many of its tokens. */
const [TOKENS_FOR_A_WINDOW, SHORTEST_SHARE] = [171, 0.85];

export function paddedTokens(batch: TokenWindow[]): number {
  return batch.length * batch[0].tokens.length;
}

/** Batches of windows of like length, the longest first. */
export function batchesByLength(windows: TokenWindow[], batchTokens = CPU_BATCH_TOKENS): TokenWindow[][] {
  const longestFirst = windows.toSorted((a, b) => b.tokens.length - a.tokens.length);
  const batches: TokenWindow[][] = [];
  for (let first = 0, next = 1; first < longestFirst.length; first = next++) {
    const longest = longestFirst[first].tokens.length;
    const last = Math.min(longestFirst.length, first + Math.ceil(batchTokens / longest));
    const fits = (at: number): boolean =>
      (at - first) * TOKENS_FOR_A_WINDOW < batchTokens || longestFirst[at].tokens.length >= SHORTEST_SHARE * longest;
    while (next < last && fits(next)) next++;
    batches.push(longestFirst.slice(first, next));
  }
  return batches;
}
