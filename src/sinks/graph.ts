import { claimInWords, clauseInWords, isUndirected, type Naming, typeInWords } from "../document/phrasing.js";
import { type Clause, entitiesIn, type Participant, type Statement } from "../document/statements.js";

export interface GraphNode {
  /** Nodes with one key are one node, across documents. */
  key: string;
  name: string;
  kind: "entity" | "event";
  type: string;
  ids: string[];
}

export interface GraphEdge {
  source: GraphNode;
  target: GraphNode;
  symmetric: boolean;
}

/** An ambiguous mention has several identifiers, and is not the same as one that has only the first. */
const byIdentity: Naming = ({ ids, name }) => (ids.length > 0 ? JSON.stringify(ids.toSorted()) : JSON.stringify(name));

function eventNode({ type }: Clause, words: (nameOf?: Naming) => string): GraphNode {
  return { key: `event ${words(byIdentity)}`, name: words(), kind: "event", type, ids: [] };
}

/** A cause that is an event is a node of its own: the loss of a protein is not that protein. */
function nodeOf(participant: Participant): GraphNode {
  const { event, name, type, ids } = participant;
  if (event) return eventNode(event, (nameOf) => clauseInWords(event, nameOf));
  return { key: byIdentity(participant), name, kind: "entity", type, ids };
}

/** The types from the outside inward, with each negation and hedge: "no negative regulation of phosphorylation". */
export function interactionOf({ regulations, core }: Statement): string {
  return [...regulations, core]
    .map(
      ({ type, negated, speculated }) => `${speculated ? "possibly " : ""}${negated ? "no " : ""}${typeInWords(type)}`,
    )
    .join(" of ");
}

function linked(sources: GraphNode[], targets: Participant[]): GraphEdge[] {
  return sources.flatMap((source) => targets.map((target) => ({ source, target: nodeOf(target), symmetric: false })));
}

/** The edges that one statement gives. An inner event's cause has its edge from that event's own statement. */
export function edgesOf(statement: Statement): GraphEdge[] {
  const { kind, clause, core, regulations, stance } = statement;
  const themes = core.participants.filter(({ role }) => kind !== "event" || role === "Theme");
  const causes = kind === "event" ? clause.participants.filter(({ role }) => role === "Cause") : [];
  if (causes.length > 0 && themes.length > 0) return linked(causes.map(nodeOf), themes);

  const symmetric = isUndirected(core.type);
  if (regulations.length === 0 && themes.length > 1 && (symmetric || kind !== "event")) {
    const sources = symmetric ? themes : themes.slice(0, 1);
    return sources.flatMap((source, at) =>
      linked([nodeOf(source)], themes.slice(at + 1)).map((edge) => ({ ...edge, symmetric })),
    );
  }
  if (stance === "nested") return [];
  // With no second party, the event itself is the other end.
  const itself = eventNode(clause, (nameOf) => claimInWords(statement, nameOf));
  return linked([itself], themes.length > 0 ? themes : entitiesIn(clause));
}
