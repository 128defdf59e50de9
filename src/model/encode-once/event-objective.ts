import { listCandidates } from "../events/candidates.js";
import { goldGraphs } from "../events/gold.js";
import { listPairs, predictedEdges, predictedNodes } from "../events/graph.js";
import type { Schema } from "../events/schema.js";
import type { Targets } from "../events/targets.js";
import { EventTask } from "../events/task.js";
import { firstRows } from "../features/tokens.js";
import type { Matrix } from "../tensorflow/ops.js";
import type { Pass } from "../training/pass.js";
import type { Corpus } from "../training/regimen.js";
import { candidateFeed, pairFeed } from "./feeds.js";
import type { Objective } from "./regimen.js";

/** Each stage also learns from what the one before gets wrong: its predictions above this join the gold. */
export const PROPOSED_ABOVE = 0.2;

/** Trains the four stages together. */
export class EventObjective implements Objective<Targets> {
  readonly givenTypes: string[];
  readonly #task: EventTask;

  constructor(schema: Schema) {
    this.#task = new EventTask(schema);
    this.givenTypes = schema.given;
  }

  examples(corpus: Corpus): Targets[] {
    return goldGraphs(corpus.documents, corpus, this.#task);
  }

  addLosses(pass: Pass, batch: Targets[], { encoding, logits }: Record<string, Matrix>, epoch: number): void {
    const { structure } = this.#task;
    // In the first epoch the predictions are noise.
    const threshold = epoch > 1 ? PROPOSED_ABOVE : 1;
    const rows = firstRows(batch.map(({ window }) => window));

    const tokenTargets = new Float32Array(logits.tensor.size);
    batch.forEach((gold, index) => tokenTargets.set(gold.tokenTargets, rows[index] * logits.width));
    const tokenScores = pass.addLabelLoss(logits, tokenTargets);
    const nodes = batch.map((gold, index) => {
      const scores = tokenScores.subarray(rows[index] * logits.width);
      const proposed = predictedNodes(structure, gold.window, scores, threshold);
      return [...gold.nodes, ...proposed.filter((node) => gold.refutes(node))];
    });

    const pairs = listPairs(structure, nodes);
    if (pairs.length === 0) return;
    const scored = pass.run("edges", { encoding, ...pairFeed(structure, rows, nodes, pairs) });
    const edgeTargets = Float32Array.from(pairs.flatMap((pair) => batch[pair.window].edgeTargets(pair)));
    const edgeScores = pass.addLabelLoss(scored.logits, edgeTargets);
    // Gold outranks every prediction, and a label that the corpus does not mark is never proposed.
    const offered = edgeScores.map((score, at) => (edgeTargets[at] === 0 ? score : edgeTargets[at] * 2));

    const candidates = listCandidates(structure, nodes, predictedEdges(structure, pairs, offered, threshold));
    if (candidates.length === 0) return;
    const judged = pass.run("events", { encoding, pairs: scored.pairs, ...candidateFeed(structure, rows, candidates) });
    const eventTargets = candidates.flatMap((candidate) => batch[candidate.window].eventTargets(candidate));
    pass.addLabelLoss(judged.logits, Float32Array.from(eventTargets));
  }
}
