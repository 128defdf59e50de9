import fc from "fast-check";
import { expect, test } from "vitest";
import { Lattice, tagOf, TAGS } from "../../src/model/tagging/lattice.js";

/** Every set of non-overlapping mentions among the tokens from `first` on. */
function markings(first, length) {
  if (first >= length) return [[]];
  const all = markings(first + 1, length);
  for (let last = first; last < length; last++) {
    all.push(...markings(last + 1, length).map((rest) => [{ first, last }, ...rest]));
  }
  return all;
}

test("the lattice's probabilities are those of listing every marking", () => {
  const token = fc.array(fc.integer({ min: -8, max: 8 }), { minLength: TAGS, maxLength: TAGS });
  const property = fc.property(fc.array(token, { minLength: 1, maxLength: 5 }), (rows) => {
    const weightOf = (marking) =>
      Math.exp(
        marking.reduce(
          (sum, m) => sum + rows.reduce((s, row, at) => s + (at >= m.first && at <= m.last ? row[tagOf(at, m)] : 0), 0),
          0,
        ),
      );
    const all = markings(0, rows.length);
    const total = all.reduce((sum, marking) => sum + weightOf(marking), 0);
    const probability = (holds) => all.filter((m) => m.some(holds)).reduce((sum, m) => sum + weightOf(m), 0) / total;

    const lattice = new Lattice(Float32Array.from(rows.flat()), 0, TAGS, rows.length);
    expect(lattice.logTotal()).toBeCloseTo(Math.log(total), 6);
    const mentions = lattice.mentions(0);
    expect(mentions).toHaveLength((rows.length * (rows.length + 1)) / 2);
    for (const { first, last, score } of mentions) {
      expect(score).toBeCloseTo(
        probability((m) => m.first === first && m.last === last),
        6,
      );
    }
    rows.forEach((row, at) =>
      row.forEach((_, tag) => {
        const expected = probability((m) => at >= m.first && at <= m.last && tagOf(at, m) === tag);
        expect(lattice.tagProbability(at, tag)).toBeCloseTo(expected, 6);
      }),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a long window of large logits does not overflow", () => {
  const logits = Float32Array.from({ length: 160 * TAGS }, (_, at) => (at % TAGS === 3 ? 40 : -40));
  const mentions = new Lattice(logits, 0, TAGS, 160).mentions(0.5);
  expect(mentions.map(({ first, last }) => [first, last])).toEqual(Array.from({ length: 160 }, (_, at) => [at, at]));
});
