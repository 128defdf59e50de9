import { distinct, listAt } from "../collections.js";
import { baseRole, type Document, type Relation } from "../../document/record.js";

export interface Range {
  min: number;
  max: number;
}

export interface RoleRule extends Range {
  role: string;
  targets: string[];
  /** It only ever points at a secondary entity (a site, a location), and joins an event once that is formed. */
  detail: boolean;
}

export interface EventRule {
  type: string;
  /** How many arguments it takes, details aside. */
  arguments: Range;
  roles: RoleRule[];
}

export interface RelationRule {
  type: string;
  roles: [string, string];
  /** The types of entity seen in the first role, and in the second. */
  sources: string[];
  targets: string[];
  /** The values seen of each property. */
  properties?: Record<string, string[]>;
}

/** A property with more values than this is free text or an identifier, and is not learned. */
const MOST_VALUES = 8;

export const MODIFIERS = ["negated", "speculated"] as const;
export type Modifier = (typeof MODIFIERS)[number];

/** The structures that a corpus allows. */
export interface Schema {
  /** Entity types that the model reads. */
  given: string[];
  /** Entity types that it finds along with the events. */
  secondary: string[];
  events: EventRule[];
  relations: RelationRule[];
  modifiers: Modifier[];
  /** An argument may lie in the sentence before its trigger's. */
  crossesSentences?: boolean;
}

interface TypedArgument {
  role: string;
  target: string;
}

export function learnSchema(documents: Document[]): Schema {
  const eventArguments = new Map<string, TypedArgument[][]>();
  const relationArguments = new Map<string, TypedArgument[][]>();
  for (const { entities = [], events = [], relations = [] } of documents) {
    const types = new Map([...entities, ...events].map(({ id, type }) => [id, type]));
    for (const { type, args } of events) {
      listAt(eventArguments, type).push(
        args.map(({ role, ref }) => ({ role: baseRole(role), target: types.get(ref)! })),
      );
    }
    for (const { type, args } of relations) {
      if (args.length !== 2 || !args.every(({ ref }) => types.has(ref))) continue;
      listAt(relationArguments, type).push(args.map(({ role, ref }) => ({ role, target: types.get(ref)! })));
    }
  }
  const entities = documents.flatMap((document) => document.entities ?? []);
  const given = distinct(entities.filter((entity) => !entity.secondary).map(({ type }) => type));
  // A standoff file can hold a trigger that no event uses, which reads as an entity of an event's type.
  const secondary = distinct(entities.map(({ type }) => type)).filter(
    (type) => !given.includes(type) && !eventArguments.has(type),
  );
  return {
    given,
    secondary,
    events: distinct([...eventArguments.keys()]).map((type) => eventRule(type, eventArguments.get(type)!, secondary)),
    relations: distinct([...relationArguments.keys()]).map((type) => ({
      ...relationRule(type, relationArguments.get(type)!),
      ...propertiesOf(documents.flatMap(({ relations = [] }) => relations.filter((one) => one.type === type))),
    })),
    modifiers: MODIFIERS.filter((modifier) => documents.some(({ events }) => events?.some((event) => event[modifier]))),
  };
}

function eventRule(type: string, events: TypedArgument[][], secondary: string[]): EventRule {
  const roles = distinct(events.flat().map(({ role }) => role)).map((role) => {
    const uses = events.map((args) => args.filter((argument) => argument.role === role));
    const counts = rangeOf(uses.map((use) => use.length));
    const targets = distinct(uses.flat().map(({ target }) => target));
    return { role, ...counts, targets, detail: counts.min === 0 && targets.every((t) => secondary.includes(t)) };
  });
  const core = roles.filter(({ detail }) => !detail).map(({ role }) => role);
  return {
    type,
    arguments: rangeOf(events.map((args) => args.filter(({ role }) => core.includes(role)).length)),
    roles,
  };
}

function relationRule(type: string, relations: TypedArgument[][]): RelationRule {
  return {
    type,
    roles: [relations[0][0].role, relations[0][1].role],
    sources: distinct(relations.map(([source]) => source.target)),
    targets: distinct(relations.map(([, target]) => target.target)),
  };
}

function propertiesOf(relations: Relation[]): Pick<RelationRule, "properties"> {
  const values = new Map<string, string[]>();
  for (const { properties = {} } of relations) {
    for (const [name, value] of Object.entries(properties))
      if (typeof value === "string") listAt(values, name).push(value);
  }
  const closed = distinct([...values.keys()])
    .map((name) => [name, distinct(values.get(name)!)] as const)
    .filter(([, { length }]) => length <= MOST_VALUES);
  return closed.length > 0 ? { properties: Object.fromEntries(closed) } : {};
}

function rangeOf(counts: number[]): Range {
  return { min: counts.reduce((a, b) => Math.min(a, b)), max: counts.reduce((a, b) => Math.max(a, b)) };
}
