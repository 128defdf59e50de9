import { readableWindows } from "../annotator.js";
import { firstRows } from "../features/tokens.js";
import type { Labels } from "../model.js";
import type { Architecture } from "../network/encoder.js";
import type { Matrix } from "../tensorflow/ops.js";
import type { Corpus, Objective } from "../training/objective.js";
import { type Pass, UNKNOWN } from "../training/pass.js";
import { listCandidates } from "./candidates.js";
import { candidateFeed, pairFeed } from "./feeds.js";
import { GoldGraph } from "./gold.js";
import { type Edge, listPairs, type Node, type Pair, predictedEdges, predictedNodes } from "./graph.js";
import { learnSchema, MODIFIERS } from "./schema.js";
import { Structure } from "./structure.js";
import { EVENT_THRESHOLDS, EventTask } from "./task.js";

/** Each stage also learns from what the one before gets wrong: its predictions above this join the gold. */
const PROPOSED_ABOVE = 0.2;

/** Trains the four stages together. What a corpus does not mark is left out of the loss on its documents. */
export class EventObjective implements Objective<GoldGraph> {
  readonly labels: Labels;
  readonly givenTypes: string[];
  readonly thresholds = EVENT_THRESHOLDS;
  readonly #task: EventTask;
  readonly #structure: Structure;

  constructor(architecture: Architecture, corpora: Corpus[]) {
    const schema = learnSchema(corpora.flatMap(({ documents }) => documents));
    this.labels = { kind: "events", schema };
    this.#task = new EventTask(architecture, schema);
    this.#structure = this.#task.structure;
    this.givenTypes = schema.given;
  }

  examples({ documents }: Corpus): GoldGraph[] {
    const marked = new Structure(learnSchema(documents));
    return documents.flatMap((document) =>
      readableWindows(document, this.#task).map((window) => new GoldGraph(document, window, this.#structure, marked)),
    );
  }

  addLosses(pass: Pass, batch: GoldGraph[], { encoding, logits }: Record<string, Matrix>, epoch: number): void {
    const structure = this.#structure;
    // In the first epoch the predictions are noise.
    const threshold = epoch > 1 ? PROPOSED_ABOVE : 1;
    const rows = firstRows(batch.map(({ window }) => window));

    const tokenTargets = new Float32Array(logits.tensor.size);
    batch.forEach((gold, index) => tokenTargets.set(gold.tokenTargets, rows[index] * logits.width));
    const tokenScores = pass.addLabelLoss(logits, tokenTargets);
    const nodes = batch.map((gold, index): Node[] => {
      const proposed = predictedNodes(
        structure,
        gold.window,
        tokenScores.subarray(rows[index] * logits.width),
        threshold,
      );
      return [...gold.nodes, ...proposed.filter((node) => gold.marked.types.includes(node.type) && !gold.has(node))];
    });

    const pairs = listPairs(structure, nodes);
    if (pairs.length === 0) return;
    const scored = pass.run("edges", { encoding, ...pairFeed(structure, rows, nodes, pairs) });
    const edgeTargets = this.#edgeTargets(batch, pairs);
    const edgeScores = pass.addLabelLoss(scored.logits, edgeTargets);
    // Gold outranks every prediction, and a label that the corpus does not mark is never proposed.
    const offered = edgeScores.map((score, at) => (edgeTargets[at] === 0 ? score : edgeTargets[at] * 2));
    const edges: Edge[] = predictedEdges(structure, pairs, offered, threshold);

    const candidates = listCandidates(structure, nodes, edges);
    if (candidates.length === 0) return;
    const judged = pass.run("events", { encoding, pairs: scored.pairs, ...candidateFeed(structure, rows, candidates) });
    const eventTargets = candidates.flatMap((candidate) => {
      const gold = batch[candidate.window];
      const event = gold.eventOf(candidate);
      const modifiers = MODIFIERS.map((modifier) =>
        event && gold.marked.schema.modifiers.includes(modifier) ? Number(event[modifier] === true) : UNKNOWN,
      );
      return [Number(event !== undefined), ...modifiers];
    });
    pass.addLabelLoss(judged.logits, Float32Array.from(eventTargets));
  }

  #edgeTargets(batch: GoldGraph[], pairs: Pair[]): Float32Array {
    const { edgeLabels } = this.#structure;
    const targets = new Float32Array(pairs.length * edgeLabels.length).fill(UNKNOWN);
    for (const { index, window, source, target, labels } of pairs) {
      const gold = batch[window];
      const present = gold.labelsBetween(source, target);
      for (const label of labels) {
        if (!gold.marked.marks(source.type, edgeLabels[label])) continue;
        targets[index * edgeLabels.length + label] = Number(present.includes(edgeLabels[label]));
      }
    }
    return targets;
  }
}
