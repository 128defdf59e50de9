import { listAt } from "../collections.js";
import type { Feed } from "../network/ops.js";
import type { Candidate } from "../events/candidates.js";
import type { Edge, Node, Pair } from "../events/graph.js";
import type { Structure } from "../events/structure.js";

export const LONGEST_GAP = 127;
const MOST_POOLED_EDGES = 31;
export const COUNTS = 5;

const DISTANCE_BOUNDS = [0, 1, 2, 3, 4, 5, 7, 10, 15, 22, 32, Infinity];
export const DISTANCES = 2 * DISTANCE_BOUNDS.length;

function distanceBucket(from: Node, to: Node): number {
  const distance = Math.abs(to.token - from.token);
  return 2 * DISTANCE_BOUNDS.findIndex((bound) => distance <= bound) + Number(to.token < from.token);
}

function countBucket(count: number): number {
  return Math.min(count, COUNTS - 1);
}

/** Collects a program's index inputs by name. */
class Columns {
  readonly #columns = new Map<string, number[]>();

  /** Returns the new entry's place in its column. */
  add(name: string, value: number): number {
    return listAt(this.#columns, name).push(value) - 1;
  }

  /** The range of rows strictly between two nodes of the window that begins at `firstRow`. */
  addGap(name: string, firstRow: number, a: Node, b: Node): void {
    const end = firstRow + Math.max(a.token, b.token);
    const start = Math.min(end, firstRow + Math.min(a.token, b.token) + 1);
    this.add(`${name}Start`, start);
    this.add(`${name}End`, Math.min(end, start + LONGEST_GAP));
  }

  /** Appends `members` to the column, and their range to its two companions. */
  addGroup(name: string, members: number[]): void {
    const column = listAt(this.#columns, name);
    this.add(`${name}Start`, column.length);
    this.add(`${name}End`, column.push(...members.slice(0, MOST_POOLED_EDGES)));
  }

  /** The ranges of `gaps` come to count only the rows that one of them covers, which the feed lists. */
  feed(gaps: string): Feed {
    const [starts, ends] = [`${gaps}Start`, `${gaps}End`].map((name) => this.#columns.get(name)!);
    const reaches = new Int32Array(ends.reduce((last, end) => Math.max(last, end), 0) + 1);
    starts.forEach((start, gap) => (reaches[start] = Math.max(reaches[start], ends[gap])));
    // A first row that no range covers keeps the input from being empty.
    const covered = [0];
    const places = new Int32Array(reaches.length);
    for (let row = 0, reach = 0; row < reaches.length; row++) {
      places[row] = covered.length;
      reach = Math.max(reach, reaches[row]);
      if (row < reach) covered.push(row);
    }
    for (const bounds of [starts, ends]) bounds.forEach((row, gap) => (bounds[gap] = places[row]));

    const feed: Feed = { [`${gaps}Row`]: new Int32Array(covered) };
    for (const [name, values] of this.#columns) feed[name] = new Int32Array(values);
    return feed;
  }
}

/** The inputs of the `edges` program, but for the encoding. There must be a pair. */
export function pairFeed({ types }: Structure, firstRows: number[], nodes: Node[][], pairs: Pair[]): Feed {
  const columns = new Columns();
  const places = new Map<Node, number>();
  nodes.forEach((windowNodes, window) => {
    for (const node of windowNodes) {
      places.set(node, columns.add("nodeRow", firstRows[window] + node.token));
      columns.add("nodeType", types.indexOf(node.type));
    }
  });
  const given = nodes.map((all) => tokenCounter(all.filter(({ entity }) => entity)));
  const found = nodes.map((all) => tokenCounter(all.filter(({ entity }) => !entity)));
  for (const { window, source, target } of pairs) {
    columns.add("source", places.get(source)!);
    columns.add("target", places.get(target)!);
    columns.addGap("gap", firstRows[window], source, target);
    columns.add("distance", distanceBucket(source, target));
    columns.add("givenBetween", countBucket(given[window](source, target)));
    columns.add("foundBetween", countBucket(found[window](source, target)));
  }
  return columns.feed("gap");
}

/** Counts the tokens between two nodes that hold one of `nodes`. */
function tokenCounter(nodes: Node[]): (a: Node, b: Node) => number {
  const tokens = [...new Set(nodes.map(({ token }) => token))];
  return (a, b) => tokens.reduce((count, token) => count + Number((token - a.token) * (token - b.token) < 0), 0);
}

/** The inputs of the `events` program, but for the encoding and the pairs. There must be a candidate. */
export function candidateFeed(structure: Structure, firstRows: number[], candidates: Candidate[]): Feed {
  const columns = new Columns();
  const edges = new Map<Edge, number>();
  const couples = new Map<number, number>();

  function placeOfEdge(edge: Edge): number {
    if (!edges.has(edge)) {
      edges.set(edge, columns.add("edgePair", edge.pair.index));
      columns.add("edgeLabel", structure.edgeLabels.indexOf(edge.label));
    }
    return edges.get(edge)!;
  }

  function placeOfCouple(a: Edge, b: Edge): number {
    const inOrder = (a.pair.target.token - b.pair.target.token || a.pair.index - b.pair.index) <= 0;
    const [first, second] = inOrder ? [a, b] : [b, a];
    const key = placeOfEdge(first) * 2 ** 26 + placeOfEdge(second);
    if (!couples.has(key)) {
      couples.set(key, columns.add("coupleFirst", placeOfEdge(first)));
      columns.add("coupleSecond", placeOfEdge(second));
      columns.addGap("coupleGap", firstRows[first.pair.window], first.pair.target, second.pair.target);
      columns.add("coupleDistance", distanceBucket(first.pair.target, second.pair.target));
    }
    return couples.get(key)!;
  }

  // A first row that no range covers keeps every input from being empty, which not all runtimes accept.
  for (const name of UNUSED_ROW) columns.add(name, 0);
  for (const { window, trigger, chosen, offered } of candidates) {
    const canJoin = (a: Edge, b: Edge): boolean =>
      a.label !== b.label || structure.role(trigger.type, a.label)!.max > 1;
    columns.add("triggerRow", firstRows[window] + trigger.token);
    columns.add("eventType", structure.types.indexOf(trigger.type));
    columns.add("eventSize", countBucket(chosen.length));
    columns.addGroup("chosen", chosen.map(placeOfEdge));
    const [within, across]: number[][] = [[], []];
    chosen.forEach((a, index) => {
      for (let next = index + 1; next < chosen.length; next++) within.push(placeOfCouple(a, chosen[next]));
    });
    for (const left of offered) {
      if (chosen.includes(left)) continue;
      for (const taken of chosen) {
        if (across.length < MOST_POOLED_EDGES && canJoin(taken, left)) across.push(placeOfCouple(taken, left));
      }
    }
    columns.addGroup("within", within);
    columns.addGroup("across", across);
  }
  return columns.feed("coupleGap");
}

const UNUSED_ROW =
  "edgePair edgeLabel coupleFirst coupleSecond coupleGapStart coupleGapEnd coupleDistance chosen within across".split(
    " ",
  );
