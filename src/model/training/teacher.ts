import type { Document } from "../../document/record.js";
import { openNetwork } from "../annotator.js";
import { batchesOf } from "../batching.js";
import { PROPOSED_ABOVE } from "../encode-once/event-objective.js";
import { type Candidate, EVENT_LABELS, listCandidates } from "../events/candidates.js";
import {
  givenNodes,
  JOIN_LABELS,
  listPairs,
  type Node,
  type Pair,
  predictedEdges,
  predictedNodes,
} from "../events/graph.js";
import type { Structure } from "../events/structure.js";
import type { Targets } from "../events/targets.js";
import { EventTask } from "../events/task.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { Model } from "../model.js";
import type { RunnerSource } from "../network/ops.js";
import type { Reading } from "../reading.js";
import { readableWindows } from "../task.js";
import { UNKNOWN } from "./pass.js";

export type Teacher = Model & { kind: "events" };

/** The teacher's doubts teach as much as its findings, so it judges fainter candidates than it would write. */
const JUDGED_ABOVE = PROPOSED_ABOVE / 2;

/** Distillation's targets: the teacher's confidence at every stage, on documents that need only their entities. */
export async function teach(
  teacher: Teacher,
  runtime: RunnerSource,
  documents: Document[],
  signal?: AbortSignal,
): Promise<Targets[]> {
  const task = new EventTask(teacher.schema);
  const network = await openNetwork(teacher, runtime);
  const taught: Targets[] = [];
  try {
    for (const batch of batchesOf(documents.flatMap((document) => readableWindows(document, task)))) {
      signal?.throwIfAborted();
      taught.push(...(await judge(task.structure, batch, await network.read(batch))));
    }
  } finally {
    await network.release();
  }
  return taught;
}

async function judge(structure: Structure, windows: TokenWindow[], reading: Reading): Promise<Targets[]> {
  const rows = firstRows(windows);
  const width = structure.nodeLabels.length + JOIN_LABELS;
  const graphs = windows.map((window, index) => {
    const scores = reading.tokens.slice(rows[index] * width, (rows[index] + window.tokens.length) * width);
    return new TaughtGraph(structure, window, scores);
  });
  const nodes = graphs.map((graph) => graph.nodes);

  const pairs = listPairs(structure, nodes);
  if (pairs.length === 0) return graphs;
  const edgeScores = await reading.edges(nodes, pairs);
  const labels = structure.edgeLabels.length;
  for (const pair of pairs) graphs[pair.window].setPair(pair, edgeScores.subarray(pair.index * labels));

  const candidates = listCandidates(structure, nodes, predictedEdges(structure, pairs, edgeScores, JUDGED_ABOVE));
  if (candidates.length === 0) return graphs;
  const eventScores = await reading.events(nodes, candidates);
  candidates.forEach((candidate, index) =>
    graphs[candidate.window].setCandidate(candidate, eventScores.subarray(index * EVENT_LABELS)),
  );
  return graphs;
}

class TaughtGraph implements Targets {
  readonly nodes: Node[];
  readonly #targets = new Map<string, number[]>();

  constructor(
    private readonly structure: Structure,
    readonly window: TokenWindow,
    readonly tokenTargets: Float32Array,
  ) {
    this.nodes = [...givenNodes(window), ...predictedNodes(structure, window, tokenTargets, JUDGED_ABOVE)];
  }

  /** The teacher has judged no pair of any other node. */
  refutes(): boolean {
    return false;
  }

  setPair(pair: Pair, scores: Float32Array): void {
    const targets = this.structure.edgeLabels.map((_, label) =>
      pair.labels.includes(label) ? scores[label] : UNKNOWN,
    );
    this.#targets.set(this.#pairKey(pair), targets);
  }

  edgeTargets(pair: Pair): number[] {
    return this.#targets.get(this.#pairKey(pair))!;
  }

  /** Modifiers are learned on true events alone, so elsewhere the teacher's are noise. */
  setCandidate(candidate: Candidate, scores: Float32Array): void {
    const [isEvent, ...modifiers] = scores.subarray(0, EVENT_LABELS);
    const known = isEvent * candidate.trigger.score > PROPOSED_ABOVE;
    this.#targets.set(this.#candidateKey(candidate), [isEvent, ...modifiers.map((score) => (known ? score : UNKNOWN))]);
  }

  eventTargets(candidate: Candidate): number[] {
    return this.#targets.get(this.#candidateKey(candidate)) ?? Array<number>(EVENT_LABELS).fill(UNKNOWN);
  }

  #pairKey({ source, target }: Pair): string {
    return `${this.nodes.indexOf(source)}>${this.nodes.indexOf(target)}`;
  }

  #candidateKey({ trigger, chosen }: Candidate): string {
    return `${this.nodes.indexOf(trigger)}: ${chosen
      .map(({ pair }) => this.#pairKey(pair))
      .sort()
      .join()}`;
  }
}
