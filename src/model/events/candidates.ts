import { groupBy, listAt } from "../collections.js";
import type { Edge, Node } from "./graph.js";
import { CANDIDATES_A_TRIGGER } from "./limits.js";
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
  { spare = 0, onLimit }: { spare?: number; onLimit?: (window: number) => void } = {},
): Candidate[] {
  const outgoing = groupBy(edges, ({ pair }) => pair.source);
  return nodes.flatMap((windowNodes, window) => {
    let left = spare;
    return windowNodes.flatMap((trigger) => {
      const rule = structure.event(trigger.type);
      if (!rule) return [];
      const offered = (outgoing.get(trigger) ?? [])
        .filter(({ label }) => structure.role(trigger.type, label)?.detail === false)
        .sort((a, b) => b.score - a.score);
      const most = CANDIDATES_A_TRIGGER + left;
      const subsets = fittingSubsets(rule, offered, most + 1);
      if (subsets.splice(most).length > 0) onLimit?.(window);
      left = Math.min(left, most - subsets.length);
      return subsets
        .filter((chosen) => isComplete(rule, chosen))
        .map((chosen) => ({ window, trigger, chosen, offered }));
    });
  });
}

const count = (subset: Edge[], role: string): number => subset.filter(({ label }) => label === role).length;

function isComplete(rule: EventRule, subset: Edge[]): boolean {
  return subset.length >= rule.arguments.min && rule.roles.every(({ role, min }) => count(subset, role) >= min);
}

function fittingSubsets(rule: EventRule, edges: Edge[], most: number): Edge[][] {
  const fits = (subset: Edge[], edge: Edge): boolean =>
    subset.length < rule.arguments.max &&
    count(subset, edge.label) < rule.roles.find(({ role }) => role === edge.label)!.max;

  const subsets: { chosen: Edge[]; next: number }[] = [{ chosen: [], next: 0 }];
  for (const { chosen, next } of subsets) {
    for (let index = next; index < edges.length && subsets.length < most; index++) {
      if (fits(chosen, edges[index])) subsets.push({ chosen: [...chosen, edges[index]], next: index + 1 });
    }
  }
  return subsets.map(({ chosen }) => chosen);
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
