import { expect, test } from "vitest";
import { goldGraphs } from "../../src/model/events/gold.js";
import { listPairs } from "../../src/model/events/graph.js";
import { learnSchema } from "../../src/model/events/schema.js";
import { EventTask } from "../../src/model/events/task.js";
import { parametersOf } from "../../src/model/network/parameters.js";
import { Random } from "../../src/model/random.js";
import { WindowCutter } from "../../src/model/windowed/candidates.js";
import { windowPrograms } from "../../src/model/windowed/programs.js";
import { WindowRegimen } from "../../src/model/windowed/regimen.js";
import { annotated, toyCorpus } from "../helpers/toy-corpus.js";

const filler = "word ".repeat(30);
const document = annotated("d", `${filler}[T1 Protein Akt] is [E1 Binding bound]${` ${filler}`}`, { E1: "Theme:T1" });
const task = new EventTask(learnSchema([document]));
const [gold] = goldGraphs([document], { documents: [document] }, task);
const cutter = new WindowCutter(task.structure, gold.window.tokens, gold.nodes);

test("a token's window is 41 tokens, centred, and ends with the sentence", () => {
  const { tokens, features } = cutter.around(32);
  expect([tokens.length, tokens[20].word]).toEqual([41, "bound"]);
  expect(features.distance.map((value) => value - features.distance[20])).toEqual(tokens.map((_, at) => at - 20));
  expect(cutter.around(2).tokens).toHaveLength(23);
});

test("a pair's window has 15 tokens on each side, and mirrored positions when the target comes first", () => {
  const { features } = cutter.ofPair(listPairs(task.structure, [gold.nodes])[0]);
  expect(features.position).toEqual([...Array(15).fill(5), 6, 7, 8, ...Array(15).fill(9)]);
  expect(features.nodeType.slice(14, 19)).toEqual([0, 1, 0, 2, 0]);
});

test.each([
  ["4mha-4cnn", 4, 4, 256],
  ["4cnn-4mha", 4, 4, 256],
  ["4mha", 4, 0, 4 * 232],
  ["1mha", 1, 0, 232],
  ["4cnn", 0, 4, 256],
])("%s has %i attentions and %i convolutions, and pools %i features", (name, attentions, convolutions, pooled) => {
  const parameters = parametersOf({ edges: windowPrograms({ name, dropout: 0.1 }, task.structure, 200).edges });
  const count = (pattern) => parameters.filter((parameter) => pattern.test(parameter.name)).length;
  expect([count(/query\.weight/), count(/convolution\d\.bias/)]).toEqual([attentions, convolutions]);
  expect(parameters.find((parameter) => parameter.name === "edges.labels.weight").shape).toEqual([pooled, 1]);
});

test("each stage keeps its best weights, and stops ten epochs after them", () => {
  const corpus = { documents: toyCorpus(6), held: toyCorpus(6, 2) };
  const regimen = new WindowRegimen(learnSchema(corpus.documents), { batch: 1000, seed: 1 }, [corpus], undefined);
  const weightsOf = () => new Map(["nodes.w", "edges.w"].map((name) => [name, Float32Array.of(0)]));
  const optimizer = { counters: {}, views: { weights: weightsOf(), kept: weightsOf() } };
  const running = () => regimen.batches(new Random(1), optimizer).map(([{ stage }]) => stage);
  let stage;
  regimen.addLosses = (_pass, batch) => (stage = batch[0].stage);
  for (let epoch = 1; epoch <= 13; epoch++) {
    expect(running()).toContain("nodes");
    for (const weights of optimizer.views.weights.values()) weights[0] = epoch;
    regimen.endEpoch(optimizer, (addLosses) => (addLosses(), stage === "nodes" ? Math.abs(epoch - 3) : 1 / epoch));
  }
  expect(running().sort()).toEqual(["edges", "events", "modifiers"]);
  expect([...optimizer.views.kept.values()].map(([value]) => value)).toEqual([3, 13]);
});
