import fc from "fast-check";
import { expect, test } from "vitest";
import { fromCodePoints, offsetsOf, toCodePoints } from "../../src/document/offsets.js";

test("offsets agree with counting code points, for any text", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "κ", "𝛼", "😀", "\n", "\ud835", "\udefc") });
  const agree = fc.property(texts, (text) => {
    const { toCodePoint, toIndex } = offsetsOf(text);
    const characters = [...text];
    for (let count = 0; count <= characters.length; count++) {
      const index = characters.slice(0, count).join("").length;
      expect([toIndex(count), toCodePoint(index)]).toEqual([index, count]);
    }
  });
  fc.assert(agree, { seed: 1 });
});

test("every span field is converted, and the argument is left alone", () => {
  const documentWith = (start, end) => {
    const span = { start, end };
    const lists = ["sections", "sentences", "tokens", "windows", "skipped", "alternatives"];
    return {
      text: "𝛼 MEK1 binds ERK2.",
      ...Object.fromEntries(lists.map((name) => [name, [span]])),
      entities: [{ id: "T1", ...span, fragments: [span] }],
      events: [{ id: "E1", trigger: { ...span, fragments: [span] } }],
    };
  };
  const inMemory = documentWith(3, 7);
  expect(toCodePoints(inMemory)).toEqual(documentWith(2, 6));
  expect(inMemory).toEqual(documentWith(3, 7));
  expect(fromCodePoints(documentWith(2, 6))).toEqual(inMemory);
});

test("a document without surrogate pairs is not copied", () => {
  const document = { text: "NF-κB", tokens: [{ start: 0, end: 2 }] };
  expect(toCodePoints(document)).toBe(document);
});
