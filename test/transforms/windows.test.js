import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenWindows } from "../../src/model/features/tokens.js";
import { tokenize } from "../../src/text/tokenize.js";
import { WINDOW_TOKENS, windowsOf } from "../../src/text/windows.js";
import { windows } from "../../src/transforms/windows.js";
import { annotated } from "../helpers/toy-corpus.js";

test("the stage adds a window for each sentence that is not skipped", async () => {
  const text = "Akt rose. Bad fell. Crk held.";
  const [document] = await Readable.from([{ id: "d", text, skipped: [{ start: 12, end: 15 }] }])
    .pipe(windows())
    .toArray();
  expect(document.sentences).toHaveLength(3);
  expect(document.windows.map(({ start, end }) => text.slice(start, end))).toEqual(["Akt rose.", "Crk held."]);
});

test("an over-long sentence is cut into bounded windows whose cores hold each token once", () => {
  const property = fc.property(fc.integer({ min: 1, max: 900 }), (words) => {
    const document = { id: "d", text: "gene ".repeat(words).trim() };
    const spans = windowsOf(document);
    const cut = tokenWindows(document, spans, []);
    expect(cut.length > 1).toBe(words > WINDOW_TOKENS);
    expect(Math.max(...cut.map(({ tokens }) => tokens.length))).toBeLessThanOrEqual(WINDOW_TOKENS);
    const decided = cut.flatMap(({ tokens, core }) =>
      tokens.filter(({ start }) => start >= core.start && start < core.end),
    );
    expect(decided.map(({ start }) => start)).toEqual(tokenize(document.text).map(({ start }) => start));
    expect(windowsOf({ ...document, windows: spans })).toEqual(spans);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("a given entity is one nameless token, even inside a word", () => {
  const document = annotated("d", "anti[T1 Protein cyclin D1]s bind");
  const [{ tokens, given }] = tokenWindows(document, windowsOf(document), document.entities);
  expect(tokens.map(({ word, attached }) => [word, attached])).toEqual([
    ["anti", false],
    ["", true],
    ["s", true],
    ["bind", false],
  ]);
  expect(given.map(({ token }) => token)).toEqual([1]);
});

test("a table's cells are windows of their own, and numbers are not read", () => {
  const text = "Odds of A | B rose\nSolute carrier 3 | SLC1A3 | 2.35 | a";
  const sections = [{ type: "table", start: text.indexOf("Solute"), end: text.length }];
  const read = windowsOf({ text, sections }).map(({ start, end }) => text.slice(start, end));
  expect(read).toEqual(["Odds of A | B rose", "Solute carrier 3", "SLC1A3", "a"]);
});
