// The window of tokens that each stage centres on a candidate, with the features of each token.
import { wordForm } from "../../text/word-form.js";
import type { Candidate } from "../events/candidates.js";
import type { Edge, Node, Pair } from "../events/graph.js";
import { MODIFIERS } from "../events/schema.js";
import type { Structure } from "../events/structure.js";
import { headWord, type Token } from "../features/tokens.js";
import { HEADS } from "../network/locality.js";
import type { Feed } from "../network/ops.js";
import { neighbourFeed, sequenceFeed } from "../network/sequences.js";
import type { WordVectors } from "../storage/vectors.js";

/** Tokens on each side of a lone centre, and of a pair or an event. */
const [CENTRE_MARGIN, SPAN_MARGIN] = [20, 15];
const FARTHEST = 63;
const LONGEST_WINDOW = 255;

export type Stage = "nodes" | "edges" | "events" | "modifiers";

export interface StageShape {
  labels: number;
  /** How many values each learned feature takes. */
  features: Record<string, number>;
}

export interface CandidateWindow {
  tokens: Token[];
  /** Each feature's value at each token. */
  features: Record<string, number[]>;
}

/** The stages that a schema needs: relations among given entities need only the edges. */
export function stageShapes({ nodeLabels, edgeLabels, types, schema }: Structure): Map<Stage, StageShape> {
  const [distance, nodeType, role] = [2 * FARTHEST + 1, types.length + 1, edgeLabels.length + 1];
  const shapes: [Stage, StageShape, number][] = [
    ["nodes", { labels: nodeLabels.length, features: { distance, nodeType } }, nodeLabels.length],
    [
      "edges",
      { labels: edgeLabels.length, features: { distance, targetDistance: distance, nodeType, position: 10 } },
      edgeLabels.length,
    ],
    [
      "events",
      { labels: 1, features: { distance, nodeType, chosenRole: role, offeredRole: role, position: 6 } },
      schema.events.length,
    ],
    ["modifiers", { labels: MODIFIERS.length, features: { distance, nodeType } }, schema.modifiers.length],
  ];
  return new Map(shapes.filter(([, , needed]) => needed > 0).map(([stage, shape]) => [stage, shape]));
}

/** Cuts candidate windows from one sentence, given the nodes that are known in it. */
export class WindowCutter {
  constructor(
    private readonly structure: Structure,
    private readonly tokens: Token[],
    private readonly nodes: Node[],
  ) {}

  /** For the first stage and the last. */
  around(centre: number, focus: Node[] = []): CandidateWindow {
    return this.#cut([centre], CENTRE_MARGIN, { distance: distanceFrom(centre), nodeType: this.#nodeType(focus) });
  }

  ofPair({ source, target }: Pair): CandidateWindow {
    const [left, right] = [Math.min(source.token, target.token), Math.max(source.token, target.token)];
    return this.#cut([left, right], SPAN_MARGIN, {
      distance: distanceFrom(source.token),
      targetDistance: distanceFrom(target.token),
      nodeType: this.#nodeType([source, target]),
      // Before, first node, between, second node, after; five more if the target comes first.
      position: (token) => 2 + Math.sign(token - left) + Math.sign(token - right) + (source.token > left ? 5 : 0),
    });
  }

  ofCandidate({ trigger, chosen, offered }: Candidate): CandidateWindow {
    const targets = offered.map(({ pair }) => pair.target);
    const marked = [trigger, ...targets].map(({ token }) => token);
    const [left, right] = [Math.min(...marked), Math.max(...marked)];
    const roleAmong = (edges: Edge[]) => (token: number) =>
      this.structure.edgeLabels.indexOf(edges.find(({ pair }) => pair.target.token === token)?.label ?? "") + 1;
    const [chosenRole, offeredRole] = [roleAmong(chosen), roleAmong(offered)];
    return this.#cut(marked, SPAN_MARGIN, {
      distance: distanceFrom(trigger.token),
      nodeType: this.#nodeType([trigger, ...targets]),
      chosenRole,
      offeredRole,
      // Trigger, chosen, unchosen, before, after, between.
      position: (token) =>
        [token === trigger.token, chosenRole(token), offeredRole(token), token < left, token > right, true].findIndex(
          Boolean,
        ),
    });
  }

  /** Where nodes share a token, one that the candidate is about gives the type. */
  #nodeType(focus: Node[]): (token: number) => number {
    const nodes = [...focus, ...this.nodes];
    return (token) => this.structure.types.indexOf(nodes.find((node) => node.token === token)?.type ?? "") + 1;
  }

  #cut(covered: number[], margin: number, features: Record<string, (token: number) => number>): CandidateWindow {
    const first = Math.max(0, Math.min(...covered) - margin);
    const tokens = this.tokens.slice(first, Math.min(Math.max(...covered) + margin + 1, first + LONGEST_WINDOW));
    const values = Object.entries(features).map(
      ([name, at]) => [name, tokens.map((_, step) => at(first + step))] as const,
    );
    return { tokens, features: Object.fromEntries(values) };
  }
}

function distanceFrom(centre: number): (token: number) => number {
  return (token) => FARTHEST + Math.max(-FARTHEST, Math.min(FARTHEST, token - centre));
}

/** The heads must divide a token's width, so the word vector is padded with zeros. */
export function paddedWidth(vectorWidth: number): number {
  return Math.ceil(vectorWidth / HEADS) * HEADS;
}

export function windowFeed(windows: CandidateWindow[], vectors: WordVectors): Feed {
  const lengths = windows.map(({ tokens }) => tokens.length);
  const tokens = windows.flatMap((window) => window.tokens);
  const width = paddedWidth(vectors.width);
  const vector = new Float32Array(tokens.length * width);
  // At unit length, as in TEES. Longer vectors drown the position features, and the network learns words by heart.
  const scale = 1 / vectors.length;
  tokens.forEach((token, row) => vectors.copy(wordForm(headWord(token)), vector, row * width, scale));
  let row = 0;
  const windowEnd = Int32Array.from(lengths, (length) => (row += length));
  const windowStart = windowEnd.map((end, index) => end - lengths[index]);
  const feed: Feed = { vector, windowStart, windowEnd, ...sequenceFeed(lengths), ...neighbourFeed(lengths) };
  for (const name of Object.keys(windows[0].features)) {
    feed[name] = Int32Array.from(windows.flatMap(({ features }) => features[name]));
  }
  return feed;
}
