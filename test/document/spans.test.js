import fc from "fast-check";
import { expect, test } from "vitest";
import { overlaps, SpanIndex } from "../../src/document/spans.js";

const spans = fc.tuple(fc.nat(50), fc.nat(20)).map(([start, length]) => ({ start, end: start + length }));

test("an index finds what a search through all spans finds, in their order", () => {
  fc.assert(
    fc.property(fc.array(spans, { maxLength: 40, size: "max" }), spans, (all, wanted) => {
      expect(new SpanIndex(all).overlapping(wanted)).toEqual(all.filter((span) => overlaps(span, wanted)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
