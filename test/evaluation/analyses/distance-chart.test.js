import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { distanceChart } from "../../../src/evaluation/analyses/distance-chart.js";

const SCORED = {
  tokens: "0-4",
  gold: 2,
  goldMatched: 1,
  answer: 1,
  answerMatched: 1,
  precision: 100,
  recall: 50,
  f: 67,
};
const UNANSWERED = {
  ...SCORED,
  tokens: "5-9",
  goldMatched: 0,
  answer: 0,
  answerMatched: 0,
  precision: 0,
  recall: 0,
  f: 0,
};

function parse(svg) {
  const found = { tags: [], texts: [] };
  const parser = new SaxesParser();
  parser.on("opentag", ({ name }) => found.tags.push(name));
  parser.on("text", (text) => found.texts.push(text));
  parser.write(svg).close();
  return found;
}

test("a system's name stays text", () => {
  const name = '<b>R&D</b> "run" 2';
  const { tags, texts } = parse(distanceChart([{ name: `${name}\x01`, bins: [SCORED] }]));
  expect(texts).toContain(`${name} `);
  expect(tags).not.toContain("b");
});

test("a bin without answers has a point for recall and F, but none for precision", () => {
  const { tags } = parse(distanceChart([{ name: "run", bins: [SCORED, UNANSWERED] }]));
  expect(tags.filter((tag) => tag === "circle")).toHaveLength(3 + 2);
});
