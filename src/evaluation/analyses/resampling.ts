import { Random } from "../../model/random.js";
import { type Counts, scoreOf, sumCounts } from "../counts.js";

/** The middle 95% of the resampled figures. */
export type Interval = [low: number, high: number];

export interface Resampling {
  resamples: number;
  seed: number;
}

export interface Intervals {
  precision: Interval;
  recall: Interval;
  f: Interval;
}

export interface PairedTest {
  /** The first system's F minus the second's. */
  difference: number;
  interval: Interval;
  /** How often a difference at least as large, in either direction, arises by chance. */
  p: number;
}

/** Percentile intervals. Whole documents are drawn, since the items of one are not independent. */
export function bootstrapIntervals(documents: Counts[], { resamples, seed }: Resampling): Intervals {
  const random = new Random(seed);
  const scores = Array.from({ length: resamples }, () => scoreOf(sumCounts(drawnFrom(documents, random))));
  const intervalOf = (figure: keyof Intervals) => middleOf(scores.map((score) => score[figure]));
  return { precision: intervalOf("precision"), recall: intervalOf("recall"), f: intervalOf("f") };
}

/**
 * Compares two systems by their counts on the same documents. The interval is a paired bootstrap;
 * `p` is from approximate randomisation, which swaps the systems on each document by a coin toss.
 */
export function pairedTest(first: Counts[], second: Counts[], { resamples, seed }: Resampling): PairedTest {
  const random = new Random(seed);
  const pairs = first.map((counts, index) => [counts, second[index]]);
  const difference = differenceOver(pairs);
  const drawn = Array.from({ length: resamples }, () => differenceOver(drawnFrom(pairs, random)));
  let asLarge = 0;
  for (let round = 0; round < resamples; round++) {
    const swapped = pairs.map(([a, b]) => (random.next() < 0.5 ? [b, a] : [a, b]));
    if (Math.abs(differenceOver(swapped)) >= Math.abs(difference)) asLarge++;
  }
  // The observed assignment is one of the possible ones, so p is never 0.
  return { difference, interval: middleOf(drawn), p: (asLarge + 1) / (resamples + 1) };
}

function differenceOver(pairs: Counts[][]): number {
  const [first, second] = [0, 1].map((side) => scoreOf(sumCounts(pairs.map((pair) => pair[side]))).f);
  return first - second;
}

function drawnFrom<T>(items: T[], random: Random): T[] {
  return items.map(() => items[Math.floor(random.next() * items.length)]);
}

function middleOf(values: number[]): Interval {
  const sorted = values.toSorted((a, b) => a - b);
  const tail = Math.floor(sorted.length * 0.025);
  return [sorted[tail], sorted[sorted.length - 1 - tail]];
}
