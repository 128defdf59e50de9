import { expect, test } from "vitest";
import { withAbbreviations } from "../../src/model/tagging/context.js";
import { findAbbreviations } from "../../src/text/abbreviations.js";

test.each([
  ["We studied myotonic dystrophy (MD) here.", [["MD", "myotonic dystrophy"]]],
  ["We studied PKB (protein kinase B) here.", [["PKB", "protein kinase B"]]],
  ["It is protein kinase B (PKB; also called Akt).", [["PKB", "protein kinase B"]]],
  ["It was found in the gut (Fig. 2) and in mice (n = 4).", []],
])("definitions in %s", (text, expected) => {
  expect(findAbbreviations(text).map(({ short, long }) => [short.text, long.text])).toEqual(expected);
});

test("every use of an abbreviation takes after its long form, unless it is part of a longer name", () => {
  const text = "MD is rare. In myotonic dystrophy (MD), the MD kinase is lost.";
  const mention = (type, words, score, start = text.indexOf(words)) => ({
    type,
    start,
    end: start + words.length,
    score,
  });
  const found = [
    mention("Gene", "MD", 0.6),
    mention("Disease", "myotonic dystrophy", 1),
    mention("Gene", "MD kinase", 0.9),
  ];
  const likely = withAbbreviations(text, found, 0.6).filter(({ score }) => score > 0.5);
  expect(
    likely.sort((a, b) => a.start - b.start).map(({ type, start, end }) => `${type}:${text.slice(start, end)}`),
  ).toEqual(["Disease:MD", "Disease:myotonic dystrophy", "Disease:MD", "Gene:MD kinase"]);
});
