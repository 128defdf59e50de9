import { describe, expect, it } from "vitest";
import { parsePhrase, PhraseCounter } from "../../../src/transforms/select/phrase.js";

function occurrences(term, text) {
  const phrase = parsePhrase(term.replace(/\*$/, ""), term.endsWith("*"));
  const counts = new Map();
  new PhraseCounter([phrase]).count(text, counts);
  return counts.get(phrase) ?? 0;
}

describe("matching a phrase", () => {
  it.each([
    [["NF-κB", "NF‐kappaB", "nf-kappa B", "NFκB", "NF kappa-B"]],
    [["IL-2", "IL2", "il 2", "IL–2"]],
    [["TGF-β1", "TGF-beta 1", "TGFβ-1", "TGF-ß1"]],
    [["cell cycle", "Cell-cycle", "cell\u00a0 cycle"]],
    [["co-immunoprecipitation", "coimmunoprecipitation", "coimmuno\u00adprecipitation"]],
    [["Sjögren's", "Sjogren’s", "Sjo\u0308gren's"]],
    [["Ca2+", "Ca²⁺"]],
    [["5'-UTR", "5′ UTR"]],
    [["Pten-/-", "Pten−/−", "Pten -/-"]],
    [["α-actin", "𝛼-actin", "Alpha actin"]],
  ])("takes each of %j for each other", (spellings) => {
    for (const term of spellings) {
      for (const text of spellings) expect([term, text, occurrences(term, `Of (${text}).`)]).toEqual([term, text, 1]);
    }
  });

  it.each([
    ["p53", "p53-dependent, anti-p53 and p53/p21", 3],
    ["p53", "Tp53 and p531", 0],
    ["Akt", "Akt1", 0],
    ["Akt*", "Akt1, AKT and pAkt", 2],
    ["IL-2", "IL-21, IL-2R and IL-2α", 0],
    ["IL-12", "IL-1-2", 0],
    ["14-3-3", "1433 and 14–3–3", 1],
    ["ATP", "at P < 0.05", 0],
    ["cell cycle", "a cell. Cycle, a cell\ncycle", 0],
    ["cell cycl*", "cell cycling", 1],
    ["Herceptin", "Herceptin™", 1],
    ["CD4+", "CD4- or CD4+CD25+", 1],
    ["Pten-/-", "Pten+/- or Pten/Akt", 0],
    ["a.c", "abc", 0],
    ["[3H]thymidine", "with [3H]-thymidine", 1],
    ["белок", "Белок, белоки", 1],
  ])("finds %j in %j %i times", (term, text, count) => {
    expect(occurrences(term, text)).toBe(count);
  });
});
