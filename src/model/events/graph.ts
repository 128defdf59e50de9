import type { Entity, Span } from "../../document/record.js";
import { groupBy } from "../collections.js";
import type { TokenWindow } from "../features/tokens.js";
import type { Structure } from "./structure.js";

/** An entity or a trigger, anchored on one token of its window. */
export interface Node {
  type: string;
  token: number;
  span: Span;
  score: number;
  /** Set on given entities. */
  entity?: Entity;
}

/** Two nodes of a window that the schema allows an edge between. */
export interface Pair {
  /** Its place among the pairs of the batch. */
  index: number;
  window: number;
  source: Node;
  target: Node;
  labels: number[];
}

export interface Edge {
  pair: Pair;
  label: string;
  score: number;
  /** Of a relation whose type has any. */
  properties?: Record<string, string>;
}

/** After a token's node labels come two more: whether it is in one trigger, or one entity, with the next. */
export const JOIN_LABELS = 2;

export function joinColumn(structure: Structure, type: string): number {
  return structure.nodeLabels.length + (structure.event(type) ? 0 : 1);
}

export function givenNodes({ given }: TokenWindow): Node[] {
  return given.map(({ entity, token }) => ({ type: entity.type, token, span: entity, score: 1, entity }));
}

/** The furthest that a span reaches from its anchor, in tokens. */
const SPAN_REACH = 8;

/** The nodes that score above `threshold`. `scores` holds the window's rows of the first stage. */
export function predictedNodes(
  structure: Structure,
  { tokens }: TokenWindow,
  scores: Float32Array,
  threshold: number,
): Node[] {
  const { nodeLabels } = structure;
  const width = nodeLabels.length + JOIN_LABELS;
  const nodes = new Map<string, Node>();
  for (let token = 0; token < tokens.length; token++) {
    for (let label = 0; label < nodeLabels.length; label++) {
      const score = scores[token * width + label];
      if (score <= threshold) continue;
      const type = nodeLabels[label];
      const joins = joinColumn(structure, type);
      let [first, last] = [token, token];
      while (first > Math.max(0, token - SPAN_REACH) && scores[(first - 1) * width + joins] > 0.5) first--;
      while (last < Math.min(tokens.length - 1, token + SPAN_REACH) && scores[last * width + joins] > 0.5) last++;
      // A span that stops at a hyphen ("up-") has lost its other half.
      while (first < token && !isWord(tokens[first])) first++;
      while (last > token && !isWord(tokens[last])) last--;
      const key = `${first} ${last} ${label}`;
      if (score <= (nodes.get(key)?.score ?? 0)) continue;
      nodes.set(key, { type, token, span: { start: tokens[first].start, end: tokens[last].end }, score });
    }
  }
  return [...nodes.values()];
}

function isWord({ word }: { word: string }): boolean {
  return !/^[-‐‑–/,]$/.test(word);
}

/** Every pair that may be an edge, given each window's nodes. */
export function listPairs(structure: Structure, nodes: Node[][]): Pair[] {
  const pairs: Pair[] = [];
  nodes.forEach((windowNodes, window) => {
    for (const source of windowNodes) {
      const allowed = structure.edgesFrom(source.type);
      if (!allowed) continue;
      for (const target of windowNodes) {
        const labels = allowed.get(target.type);
        if (labels && target !== source) pairs.push({ index: pairs.length, window, source, target, labels });
      }
    }
  });
  return pairs;
}

/** Each pair's best label, where it scores above `threshold`. */
export function predictedEdges(
  { edgeLabels, propertyValues }: Structure,
  pairs: Pair[],
  scores: Float32Array,
  threshold: number,
): Edge[] {
  const edges: Edge[] = [];
  for (const pair of pairs) {
    const row = pair.index * edgeLabels.length;
    const best = pair.labels.reduce((a, b) => (scores[row + b] > scores[row + a] ? b : a));
    if (!(scores[row + best] > threshold)) continue;
    const edge: Edge = { pair, label: edgeLabels[best], score: scores[row + best] };
    const values = propertyValues.filter(({ type }) => type === edge.label);
    for (const [name, rivals] of groupBy(values, (one) => one.name)) {
      const { value } = rivals.reduce((a, b) => (scores[row + b.label] > scores[row + a.label] ? b : a));
      edge.properties = { ...edge.properties, [name]: value };
    }
    edges.push(edge);
  }
  return edges;
}
