import { expect, test } from "vitest";
import { bootstrapIntervals, pairedTest } from "../../../src/evaluation/analyses/resampling.js";

const OPTIONS = { resamples: 2000, seed: 1 };
const documents = (length, isRight) =>
  Array.from({ length }, (_, index) => {
    const matched = Number(isRight(index));
    return { gold: 1, goldMatched: matched, answer: 1, answerMatched: matched };
  });

test("the interval for 50 right of 100 is the binomial one, about 40 to 60", () => {
  const [low, high] = bootstrapIntervals(
    documents(100, (index) => index < 50),
    OPTIONS,
  ).f;
  expect(Math.abs(low - 40)).toBeLessThanOrEqual(1);
  expect(Math.abs(high - 60)).toBeLessThanOrEqual(1);
});

test("the seed decides the result", () => {
  const varied = Array.from({ length: 30 }, (_, i) => ({ gold: i + 5, goldMatched: 3, answer: 9, answerMatched: 3 }));
  const intervals = (seed) => bootstrapIntervals(varied, { resamples: 200, seed });
  expect(intervals(7)).toEqual(intervals(7));
  expect(intervals(7)).not.toEqual(intervals(8));
});

test("a system does not differ from itself", () => {
  const system = documents(40, (index) => index % 2);
  expect(pairedTest(system, system, OPTIONS)).toEqual({ difference: 0, interval: [0, 0], p: 1 });
});

test("winning 4 documents and losing none has the sign test's p of 1/8, from either side", () => {
  const [better, worse] = [24, 20].map((right) => documents(40, (index) => index < right));
  const { difference, interval, p } = pairedTest(better, worse, OPTIONS);
  expect(difference).toBeCloseTo(10);
  expect(interval[0]).toBeGreaterThanOrEqual(0);
  expect(Math.abs(p - 1 / 8)).toBeLessThan(0.02);
  expect(pairedTest(worse, better, OPTIONS)).toMatchObject({ difference: -difference, p });
});
