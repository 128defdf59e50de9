import { LitmillError } from "../document/errors.js";
import type { Document, Span } from "../document/record.js";
import { encode, encoderFeed, encoderWords } from "./encode-once/encoder.js";
import { goldGraphs } from "./events/gold.js";
import { listPairs } from "./events/graph.js";
import type { EventTask } from "./events/task.js";
import type { Token } from "./features/tokens.js";
import { WordFeatures } from "./features/words.js";
import { type Model, programsOf, taskOf } from "./model.js";
import { type EncodeOnceArchitecture, isWindowed, type WindowArchitecture } from "./network/architecture.js";
import { HEADS } from "./network/locality.js";
import type { Program, RunnerSource } from "./network/ops.js";
import { readableWindows } from "./task.js";
import { WindowCutter, windowFeed } from "./windowed/candidates.js";
import { windowPrograms } from "./windowed/programs.js";

export interface AttentionMaps {
  words: string[];
  /** For each layer, how much each word attends to each, summed over the heads. */
  layers: number[][][];
}

interface Probed {
  tokens: Token[];
  outputs: Record<string, Float32Array>;
}

/**
 * The attention of a model's first network on the first window that has all the `mentions`. A window
 * network is shown judging an edge, so there they are the ends of a pair of the document's annotations.
 */
export async function attentionMaps(
  model: Model,
  runtime: RunnerSource,
  document: Document,
  mentions: string[],
): Promise<AttentionMaps> {
  const { architecture } = model;
  if (architecture.name === "bilstm" || architecture.name === "4cnn") {
    throw new LitmillError("BAD_OPTION", `the model ${model.name} is a ${architecture.name}, which has no attention`);
  }
  const probed = isWindowed(architecture)
    ? await probePair(model, architecture, runtime, document, mentions)
    : await probeSentence(model, architecture, runtime, document, mentions);
  if (!probed) {
    const wanted = isWindowed(architecture)
      ? "annotated pair that the model could link"
      : "sentence that the model reads";
    const reason = `it has no ${wanted}${mentions.length > 0 ? ` with ${mentions.join(" and ")}` : ""}`;
    throw new LitmillError("BAD_DOCUMENT", reason, { documentId: document.id });
  }
  const { tokens, outputs } = probed;
  const queries = Object.keys(outputs).filter((name) => name.endsWith(".query"));
  return {
    words: tokens.map(({ start, end }) => document.text.slice(start, end)),
    layers: queries
      .sort()
      .map((name) => summedHeads(outputs[name], outputs[name.replace(/query$/, "key")], tokens.length)),
  };
}

async function probePair(
  model: Model,
  architecture: WindowArchitecture,
  runtime: RunnerSource,
  document: Document,
  mentions: string[],
): Promise<Probed | undefined> {
  const task = taskOf(model) as EventTask;
  const textOf = ({ start, end }: Span): string => document.text.slice(start, end);
  for (const gold of goldGraphs([document], { documents: [document] }, task)) {
    const pair = listPairs(task.structure, [gold.nodes]).find(({ source, target }) =>
      mentions.every((mention) => mention === textOf(source.span) || mention === textOf(target.span)),
    );
    if (!pair) continue;
    const window = new WindowCutter(task.structure, gold.window.tokens, gold.nodes).ofPair(pair);
    const { edges } = windowPrograms(architecture, task.structure, model.vectors.width, true);
    const runner = await runtime.open({ edges }, model.members[0].weights);
    const outputs = await runner.run("edges", windowFeed([window], model.vectors)).finally(() => runner.release());
    return { tokens: window.tokens, outputs };
  }
  return undefined;
}

async function probeSentence(
  model: Model,
  architecture: EncodeOnceArchitecture,
  runtime: RunnerSource,
  document: Document,
  mentions: string[],
): Promise<Probed | undefined> {
  const task = taskOf(model);
  const window = readableWindows(document, task).find(({ core }) =>
    mentions.every((mention) => document.text.slice(core.start, core.end).includes(mention)),
  );
  if (!window) return undefined;
  const [member] = model.members;
  const encoder: Program = (ops) => {
    const probe = {};
    return { encoding: encode(ops, architecture, task.givenTypes.length, probe), ...probe };
  };
  const runner = await runtime.open({ words: programsOf(model, member).words, encoder }, member.weights);
  try {
    const { words } = await runner.run(
      "words",
      new WordFeatures(member.vocabulary, model.vectors).feed(encoderWords(architecture, [window])),
    );
    const outputs = await runner.run("encoder", { words, ...encoderFeed(architecture, [window], task.givenTypes) });
    return { tokens: window.tokens, outputs };
  } finally {
    await runner.release();
  }
}

function summedHeads(query: Float32Array, key: Float32Array, length: number): number[][] {
  const width = query.length / length;
  const part = (matrix: Float32Array, token: number, head: number): Float32Array =>
    matrix.subarray(token * width + (head * width) / HEADS, token * width + ((head + 1) * width) / HEADS);
  return Array.from({ length }, (_, from) => {
    const sums = Array<number>(length).fill(0);
    for (let head = 0; head < HEADS; head++) {
      const asked = part(query, from, head);
      const scores = sums.map((_, to) => part(key, to, head).reduce((dot, value, at) => dot + value * asked[at], 0));
      const weights = scores.map((score) => Math.exp((score - Math.max(...scores)) / Math.sqrt(width)));
      const total = weights.reduce((sum, weight) => sum + weight);
      weights.forEach((weight, to) => (sums[to] += weight / total));
    }
    return sums;
  });
}
