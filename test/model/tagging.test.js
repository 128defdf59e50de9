import { expect, test } from "vitest";
import { TaggerObjective } from "../../src/model/encode-once/tagger-objective.js";
import { learnTaggerLabels } from "../../src/model/tagging/labels.js";
import { TaggerTask } from "../../src/model/tagging/task.js";
import { annotated } from "../helpers/toy-corpus.js";

test("a corpus teaches only the types that it marks, and an auxiliary one's are not written", () => {
  const corpora = [
    { documents: [annotated("a", "[T1 Protein IL-2] in mice")], auxiliary: false },
    { documents: [annotated("b", "IL-2 in [T1 Species mice]")], auxiliary: true },
  ];
  const labels = learnTaggerLabels(corpora);
  const objective = new TaggerObjective(labels);
  expect(labels).toEqual({ types: ["Protein", "Species"], written: ["Protein"] });
  expect(corpora.map((corpus) => [...objective.examples(corpus)[0].mentions])).toEqual([
    [[0, [{ first: 0, last: 2 }]]],
    [[1, [{ first: 4, last: 4 }]]],
  ]);
});

const task = new TaggerTask({ types: ["Protein"], written: ["Protein"] });
const mention = (start, end, score) => ({ type: "Protein", start, end, score });
const written = (text, mentions, consensus) =>
  task
    .write({ id: "d", text }, [mentions], { mention: 0.45, consensus }, "m")
    .entities.map(({ start, end }) => [start, end]);

test("a name's sure mentions carry a doubtful one", () => {
  const mentions = [mention(0, 3, 0.99), mention(4, 7, 0.35), mention(8, 11, 0.35)];
  expect(written("Bad Bad Sad", mentions, 0)).toEqual([[0, 3]]);
  expect(written("Bad Bad Sad", mentions, 0.5)).toEqual([
    [0, 3],
    [4, 7],
  ]);
});

test("of overlapping mentions the likelier stays", () => {
  expect(written("cyclin D1", [mention(0, 6, 0.46), mention(0, 9, 0.5), mention(7, 9, 0.47)], 0)).toEqual([[0, 9]]);
});

test.each([
  ["Xpd†", ["Xpd"]],
  ["(Lamin A/C", ["Lamin A/C"]],
  ["Rv |", ["Rv"]],
  ["SU(Z)12", ["SU(Z)12"]],
  ["p27(Kip1)", ["p27(Kip1)"]],
  ["-4", ["-4"]],
  ["motif) ligand 13", []],
  ["*", []],
])("the span %j is written as %j", (text, expected) => {
  expect(written(text, [mention(0, text.length, 0.9)], 0).map((span) => text.slice(...span))).toEqual(expected);
});

test("spans that differ by a stray mark count together", () => {
  expect(written("Xpd†", [mention(0, 3, 0.3), mention(0, 4, 0.3)], 0)).toEqual([[0, 3]]);
});
