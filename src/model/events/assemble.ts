import { combinations, groupBy } from "../collections.js";
import type { Candidate } from "./candidates.js";
import type { Edge, Node } from "./graph.js";
import { MOST_EVENTS_A_TRIGGER } from "./limits.js";
import type { Modifier } from "./schema.js";
import { SITE_OF, SITE_OWNERS, type Structure } from "./structure.js";

export interface AcceptedCandidate extends Candidate {
  score: number;
  modifiers: Modifier[];
}

/** An event whose arguments are entities or other events, not yet triggers. */
export interface FoundEvent {
  trigger: Node;
  args: FoundArgument[];
  score: number;
  modifiers: Modifier[];
}

export interface FoundArgument {
  role: string;
  target: Node | FoundEvent;
}

/** Turns one window's accepted candidates into events, each after those that it refers to. */
export function assembleEvents(
  structure: Structure,
  accepted: AcceptedCandidate[],
  edges: Edge[],
  onLimit?: () => void,
): FoundEvent[] {
  const likeliestFirst = accepted.toSorted((a, b) => b.score - a.score);
  const byTrigger = groupBy(likeliestFirst, ({ trigger }) => trigger);
  const outgoing = groupBy(edges, ({ pair }) => pair.source);
  const built = new Map<Node, FoundEvent[]>();
  const all: FoundEvent[] = [];

  function eventsOf(trigger: Node): FoundEvent[] {
    if (built.has(trigger)) return built.get(trigger)!;
    // An argument that leads back here finds no event, which breaks the cycle.
    built.set(trigger, []);
    const events = (byTrigger.get(trigger) ?? []).flatMap(expand);
    if (events.splice(MOST_EVENTS_A_TRIGGER).length > 0) onLimit?.();
    built.set(trigger, events);
    all.push(...events);
    return events;
  }

  /** One copy for each event of a nested trigger, and for each of several sites or locations. */
  function expand({ trigger, chosen, score, modifiers }: AcceptedCandidate): FoundEvent[] {
    const core = numbered(chosen);
    const choices: FoundArgument[][] = core.map(({ role, node }) =>
      (structure.event(node.type) ? eventsOf(node) : [node]).map((target) => ({ role, target })),
    );
    choices.push(...detailChoices(structure, trigger, core, outgoing));
    return combinations(choices, MOST_EVENTS_A_TRIGGER + 1).map((args) => ({
      trigger,
      args,
      score: Math.min(score, ...args.map(({ target }) => ("trigger" in target ? target.score : 1))),
      modifiers,
    }));
  }

  for (const trigger of byTrigger.keys()) eventsOf(trigger);
  return all;
}

interface NumberedArgument {
  label: string;
  /** Empty for the first of its label. */
  number: string;
  role: string;
  node: Node;
}

/** Themes first, as standoff readers expect, and repeats of a role numbered in text order. */
function numbered(edges: Edge[]): NumberedArgument[] {
  if (edges.length === 1)
    return [{ label: edges[0].label, number: "", role: edges[0].label, node: edges[0].pair.target }];
  const inTextOrder = edges.toSorted((a, b) => a.pair.target.token - b.pair.target.token);
  return [...groupBy(inTextOrder, ({ label }) => label)]
    .sort(([a], [b]) => Number(b === "Theme") - Number(a === "Theme") || Number(a > b) - Number(a < b))
    .flatMap(([label, repeats]) =>
      repeats.map(({ pair }, index) => {
        const number = index === 0 ? "" : String(index + 1);
        return { label, number, role: label + number, node: pair.target };
      }),
    );
}

/** For each detail role that the event can fill, the entities that could fill it. */
function detailChoices(
  structure: Structure,
  trigger: Node,
  core: NumberedArgument[],
  outgoing: Map<Node, Edge[]>,
): FoundArgument[][] {
  const edges = outgoing.get(trigger) ?? [];
  const targets = (from: Edge[], label: string): Node[] =>
    from.filter((edge) => edge.label === label).map(({ pair }) => pair.target);

  const details = edges
    .filter(({ label }) => structure.role(trigger.type, label)?.detail)
    .flatMap(({ label, pair: { target } }) => {
      const ownerRole = SITE_OWNERS.get(label);
      if (ownerRole === undefined) return [{ role: label, target }];
      const eligible = targets(edges, ownerRole).filter(({ entity }) => entity);
      const owners = eligible.length > 1 ? targets(outgoing.get(target) ?? [], SITE_OF) : eligible;
      return core
        .filter((argument) => argument.label === ownerRole && owners.includes(argument.node))
        .map(({ number }) => ({ role: label + number, target }));
    });
  return [...groupBy(details, ({ role }) => role).values()];
}
