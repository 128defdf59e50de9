import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { TOKEN, tokenize } from "../../src/text/tokenize.js";

const words = (text, ...range) => tokenize(text, ...range).map(({ start, end }) => text.slice(start, end));

describe("tokenize", () => {
  it("separates letters, digits and other characters", () => {
    expect(words("IL-2Rα binds (p<0.05).")).toEqual("IL - 2 Rα binds ( p < 0 . 05 ) .".split(" "));
  });

  it("gives string indices, and keeps a character beyond U+FFFF whole", () => {
    expect(tokenize("𝛼 MEK1\r\n🧬")).toEqual([
      { start: 0, end: 2 },
      { start: 3, end: 6 },
      { start: 6, end: 7 },
      { start: 9, end: 11 },
    ]);
  });

  it("counts from the start of the text when given a range", () => {
    expect(tokenize("Ras binds Raf", 4, 12)).toEqual([
      { start: 4, end: 9 },
      { start: 10, end: 12 },
    ]);
  });

  it("keeps accents and soft hyphens inside a word, and makes no token of a zero-width character", () => {
    expect(words("nai\u0308ve phos\u00ADphate \u200B Akt\u200B")).toEqual(["nai\u0308ve", "phos\u00ADphate", "Akt"]);
  });

  it("finds just what its pattern does, where ASCII meets other characters", () => {
    const unit = fc.constantFrom(..."aZ09 \t-._αé²٣\u0301\u00ad\u200b\u00a0\u0085𝛼🧬\u{e0001}", "\ud800");
    fc.assert(
      fc.property(fc.string({ unit }), (text) => void expect(words(text)).toEqual(text.match(TOKEN) ?? [])),
      { seed: 1, numRuns: 2000 },
    );
  });

  it("covers every visible character of any text once, in order", () => {
    const visible = (text) => text.replace(/[\s\p{Cf}]/gu, "");
    const texts = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" }), fc.string());
    fc.assert(
      fc.property(texts, (text) => {
        expect(visible(words(text).join(""))).toBe(visible(text));
        expect(words(text).filter((word) => word === "" || word !== word.trim() || !word.isWellFormed())).toEqual([]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
