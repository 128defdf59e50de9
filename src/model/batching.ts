// Windows are decoded in batches, and a batch goes through an encoder in slices.
import type { TokenWindow } from "./features/tokens.js";

/** In tokens. Larger slices leave a CPU's cache and gain nothing. */
const CPU_SLICE = 1024;
/** The small heads cost more to call than to compute, so they take many slices at once. */
const CPU_BATCH = 12_288;
/** Padding costs as much as text, so a slice that is a sixth full ends before a much shorter window. */
const [TOKENS_FOR_A_WINDOW, SHORTEST_SHARE] = [171, 0.85];

export interface Batching {
  /** On a GPU, a batch is one slice, so that its encoding can stay there. */
  gpuBatchTokens?: number;
  isUnpadded?: boolean;
}

/** Batches of windows of like length, the longest first. */
export function batchesOf(windows: TokenWindow[], { gpuBatchTokens, isUnpadded }: Batching = {}): TokenWindow[][] {
  const longestFirst = windows.toSorted((a, b) => b.tokens.length - a.tokens.length);
  if (gpuBatchTokens === undefined || isUnpadded) return byWeight(longestFirst, gpuBatchTokens ?? CPU_BATCH);
  return byLength(longestFirst, gpuBatchTokens).flatMap((batch) => byWeight(batch, gpuBatchTokens));
}

export function slicesOf(batch: TokenWindow[], { gpuBatchTokens }: Batching): TokenWindow[][] {
  return gpuBatchTokens === undefined ? byLength(batch, CPU_SLICE) : [batch];
}

/** A pair takes about as much memory as a token, and a list of names has many. */
export function weightOf({ tokens, given }: TokenWindow): number {
  return Math.max(tokens.length, given.length ** 2);
}

function byWeight(windows: TokenWindow[], most: number): TokenWindow[][] {
  const batches: TokenWindow[][] = [];
  let weight = Infinity;
  for (const window of windows) {
    weight += weightOf(window);
    if (weight > most) {
      batches.push([]);
      weight = weightOf(window);
    }
    batches[batches.length - 1].push(window);
  }
  return batches;
}

function byLength(longestFirst: TokenWindow[], most: number): TokenWindow[][] {
  const slices: TokenWindow[][] = [];
  for (let first = 0, next = 1; first < longestFirst.length; first = next++) {
    const longest = longestFirst[first].tokens.length;
    const last = Math.min(longestFirst.length, first + Math.ceil(most / longest));
    const fits = (at: number): boolean =>
      (at - first) * TOKENS_FOR_A_WINDOW < most || longestFirst[at].tokens.length >= SHORTEST_SHARE * longest;
    while (next < last && fits(next)) next++;
    slices.push(longestFirst.slice(first, next));
  }
  return slices;
}
