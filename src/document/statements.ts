import { LitmillError } from "./errors.js";
import { type Grounding, groundingOf } from "./identifiers.js";
import { MAX_ARGUMENTS, tooMany } from "./limits.js";
import {
  type Argument,
  baseRole,
  type ConceptRelation,
  type Document,
  type Entity,
  type Event,
  type Relation,
  type Section,
  type Span,
} from "./record.js";
import { SpanIndex } from "./spans.js";

export interface Participant extends Grounding {
  /** Without its number in an event (`Theme`), whole in a relation (`Arg1`). */
  role: string;
  /** The id of the entity or event in its document. */
  ref: string;
  type: string;
  /** The mention, or the trigger of an event. */
  name: string;
  span?: Span;
  /** The residue or domain that `Site` or `CSite` gives for this participant. */
  site?: Participant;
  /** Set if the participant is an event, which has no `ids` of its own. */
  event?: Clause;
}

/** One event or relation, with the negation and speculation that apply to it alone. */
export interface Clause {
  id: string;
  type: string;
  trigger?: Span & { text: string };
  participants: Participant[];
  negated: boolean;
  speculated: boolean;
}

/**
 * What the text does with a statement. `nested` is the theme of another event, and no evidence by itself:
 * that event's statement repeats it with the regulation around it. "May not" is `speculated`.
 */
export type Stance = "affirmed" | "negated" | "speculated" | "nested";

/**
 * An event or relation, unwrapped. "SOCS3 inhibited STAT3 phosphorylation" has the `core` Phosphorylation(STAT3)
 * and the one regulation Negative_regulation(Cause SOCS3). A core says nothing without its `regulations`.
 */
export interface Statement {
  /** The id of the event or relation; `C1`, `C2`… for concept relations. */
  id: string;
  kind: "event" | "relation" | "conceptRelation";
  /** The type of the event or relation itself, which is the outermost one. */
  type: string;
  /** The event or relation with all that it encloses. */
  clause: Clause;
  /** The innermost event along the themes; `clause` itself if its theme is no event. */
  core: Clause;
  /** The events around the core, outermost first, each without the theme that leads inward. */
  regulations: Clause[];
  /** The events and relations that have this one as an argument. */
  within: { role: string; clause: Clause }[];
  stance: Stance;
  /** The outermost event is denied. A negation further in is part of what is claimed, and stays on its clause. */
  negated: boolean;
  /** The core or any regulation around it is hedged. */
  speculated: boolean;
  score?: number;
  source?: string;
  /** Of a relation, such as `IsDirect` and `IsProven`. */
  properties: Record<string, string>;
  /** The entities that a relation's attributes name, such as its method, with the attribute's name as `role`. */
  attributes: Participant[];
  section?: Section;
  /** The sentences from its first word to its last, or the lines if there are none. A concept relation has none. */
  sentence?: Span & { text: string };
}

/** Real events nest a handful deep. Unbounded, shared arguments would make a statement grow exponentially. */
const MAX_CLAUSES = 200;
const SITE_OWNERS: Record<string, string | undefined> = { Site: "Theme", CSite: "Cause" };

/** The clause and every event below it, whatever the role. */
export function clausesIn(clause: Clause): Clause[] {
  return [clause, ...clause.participants.flatMap(({ event }) => (event ? clausesIn(event) : []))];
}

/** The entities of a clause and of every event below it, without the sites. */
export function entitiesIn({ participants }: Clause): Participant[] {
  return participants.flatMap((participant) => (participant.event ? entitiesIn(participant.event) : [participant]));
}

function entityAs(role: string, entity: Entity): Participant {
  const { id, type, text, start, end } = entity;
  return { role, ref: id, type, name: text, span: { start, end }, ...groundingOf(entity) };
}

/** `Site2` moves to `Theme2`, and `CSite` to `Cause`. Then the numbers of the roles have nothing left to say. */
function withSitesAttached(participants: Participant[]): Participant[] {
  const kept = participants.filter((participant) => {
    const base = baseRole(participant.role);
    const ownerRole = SITE_OWNERS[base] + participant.role.slice(base.length);
    const owner = participants.find(({ role, site, event }) => role === ownerRole && !site && !event);
    if (owner && !participant.event) owner.site = { ...participant, role: base };
    return !owner?.site;
  });
  return kept.map((participant) => ({ ...participant, role: baseRole(participant.role) }));
}

/** Builds each event's clause once. */
class Clauses {
  readonly entities: Map<string, Entity>;
  readonly #events: Map<string, Event>;
  readonly #built = new Map<string, Clause>();
  readonly #open = new Set<string>();

  constructor({ entities = [], events = [] }: Document) {
    this.entities = new Map(entities.map((entity) => [entity.id, entity]));
    this.#events = new Map(events.map((event) => [event.id, event]));
  }

  ofEvent({ id, type, trigger, args, negated, speculated }: Event): Clause {
    if (this.#built.has(id)) return this.#built.get(id)!;
    if (this.#open.has(id)) throw new LitmillError("BAD_DOCUMENT", `the event ${id} is an argument of itself`);
    const checkSize = (size: number): void => {
      if (size > MAX_CLAUSES) throw new LitmillError("TOO_LARGE", `more than ${MAX_CLAUSES} events nest at ${id}`);
    };
    checkSize(this.#open.add(id).size);
    const participants = withSitesAttached(this.#participants(id, args));
    this.#open.delete(id);
    const clause = { id, type, trigger, participants, negated: !!negated, speculated: !!speculated };
    checkSize(clausesIn(clause).length);
    this.#built.set(id, clause);
    return clause;
  }

  ofRelation({ id, type, args, properties, negated, speculated }: Relation): Clause {
    const participants = this.#participants(id, args);
    const denied = !!negated || String(properties?.IsPositive).toLowerCase() === "negative";
    return { id, type, participants, negated: denied, speculated: !!speculated };
  }

  #participants(id: string, args: Argument[]): Participant[] {
    if (args.length > MAX_ARGUMENTS) throw tooMany(id, MAX_ARGUMENTS, "arguments");
    return args.map((argument) => this.#participant(argument));
  }

  #participant({ role, ref }: Argument): Participant {
    const [entity, event] = [this.entities.get(ref), this.#events.get(ref)];
    if (entity) return entityAs(role, entity);
    if (!event)
      throw new LitmillError("BAD_DOCUMENT", `an argument refers to ${ref}, which is no entity or event here`);
    const { start, end, text } = event.trigger;
    return { role, ref, type: event.type, name: text, span: { start, end }, ids: [], event: this.ofEvent(event) };
  }
}

/** The clause's only theme, if that is an event. */
function innerEvent({ participants }: Clause): Clause | undefined {
  const themes = participants.filter(({ role }) => role === "Theme");
  return themes.length === 1 ? themes[0].event : undefined;
}

function unwrap(clause: Clause): Pick<Statement, "core" | "regulations"> {
  const regulations: Clause[] = [];
  let core = clause;
  for (let inner; (inner = innerEvent(core)); core = inner) {
    regulations.push({ ...core, participants: core.participants.filter(({ role }) => role !== "Theme") });
  }
  return { core, regulations };
}

/** Finds the section and the sentences of each clause. */
function placeFinder(document: Document): (clause: Clause) => Pick<Statement, "section" | "sentence"> {
  const { text } = document;
  const [sections, sentences] = [new SpanIndex(document.sections ?? []), new SpanIndex(document.sentences ?? [])];
  function lineEnd(from: number): number {
    const end = text.indexOf("\n", from);
    return from + text.slice(from, end < 0 ? undefined : end).trimEnd().length;
  }
  return (clause) => {
    const spans = clausesIn(clause).flatMap(({ trigger, participants }) =>
      [trigger, ...participants.flatMap(({ span, site }) => [span, site?.span])].filter((span) => span !== undefined),
    );
    if (spans.length === 0) return {};
    const first = Math.min(...spans.map(({ start }) => start));
    const last = Math.max(...spans.map(({ end }) => end));
    const start = sentences.at(first)[0]?.start ?? (first && text.lastIndexOf("\n", first - 1) + 1);
    const end = sentences.at(last - 1)[0]?.end ?? lineEnd(last);
    const [section] = sections.at(spans[0].start).sort((a, b) => a.end - a.start - (b.end - b.start));
    return { ...(section && { section }), sentence: { start, end, text: text.slice(start, end) } };
  };
}

function firstMentions(entities: Entity[]): Map<string, Entity> {
  return new Map(entities.toReversed().flatMap((entity) => entity.norms?.map((norm) => [norm, entity] as const) ?? []));
}

function conceptClause({ type, concepts }: ConceptRelation, index: number, mentions: Map<string, Entity>): Clause {
  const participants = concepts.map((concept, side): Participant => {
    const mention = mentions.get(concept);
    const named = { ref: mention?.id ?? concept, type: mention?.type ?? "Concept", name: mention?.text ?? concept };
    return { role: `Arg${side + 1}`, ...named, ...(mention && groundingOf(mention)), ids: [concept] };
  });
  return { id: `C${index + 1}`, type, participants, negated: false, speculated: false };
}

function attributesOf({ attributes }: Relation, entities: Map<string, Entity>): Participant[] {
  return (attributes ?? []).flatMap((attribute) => {
    const { name, ref } = (attribute ?? {}) as { name?: unknown; ref?: string };
    const entity = entities.get(ref ?? "");
    return entity && typeof name === "string" ? [entityAs(name, entity)] : [];
  });
}

/** One statement for each event, relation and concept relation, in that order. Those that are not `nested` say all. */
export function statementsOf(document: Document): Statement[] {
  const { entities = [], events = [], relations = [], conceptRelations = [] } = document;
  const clauses = new Clauses(document);
  const mentions = firstMentions(conceptRelations.length > 0 ? entities : []);
  type Item = Pick<Statement, "kind" | "clause"> & Partial<Statement>;
  const origin = ({ score, source }: Event | Relation): Partial<Statement> => ({
    ...(typeof score === "number" && { score }),
    ...(source && { source }),
  });
  const items: Item[] = [
    ...events.map((event): Item => ({ kind: "event", clause: clauses.ofEvent(event), ...origin(event) })),
    ...relations.map((relation): Item => ({
      kind: "relation",
      clause: clauses.ofRelation(relation),
      properties: relation.properties ?? {},
      attributes: attributesOf(relation, clauses.entities),
      ...origin(relation),
    })),
    ...conceptRelations.map((relation, index): Item => ({
      kind: "conceptRelation",
      clause: conceptClause(relation, index, mentions),
    })),
  ];

  const enclosing = new Map(items.map(({ clause }) => [clause, [] as Statement["within"]]));
  for (const { clause } of items) {
    for (const { role, event } of clause.participants) if (event) enclosing.get(event)!.push({ role, clause });
  }
  const placeOf = placeFinder(document);
  return items.map((item) => {
    const { clause } = item;
    const { id, type, negated } = clause;
    const { core, regulations } = unwrap(clause);
    const within = enclosing.get(clause)!;
    const speculated = [core, ...regulations].some((link) => link.speculated);
    const ownStance = speculated ? "speculated" : negated ? "negated" : "affirmed";
    const stance = within.some(({ role }) => role === "Theme") ? "nested" : ownStance;
    const place = placeOf(clause);
    return {
      id,
      type,
      core,
      regulations,
      within,
      stance,
      negated,
      speculated,
      properties: {},
      attributes: [],
      ...item,
      ...place,
    };
  });
}
