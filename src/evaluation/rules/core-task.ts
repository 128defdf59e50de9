import { baseRole, type Document, type Entity } from "../../document/record.js";
import { type EventNode, isEvent, triggerKey } from "./event-graph.js";

const ADDITIONAL_ROLES = ["Site", "CSite", "AtLoc", "ToLoc", "Sidechain", "Contextgene"];

/**
 * The events of the EPI and ID core tasks: no modifications and no additional arguments.
 * An event that then repeats an earlier one is deleted, with all that depends on it.
 */
export function coreEvents(events: EventNode[]): EventNode[] {
  const coreArgs = (event: EventNode) => event.args.filter(({ role }) => !ADDITIONAL_ROLES.includes(baseRole(role)));
  const reduced = new Map<EventNode, EventNode | undefined>();
  const seen = new Set<string>();
  for (const event of events) {
    const args = coreArgs(event).map(({ role, target }) => `${role}:${target.id}`);
    const key = [triggerKey(event), ...args.sort()].join(" ");
    if (seen.has(key)) reduced.set(event, undefined);
    seen.add(key);
  }

  function reduce(event: EventNode): EventNode | undefined {
    if (reduced.has(event)) return reduced.get(event);
    const wanted = coreArgs(event);
    const args = wanted.flatMap(({ role, target }) => {
      const kept = isEvent(target) ? reduce(target) : target;
      return kept ? [{ role, target: kept }] : [];
    });
    reduced.set(event, args.length === wanted.length ? { ...event, args, modifications: [] } : undefined);
    return reduced.get(event);
  }

  return events.flatMap((event) => reduce(event) ?? []);
}

/** The entities that stay beside `events`: the given ones, and those that an event or an equivalence uses. */
export function coreEntities({ entities = [], equivalences = [] }: Document, events: EventNode[]): Entity[] {
  const used = new Set([...equivalences.flat(), ...events.flatMap(({ args }) => args.map(({ target }) => target.id))]);
  return entities.filter(({ id, secondary }) => !secondary || used.has(id));
}
