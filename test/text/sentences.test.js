import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitSentences } from "../../src/text/sentences.js";
import { describeShared, sharedData } from "../helpers/shared.js";

const split = (text, keepWhole) => splitSentences(text, keepWhole).map(({ start, end }) => text.slice(start, end));

/** "|" stands for the space between two sentences. */
function expectBoundaries(marked) {
  expect(split(marked.replaceAll("|", " "))).toEqual(marked.split("|"));
}

describe("splitSentences", () => {
  it("pitfall 15: splits after a single capital, and not inside a name or a number", () => {
    expectBoundaries("Forskolin activates protein kinase A.|The p65.p50 dimer rose 3.1 +/- 0.4 fold.");
  });

  it('pitfall 16: does not split after "et al."', () => {
    expectBoundaries("Roe et al. [2011] found that SRC binds FAK.");
  });

  it("pitfall 17: does not split inside a species name or a given entity", () => {
    expectBoundaries("X. campestris pv. vesicatoria induces PR1.");
    const text = "Cells lack factor X. Alpha chains. They die.";
    expect(split(text)).toHaveLength(3);
    expect(split(text, [{ start: 11, end: 26 }])).toEqual(["Cells lack factor X. Alpha chains.", "They die."]);
  });

  it.each([
    "Akt rose [3].|Bad fell (Roe et al., 2001; Doe et al. 2003).|Myc did not.",
    "Akt rose. [3,4]|Bad fell. [5–7]|Myc did not.",
    "Akt rose.3,4|Bad fell.¹²|Myc did not.",
    "Akt rose.|[3H]Thymidine uptake fell.|¹²⁵I was used.",
    "It was shown by Roe et al.|Akt rose.",
    "Akt rose (Fig. 2A, cf. Suppl. Fig. S1).|Fig. 3 shows why.|See ref. 4 and Eq. 2.",
    "Akt rose. (Fig. 2).|Bad fell.",
    "It was a gift of J. Roe and Dr. A. B. Doe.|Mary K. Poe made it.",
    "It activates NF-kappa B.|Transfection was not needed.",
    "It grows in E. coli.|S. aureus, Bacillus sp. X1 and anti-E. coli serum do not.",
    "The signal fell.|β-Catenin rose.|p53 fell.|mRNA was lost.|wingless was not.",
    "Akt binds Bad.|(A) Blot.|(B, C) Gels.|d, Counts.|a Scheme of the assay.|E. Model.",
    "Mice got 5 mg i.p. daily, i.e. 35 mg vs. 7 mg.|Bars are s.e.m.|Stars mark hits.",
    "Cells made NO.|5 mice died at 37 °C.|Two lived for 2 h.|None grew.",
    "It came from Acme Inc. (St. Louis, MO; cat. no. 12).|We used it.",
    "1. Akt binds Bad.|2. Bad binds Myc.",
    'Does it bind?|Yes!|"It does."|We checked.|(We really did.)|Nobody else has.',
    "An unclosed (bracket ends here.|The text goes on.",
  ])("splits %s", expectBoundaries);

  it("splits where the space after a stop is missing", () => {
    expect(split("Akt was lost.The cells died.")).toEqual(["Akt was lost.", "The cells died."]);
  });

  it("ends a sentence at any line break, and trims it", () => {
    expect(splitSentences(" Results \r\n\r\nRaf (a\nkinase) binds\u2028MEK ")).toEqual([
      { start: 1, end: 8 },
      { start: 13, end: 19 },
      { start: 20, end: 33 },
      { start: 34, end: 37 },
    ]);
    expect(splitSentences(" \n ")).toEqual([]);
  });

  it("crosses a line break for a given entity alone", () => {
    expect(split("It binds cyclin\n  D1.\nNext", [{ start: 9, end: 20 }])).toEqual(["It binds cyclin\n  D1.", "Next"]);
  });

  it("puts every visible character of any text in one sentence, and cuts no given span", () => {
    const pieces = fc.constantFrom(
      ". ",
      ".",
      "?",
      " ",
      "\n",
      "\r",
      "(",
      ")",
      "[3]",
      "The ",
      "A",
      "et al",
      "cells",
      "²",
    );
    const texts = fc.array(fc.oneof(pieces, pieces, fc.string({ unit: "binary", maxLength: 2 })), { size: "medium" });
    fc.assert(
      fc.property(texts, fc.nat(60), fc.nat(20), (parts, start, length) => {
        const text = parts.join("");
        const sentences = split(text);
        expect(sentences.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
        expect(sentences.filter((s) => s === "" || s !== s.trim() || /[\r\n]/.test(s) || !s.isWellFormed())).toEqual(
          [],
        );
        const end = start + length;
        const touched = splitSentences(text, [{ start, end }]).filter((s) => s.start < end && s.end > start);
        expect(touched.length).toBeLessThanOrEqual(1);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describeShared("splitSentences on the GENIA gold", () => {
  function exactSpanF(splits) {
    let [right, gold, found] = [0, 0, 0];
    for (const name of splits) {
      for (const file of readdirSync(sharedData("sentences", "genia", name))) {
        const lines = readFileSync(sharedData("sentences", "genia", name, file), "utf8")
          .trim()
          .split(/\s*\n\s*/);
        const spans = new Set();
        let text = "";
        for (const line of lines) {
          spans.add(`${text.length}-${text.length + line.length}`);
          text += line + (text === "" ? "\n" : " ");
        }
        const sentences = splitSentences(text);
        right += sentences.filter(({ start, end }) => spans.has(`${start}-${end}`)).length;
        gold += lines.length;
        found += sentences.length;
      }
    }
    return (200 * right) / (gold + found);
  }

  it("scores F 99.9 on train, dev and future_use", () => {
    expect(exactSpanF(["train", "dev", "future_use"])).toBeGreaterThan(99.9);
  });

  it("scores F 99.5 on test", () => {
    expect(exactSpanF(["test"])).toBeGreaterThan(99.5);
  });
});
