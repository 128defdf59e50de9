import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { plainSpelling, wordForm } from "../../src/text/word-form.js";

describe("plainSpelling", () => {
  it.each([
    ["IκBα", "IkappaBalpha"],
    ["ΔN", "DeltaN"],
    ["ω", "omega"],
    ["µM", "muM"],
    ["naïve", "naive"],
    ["ﬁbre", "fibre"],
    ["phos\u00ADphate", "phosphate"],
    ["–", "-"],
    ["−", "-"],
    ["′", "'"],
    ["Akt", "Akt"],
  ])("spells %s as %s", (token, plain) => {
    expect(plainSpelling(token)).toBe(plain);
  });
});

describe("wordForm", () => {
  it("gives one key to a word in any case or script, and one to all numbers", () => {
    expect(["TNFα", "tnfALPHA", "1984", "²"].map(wordForm)).toEqual(["tnfalpha", "tnfalpha", "0", "0"]);
  });

  it("is never empty", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary", minLength: 1, maxLength: 3 }), (token) => {
        expect(wordForm(token)).not.toBe("");
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
