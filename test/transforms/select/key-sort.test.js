import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { KeySort } from "../../../src/transforms/select/key-sort.js";

function sorted(rows, limit, runRows) {
  const sort = new KeySort(limit, runRows);
  for (const row of rows) if (sort.admits(row[0])) sort.add(row);
  const result = [...sort.sorted()];
  sort.close();
  return result;
}

const inMemory = (rows, limit) => rows.toSorted((a, b) => b[0] - a[0]).slice(0, limit);

describe("KeySort", () => {
  it("equals a stable sort, whatever the limit and the length of its runs", () => {
    const keys = fc.array(fc.nat(20), { maxLength: 400, size: "max" });
    const limits = fc.oneof(fc.integer({ min: 1, max: 60 }), fc.constant(Infinity));
    function agrees(keys, limit, runRows) {
      const rows = keys.map((key, offset) => [key, offset]);
      expect(sorted(rows, limit, runRows)).toEqual(inMemory(rows, limit));
    }
    fc.assert(fc.property(keys, limits, fc.integer({ min: 2, max: 200 }), agrees), { seed: 1 });
  });

  it("merges runs from disk", () => {
    const rows = Array.from({ length: 140_000 }, (_, offset) => [Math.sin(offset % 50_000), offset]);
    expect(sorted(rows).join()).toBe(inMemory(rows).join());
  });
});
