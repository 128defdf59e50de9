import type { Document, Span } from "../../document/record.js";
import { groupBy } from "../collections.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { Architecture } from "../network/encoder.js";
import type { Program } from "../network/ops.js";
import { sigmoid } from "../network/sigmoid.js";
import type { Encoded, Task, Thresholds } from "../task.js";
import { type AcceptedCandidate, assembleEvents } from "./assemble.js";
import { type Candidate, listCandidates } from "./candidates.js";
import { candidateFeed, pairFeed } from "./feeds.js";
import { givenNodes, JOIN_LABELS, listPairs, predictedEdges, predictedNodes } from "./graph.js";
import { EVENT_LABELS, eventPrograms } from "./heads.js";
import { MODIFIERS, type Schema } from "./schema.js";
import { Structure } from "./structure.js";
import { type Findings, withFindings } from "./write.js";

/** Where fitting starts. `event` applies to an event's joint score. */
export const EVENT_THRESHOLDS: Thresholds = { node: 0.25, edge: 0.35, event: 0.35, modifier: 0.4 };

/** Finds events and relations among given entities, stage by stage. */
export class EventTask implements Task<Findings> {
  readonly structure: Structure;
  readonly givenTypes: string[];
  readonly programs: Record<string, Program>;

  constructor(architecture: Architecture, schema: Schema) {
    this.structure = new Structure(schema);
    this.givenTypes = schema.given;
    this.programs = eventPrograms(architecture, this.structure);
  }

  wants({ given }: TokenWindow): boolean {
    return given.length > 0 || !this.structure.needsGiven;
  }

  async find({ windows, outputs: { encoding, logits }, runner }: Encoded, thresholds: Thresholds): Promise<Findings[]> {
    const { structure } = this;
    const rows = firstRows(windows);
    const tokenScores = sigmoid(logits);
    const width = structure.nodeLabels.length + JOIN_LABELS;
    const nodes = windows.map((window, index) => [
      ...givenNodes(window),
      ...predictedNodes(structure, window, tokenScores.subarray(rows[index] * width), thresholds.node),
    ]);

    const pairs = listPairs(structure, nodes);
    const scored =
      pairs.length > 0
        ? await runner.run("edges", { encoding, ...pairFeed(structure, rows, nodes, pairs) })
        : { pairs: new Float32Array(encoding.length), logits: new Float32Array() };
    const edges = predictedEdges(structure, pairs, sigmoid(scored.logits), thresholds.edge);

    const candidates = listCandidates(structure, nodes, edges);
    let accepted: AcceptedCandidate[] = [];
    if (candidates.length > 0) {
      const feed = { encoding, pairs: scored.pairs, ...candidateFeed(structure, rows, candidates) };
      accepted = this.#accept(candidates, sigmoid((await runner.run("events", feed)).logits), thresholds);
    }

    const acceptedIn = groupBy(accepted, ({ window }) => window);
    const edgesIn = groupBy(edges, ({ pair }) => pair.window);
    return windows.map(({ core }, index) => {
      const decidedHere = ({ start }: Span): boolean => start >= core.start && start < core.end;
      const windowEdges = edgesIn.get(index) ?? [];
      return {
        events: assembleEvents(structure, acceptedIn.get(index) ?? [], windowEdges)
          .filter(({ trigger }) => decidedHere(trigger.span))
          .sort((a, b) => a.trigger.token - b.trigger.token),
        relations: windowEdges.filter(({ label, pair }) => structure.relation(label) && decidedHere(pair.source.span)),
      };
    });
  }

  write(document: Document, found: Findings[], _thresholds: Thresholds, source: string): Document {
    return withFindings(document, found, this.structure, source);
  }

  #accept(candidates: Candidate[], scores: Float32Array, thresholds: Thresholds): AcceptedCandidate[] {
    return candidates.flatMap((candidate, index) => {
      const [grouping, ...modifierScores] = scores.subarray(index * EVENT_LABELS, (index + 1) * EVENT_LABELS);
      // An edge's score already doubts its trigger, so their plain product would count that doubt twice.
      const weakestEdge = Math.min(1, ...candidate.chosen.map(({ score }) => score));
      const score = grouping * Math.sqrt(candidate.trigger.score * weakestEdge);
      if (score <= thresholds.event) return [];
      const modifiers = this.structure.schema.modifiers.filter(
        (modifier) => modifierScores[MODIFIERS.indexOf(modifier)] > thresholds.modifier,
      );
      return [{ ...candidate, score, modifiers }];
    });
  }
}
