import fc from "fast-check";
import { expect, test } from "vitest";
import { batchesOf, slicesOf } from "../../src/model/batching.js";
import { WordCache } from "../../src/model/encode-once/word-cache.js";
import { Random } from "../../src/model/random.js";

const windowOf = (length, given = 0) => ({ tokens: Array(length).fill({}), given: Array(given).fill({}) });

test.each([{}, { gpuBatchTokens: 500 }])(
  "every window is in one slice, which is not far over its size: %j",
  (batching) => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 160 }), { maxLength: 600, size: "max" }), (lengths) => {
        const windows = lengths.map((length) => windowOf(length));
        const slices = batchesOf(windows, batching).flatMap((batch) => slicesOf(batch, batching));
        expect(slices.flat()).toHaveLength(windows.length);
        expect(new Set(slices.flat()).size).toBe(windows.length);
        for (const slice of slices) {
          const longest = Math.max(...slice.map(({ tokens }) => tokens.length));
          expect((slice.length - 1) * longest).toBeLessThan(batching.gpuBatchTokens ?? 1024);
        }
      }),
      { seed: 1, numRuns: 50 },
    );
  },
);

test("lists of names, whose pairs take the memory, share a batch with few others", () => {
  const sizes = (given) => batchesOf(Array.from({ length: 6 }, () => windowOf(160, given))).map(({ length }) => length);
  expect(sizes(3)).toEqual([6]);
  expect(sizes(70)).toEqual([2, 2, 2]);
});

test("the word cache gives each word its own row past its capacity, and keeps the common words", async () => {
  const computed = [];
  const runner = {
    async run(_program, { words }) {
      computed.push(...words);
      return { words: Float32Array.from(words.flatMap((word) => [Number(word), -Number(word)])) };
    },
  };
  const cache = new WordCache({ feed: (words) => ({ words }) }, runner, 2);
  const random = new Random(1);
  for (const size of [...Array(30).fill(3000), 40_000]) {
    const numbers = Array.from({ length: size }, (_, at) => (at % 10 ? 1 + Math.floor(random.next() * 200_000) : 0.5));
    const { table, rows } = await cache.lookUp(numbers.map(String));
    expect(table).toHaveLength(2 * new Set(numbers).size);
    expect(
      numbers.filter((number, at) => table[2 * rows[at]] !== number || table[2 * rows[at] + 1] !== -number),
    ).toEqual([]);
  }
  expect(computed.length).toBeGreaterThan(new Set(computed).size);
  expect(computed.filter((word) => word === "0.5")).toHaveLength(1);
});
