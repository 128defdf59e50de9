import { groupBy, listAt } from "../collections.js";
import type { Edge, Node } from "./graph.js";
import { MOST_CANDIDATES_A_TRIGGER } from "./limits.js";
import { type EventRule, MODIFIERS } from "./schema.js";
import type { Structure } from "./structure.js";

/** One way to make an event of a trigger's edges. */
export interface Candidate {
  window: number;
  trigger: Node;
  chosen: Edge[];
  /** All the trigger's edges but the details, likeliest first. */
  offered: Edge[];
}

/** A candidate's outputs: whether it is an event, then each modifier. */
export const EVENT_LABELS = 1 + MODIFIERS.length;

/** Unmerging's candidates: for every trigger, each subset of its edges that the schema allows. */
export function listCandidates(
  structure: Structure,
  nodes: Node[][],
  edges: Edge[],
  onLimit?: (window: number) => void,
): Candidate[] {
  const outgoing = groupBy(edges, ({ pair }) => pair.source);
  return nodes.flatMap((windowNodes, window) =>
    windowNodes.flatMap((trigger) => {
      const rule = structure.event(trigger.type);
      if (!rule) return [];
      const offered = (outgoing.get(trigger) ?? [])
        .filter(({ label }) => structure.role(trigger.type, label)?.detail === false)
        .sort((a, b) => b.score - a.score);
      return validSubsets(rule, offered, () => onLimit?.(window)).map((chosen) => ({
        window,
        trigger,
        chosen,
        offered,
      }));
    }),
  );
}

function validSubsets(rule: EventRule, edges: Edge[], onLimit: () => void): Edge[][] {
  const count = (subset: Edge[], role: string): number => subset.filter(({ label }) => label === role).length;
  const complete = (subset: Edge[]): boolean =>
    subset.length >= rule.arguments.min && rule.roles.every(({ role, min }) => count(subset, role) >= min);
  const fits = (subset: Edge[], edge: Edge): boolean =>
    subset.length < rule.arguments.max &&
    count(subset, edge.label) < rule.roles.find(({ role }) => role === edge.label)!.max;

  const subsets: { chosen: Edge[]; next: number }[] = [{ chosen: [], next: 0 }];
  for (const { chosen, next } of subsets) {
    for (let index = next; index < edges.length && subsets.length <= MOST_CANDIDATES_A_TRIGGER; index++) {
      if (fits(chosen, edges[index])) subsets.push({ chosen: [...chosen, edges[index]], next: index + 1 });
    }
  }
  if (subsets.splice(MOST_CANDIDATES_A_TRIGGER).length > 0) onLimit();
  return subsets.map(({ chosen }) => chosen).filter(complete);
}

/** Two events of a trigger, of which one has all the other's arguments, are two guesses at one. The likelier stays. */
export function withoutRivals<Scored extends Candidate & { score: number }>(candidates: Scored[]): Scored[] {
  const within = (a: Candidate, b: Candidate): boolean => a.chosen.every((edge) => b.chosen.includes(edge));
  const kept = new Map<Node, Scored[]>();
  for (const candidate of candidates.toSorted((a, b) => b.score - a.score)) {
    const likelier = listAt(kept, candidate.trigger);
    if (!likelier.some((other) => within(candidate, other) || within(other, candidate))) likelier.push(candidate);
  }
  return [...kept.values()].flat();
}
