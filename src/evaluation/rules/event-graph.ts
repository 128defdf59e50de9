import { LitmillError } from "../../document/errors.js";
import { baseRole, type Document, type Entity, type Event, type Span, type Trigger } from "../../document/record.js";
import { quote, type Verdict } from "../verdict.js";
import { spanKey } from "../../document/spans.js";

export const MODIFICATIONS = ["Negation", "Speculation"];

/** The event types of a task, each with the roles that it takes. */
export type EventSchema = Record<string, string[]>;

/** An event whose arguments are the things themselves and not their ids. */
export interface EventNode {
  id: string;
  type: string;
  trigger: Trigger;
  args: Edge[];
  modifications: string[];
}

export interface Edge {
  role: string;
  target: Entity | EventNode;
}

/** What is scored: an event under its own type, or its negation or speculation. */
export interface Claim {
  type: string;
  event: EventNode;
  isModification: boolean;
}

export function isEvent(target: Entity | EventNode): target is EventNode {
  return "trigger" in target;
}

/** `Site2` → 2. A role with no number is the first of its kind. */
export function roleNumber(role: string): number {
  return Number(role.slice(baseRole(role).length) || 1);
}

/** Files tell two triggers on one span apart by id; other records have one trigger per type and span. */
export function triggerKey({ type, trigger }: EventNode): string {
  return `${type} ${trigger.id ?? spanKey(trigger)}`;
}

/** The events of a document that `schema` has a place for, in their order, and a reason for all else. */
export function resolveEvents(document: Document, schema?: EventSchema): { events: EventNode[]; leftOut: string[] } {
  const entities = new Map(document.entities?.map((entity) => [entity.id, entity]));
  const records = new Map(document.events?.map((event) => [event.id, event]));
  const resolved = new Map<Event, EventNode | undefined>();
  const entered = new Set<Event>();
  const leftOut: string[] = [];

  function resolve(event: Event): EventNode | undefined {
    if (resolved.has(event)) return resolved.get(event);
    if (entered.has(event)) throw new LitmillError("BAD_DOCUMENT", `event ${event.id} is its own argument`);
    entered.add(event);
    const node = build(event);
    resolved.set(event, node);
    return node;
  }

  function build({ id, type, trigger, args: references, negated, speculated }: Event): EventNode | undefined {
    if (schema && !Object.hasOwn(schema, type)) return void leftOut.push(`${type} event`);
    const args: Edge[] = [];
    for (const { role, ref } of references) {
      if (schema && !schema[type].includes(baseRole(role))) {
        leftOut.push(`${baseRole(role)} of ${type}`);
        continue;
      }
      const nested = records.get(ref);
      const target = nested ? resolve(nested) : entities.get(ref);
      if (target) args.push({ role, target });
      else if (nested) return void leftOut.push("event that depends on one left out");
      else throw new LitmillError("BAD_DOCUMENT", `event ${id} refers to ${ref}, which is not in the document`);
    }
    const modifications = [...(negated ? ["Negation"] : []), ...(speculated ? ["Speculation"] : [])];
    return { id, type, trigger, args, modifications };
  }

  return { events: (document.events ?? []).flatMap((event) => resolve(event) ?? []), leftOut };
}

export function eventClaims(events: EventNode[]): Claim[] {
  return events.map((event) => ({ type: event.type, event, isModification: false }));
}

export function modificationClaims(events: EventNode[]): Claim[] {
  return events.flatMap((event) => event.modifications.map((type) => ({ type, event, isModification: true })));
}

export function presentClaim(text: string, { type, event, isModification }: Claim): Omit<Verdict, "matched"> {
  return {
    type,
    id: event.id,
    spans: [event.trigger, ...event.args.map(({ target }): Span => (isEvent(target) ? target.trigger : target))],
    describe: () => (isModification ? `${type} of ` : "") + describeTarget(text, event),
  };
}

function describeTarget(text: string, target: Entity | EventNode): string {
  if (!isEvent(target)) return quote(text, target);
  const args = target.args.map((edge) => `${edge.role}: ${describeTarget(text, edge.target)}`);
  return `${target.type} ${quote(text, target.trigger)} (${args.join(", ")})`;
}
