import { tooMany } from "../../document/limits.js";
import type { Document, Span } from "../../document/record.js";
import { groupBy } from "../collections.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { Reading } from "../reading.js";
import type { Task, Thresholds, Warn } from "../task.js";
import { type AcceptedCandidate, assembleEvents } from "./assemble.js";
import { type Candidate, EVENT_LABELS, listCandidates, withoutRivals } from "./candidates.js";
import { givenNodes, JOIN_LABELS, listPairs, predictedEdges, predictedNodes } from "./graph.js";
import { type Limit, LIMIT_WARNINGS, MOST_GIVEN_A_WINDOW, SPARE_CANDIDATES_A_WINDOW } from "./limits.js";
import { MODIFIERS, type Schema } from "./schema.js";
import { Structure } from "./structure.js";
import { type Findings, withFindings } from "./write.js";

/** Where fitting starts. `event` applies to an event's joint score. */
export const EVENT_THRESHOLDS: Thresholds = { node: 0.35, edge: 0.3, event: 0.18, modifier: 0.4 };

/** Finds events and relations among given entities, stage by stage. */
export class EventTask implements Task<Findings> {
  readonly structure: Structure;
  readonly givenTypes: string[];
  readonly crossesSentences?: boolean;
  readonly needsGiven: boolean;

  constructor(schema: Schema) {
    this.structure = new Structure(schema);
    this.givenTypes = schema.given;
    this.crossesSentences = schema.crossesSentences;
    this.needsGiven = this.structure.needsGiven && !schema.crossesSentences;
  }

  wants({ given }: TokenWindow): boolean {
    const { structure } = this;
    if (given.length > MOST_GIVEN_A_WINDOW) throw tooMany("a window", MOST_GIVEN_A_WINDOW, "entities");
    if (structure.nodeLabels.length > 0) return given.length > 0 || !structure.needsGiven;
    return given.some((source) => {
      const allowed = structure.edgesFrom(source.entity.type);
      return given.some((target) => target !== source && allowed?.has(target.entity.type));
    });
  }

  async find(windows: TokenWindow[], reading: Reading, thresholds: Thresholds): Promise<Findings[]> {
    const { structure } = this;
    const rows = firstRows(windows);
    const width = structure.nodeLabels.length + JOIN_LABELS;
    const nodes = windows.map((window, index) => [
      ...givenNodes(window),
      ...predictedNodes(structure, window, reading.tokens.subarray(rows[index] * width), thresholds.node),
    ]);

    const pairs = listPairs(structure, nodes);
    const edges =
      pairs.length > 0 ? predictedEdges(structure, pairs, await reading.edges(nodes, pairs), thresholds.edge) : [];
    const limits = windows.map((window): Limit[] => (this.#isCut(window) ? ["window"] : []));
    const candidates = listCandidates(structure, nodes, edges, {
      spare: SPARE_CANDIDATES_A_WINDOW,
      onLimit: (window) => limits[window].push("groupings"),
    });
    const accepted =
      candidates.length > 0 ? this.#accept(candidates, await reading.events(nodes, candidates), thresholds) : [];

    const acceptedIn = groupBy(accepted, ({ window }) => window);
    const edgesIn = groupBy(edges, ({ pair }) => pair.window);
    return windows.map(({ core }, index) => {
      if (!acceptedIn.has(index) && !edgesIn.has(index)) return { events: [], relations: [] };
      const decidedHere = ({ start }: Span): boolean => start >= core.start && start < core.end;
      const windowEdges = edgesIn.get(index) ?? [];
      const onLimit = (): unknown => limits[index].push("events");
      return {
        limits: limits[index],
        events: assembleEvents(structure, withoutRivals(acceptedIn.get(index) ?? []), windowEdges, onLimit)
          .filter(({ trigger }) => decidedHere(trigger.span))
          .sort((a, b) => a.trigger.token - b.trigger.token),
        // By its later end, since only that one's window holds both ends of a relation between sentences.
        relations: windowEdges.filter(
          ({ label, pair: { source, target } }) =>
            structure.relation(label) && decidedHere((source.token > target.token ? source : target).span),
        ),
      };
    });
  }

  write(document: Document, found: Findings[], _thresholds: Thresholds, source: string, warn?: Warn): Document {
    for (const { limits = [] } of found) for (const limit of limits) warn?.(LIMIT_WARNINGS[limit](document.id));
    return withFindings(document, found, this.structure, source);
  }

  /** Whether it is one of several over a sentence. A whole sentence decides all its own tokens. */
  #isCut({ tokens, core }: TokenWindow): boolean {
    return core.end < tokens.at(-1)!.end || (!this.crossesSentences && core.start > tokens[0].start);
  }

  #accept(candidates: Candidate[], scores: Float32Array, thresholds: Thresholds): AcceptedCandidate[] {
    const accepted: AcceptedCandidate[] = [];
    candidates.forEach(({ window, trigger, chosen, offered }, index) => {
      const row = index * EVENT_LABELS;
      // An edge's score already doubts its trigger, so their plain product would count that doubt twice.
      const weakestEdge = chosen.reduce((weakest, { score }) => Math.min(weakest, score), 1);
      const score = scores[row] * Math.sqrt(trigger.score * weakestEdge);
      if (score <= thresholds.event) return;
      const modifiers = this.structure.schema.modifiers.filter(
        (modifier) => scores[row + 1 + MODIFIERS.indexOf(modifier)] > thresholds.modifier,
      );
      accepted.push({ window, trigger, chosen, offered, score, modifiers });
    });
    return accepted;
  }
}
