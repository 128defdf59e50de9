import type { Batching } from "../batching.js";
import { inBatches } from "../collections.js";
import { EVENT_LABELS } from "../events/candidates.js";
import { givenNodes, JOIN_LABELS, type Node } from "../events/graph.js";
import { MODIFIERS } from "../events/schema.js";
import type { Structure } from "../events/structure.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { Runner } from "../network/ops.js";
import type { Network, Reading } from "../reading.js";
import type { WordVectors } from "../storage/vectors.js";
import {
  type CandidateWindow,
  type Stage,
  type StageShape,
  stageShapes,
  WindowCutter,
  windowFeed,
} from "./candidates.js";

const WINDOWS_A_CALL = { cpu: 16, gpu: 256 };

/** Makes one forward pass for each candidate of each stage. */
export class WindowNetwork implements Network {
  readonly #shapes: Map<Stage, StageShape>;

  constructor(
    private readonly structure: Structure,
    private readonly vectors: WordVectors,
    private readonly runner: Runner,
    private readonly batching: Batching,
  ) {
    this.#shapes = stageShapes(structure);
  }

  async read(windows: TokenWindow[]): Promise<Reading> {
    const cuttersFor = (nodes: Node[][]): WindowCutter[] =>
      windows.map(({ tokens }, index) => new WindowCutter(this.structure, tokens, nodes[index]));
    return {
      tokens: await this.#tokenScores(windows, cuttersFor(windows.map(givenNodes))),
      edges: async (nodes, pairs) => {
        const cutters = cuttersFor(nodes);
        const scores = await this.#score("edges", pairs, (pair) => cutters[pair.window].ofPair(pair));
        return Float32Array.from(scores.flatMap((row) => [...row]));
      },
      events: async (nodes, candidates) => {
        const cutters = cuttersFor(nodes);
        const grouping = await this.#score("events", candidates, (one) => cutters[one.window].ofCandidate(one));
        // The last stage sees the trigger alone, so one pass serves all of its events.
        const triggers = [...new Map(candidates.map(({ trigger, window }) => [trigger, window]))];
        const modifiers = await this.#score("modifiers", triggers, ([node, at]) =>
          cutters[at].around(node.token, [node]),
        );
        const modifiersOf = new Map(triggers.map(([trigger], index) => [trigger, modifiers.at(index)]));
        const scores = new Float32Array(candidates.length * EVENT_LABELS);
        candidates.forEach(({ trigger }, index) => {
          scores.set(
            [grouping[index][0], ...(modifiersOf.get(trigger) ?? MODIFIERS.map(() => 0))],
            index * EVENT_LABELS,
          );
        });
        return scores;
      },
    };
  }

  /** Given entities are never candidates, and no token joins the next: every node is one token. */
  async #tokenScores(windows: TokenWindow[], cutters: WindowCutter[]): Promise<Float32Array> {
    const rows = firstRows(windows);
    const all = windows.flatMap(({ tokens }, window) => tokens.map(({ entity }, token) => ({ window, token, entity })));
    const open = all.filter(({ entity }) => !entity);
    const found = await this.#score("nodes", open, ({ window, token }) => cutters[window].around(token));
    const width = this.structure.nodeLabels.length + JOIN_LABELS;
    const scores = new Float32Array(all.length * width);
    found.forEach((row, index) => scores.set(row, (rows[open[index].window] + open[index].token) * width));
    return scores;
  }

  /** A row of confidences for each item, or no rows if the model lacks the stage. */
  async #score<Item>(stage: Stage, items: Item[], cut: (item: Item) => CandidateWindow): Promise<Float32Array[]> {
    const labels = this.#shapes.get(stage)?.labels;
    if (labels === undefined) return [];
    const rows: Float32Array[] = [];
    const size = WINDOWS_A_CALL[this.batching.gpuBatchTokens === undefined ? "cpu" : "gpu"];
    for (const batch of inBatches(items, size)) {
      const { scores } = await this.runner.run(stage, windowFeed(batch.map(cut), this.vectors));
      batch.forEach((_, index) => rows.push(scores.subarray(index * labels, (index + 1) * labels)));
    }
    return rows;
  }
}
