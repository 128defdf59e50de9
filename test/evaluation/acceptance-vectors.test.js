import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { readPredictions } from "../../src/evaluation/predictions/read.js";
import { scoreDocuments } from "../../src/evaluation/score.js";
import { read } from "../../src/sources/read.js";
import { describeShared, sharedData } from "../helpers/shared.js";

const GE_MODES = ["self", "primary", "strict", "task2", "task3"];
const MODES = {
  ge09: GE_MODES,
  ge11: GE_MODES,
  ge13: GE_MODES,
  epi11: ["self", "primary", "strict", "core"],
  id11: ["self", "primary", "strict"],
  cg13: ["self", "primary", "strict"],
  pc13: ["self", "primary", "strict"],
  cp17: ["self", "primary"],
};

function officialRows(file, corpus) {
  const lines = readFileSync(sharedData("scorer-vectors", file), "utf8").trim().split("\n");
  return lines.map((line) => line.split("\t")).flatMap(([name, ...row]) => (name === corpus ? [row] : []));
}

function countsIn({ gold, goldMatched, answer, answerMatched }) {
  return [gold, goldMatched, answer, answerMatched].map(String);
}

function expectOfficial(scores, rows) {
  const { classes, total, subtotals } = scores;
  const byName = { ...classes, TOTAL: total, "SUB-TOTAL": subtotals?.events, "MOD-TOTAL": subtotals?.modifications };
  for (const [mode, name, ...figures] of rows) {
    const score = byName[name];
    expect(countsIn(score), `${mode} ${name}`).toEqual(figures.slice(0, 4));
    [score.recall, score.precision, score.f].forEach((percent, index) => {
      expect(Math.abs(percent - figures[4 + index]), `${mode} ${name}`).toBeLessThanOrEqual(0.01);
    });
  }
}

describeShared("the official scorers' output", () => {
  test.each(Object.keys(MODES))("is equalled on %s, in every mode, class and document", async (task) => {
    const gold = await read(sharedData(task, "devel")).toArray();
    const onError = (error) => expect.fail(error.message);
    const context = { task, gold: new Map(gold.map((document) => [document.id, document])), onError };
    const predicted = await readPredictions(sharedData("scorer-vectors", task), context);

    const rows = officialRows("expected.tsv", task);
    expect(new Set(rows.map(([mode]) => mode))).toEqual(new Set(MODES[task]));
    for (const mode of MODES[task]) {
      const scores =
        mode === "self" ? scoreDocuments(gold, gold, { task }) : scoreDocuments(gold, predicted, { task, mode });
      expectOfficial(
        scores,
        rows.filter((row) => row[0] === mode),
      );
    }

    for (const [id, ...counts] of officialRows("expected-by-document.tsv", task)) {
      const answer = predicted.filter((document) => document.id === id);
      const { total, subtotals } = scoreDocuments([context.gold.get(id)], answer, { task });
      expect(countsIn(subtotals?.events ?? total), id).toEqual(counts);
    }
  });
});

describeShared("corpora without an official scorer", () => {
  test.each([
    ["rel11", "devel", { task: "rel11" }, 480],
    ["amia", "test", { task: "amia" }, 227],
    ["biored", "devel/Dev.PubTator", { task: "relations", mode: "concepts" }, 1162],
    ["bc2gm", "test", { task: "entities" }, 6331],
  ])("%s scores 100 against itself, with every gold item counted", async (corpus, split, options, items) => {
    const { total } = await evaluate(sharedData(corpus, split), sharedData(corpus, split), options);
    expect(total).toMatchObject({ gold: items, answer: items, f: 100 });
  });
});
