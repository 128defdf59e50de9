import { type Mention, mentionOf } from "../document/mention.js";
import { offsetsOf } from "../document/offsets.js";
import type { Argument, Document, Entity, Event, Span } from "../document/record.js";
import { checkReferences } from "../document/validate.js";

// Python's splitlines() breaks at more characters than these two, and a tab would end the column.
// eslint-disable-next-line no-control-regex
export const BREAK = /[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/;

/** Hands out unique ids of one kind, keeping those that standoff allows. */
class Ids {
  readonly #wanted: Set<string | undefined>;
  readonly #given = new Set<string>();
  #number = 0;

  constructor(
    private readonly prefix: string,
    wanted: (string | undefined)[],
  ) {
    this.#wanted = new Set(wanted);
  }

  next(wanted = ""): string {
    let id = wanted;
    if (id[0] !== this.prefix || !/^.\d+$/.test(id) || this.#given.has(id)) {
      do id = this.prefix + ++this.#number;
      while (this.#wanted.has(id));
    }
    this.#given.add(id);
    return id;
  }
}

/** A line cannot hold a break, so a span across one becomes the pieces around it. */
function piecesOnOneLine(text: string, span: Span): Span[] {
  const slice = text.slice(span.start, span.end);
  if (!BREAK.test(slice)) return [span];
  let at = span.start;
  const pieces = slice.split(BREAK).flatMap((part) => {
    const start = at + part.length - part.trimStart().length;
    at += part.length + 1;
    return part.trim() ? [{ start, end: start + part.trim().length }] : [];
  });
  return pieces.length > 0 ? pieces : [{ start: span.start, end: span.start }];
}

export const word = (name: string): string => name.replace(/\s+/g, "_");
export const fileOf = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");

/** The lines that BioNLP and brat share, each list in the document's order. */
export interface StandoffLines {
  entities: string[];
  triggers: string[];
  events: string[];
  relations: string[];
  /** The id under which each entity, event and relation is written. */
  written: Map<string, string>;
}

export function standoffLines(document: Document): StandoffLines {
  checkReferences(document);
  const { text, entities = [], events = [], relations = [] } = document;
  const { toCodePoint } = offsetsOf(text);
  const spanIds = new Ids(
    "T",
    [...entities, ...events.map(({ trigger }) => trigger)].map(({ id }) => id),
  );
  const eventIds = new Ids(
    "E",
    events.map(({ id }) => id),
  );
  const relationIds = new Ids(
    "R",
    relations.map(({ id }) => id),
  );
  const written = new Map([
    ...entities.map(({ id }) => [id, spanIds.next(id)] as const),
    ...events.map(({ id }) => [id, eventIds.next(id)] as const),
    ...relations.map(({ id }) => [id, relationIds.next(id)] as const),
  ]);

  function describe(type: string, mention: Mention): string {
    const pieces = (mention.fragments ?? [mention]).flatMap((span) => piecesOnOneLine(text, span));
    const offsets = pieces.map(({ start, end }) => `${toCodePoint(start)} ${toCodePoint(end)}`).join(";");
    return `${word(type)} ${offsets}\t${mentionOf(text, pieces).text}`;
  }
  const entityLine = (entity: Entity): string => `${written.get(entity.id)}\t${describe(entity.type, entity)}`;
  const argumentsOf = (args: Argument[]): string =>
    args.map(({ role, ref }) => ` ${word(role)}:${written.get(ref)}`).join("");

  // Events of one type on one span share a trigger, unless the file that they came from had two.
  const triggerIds = new Map(
    entities.map((entity) => [`${entity.id} ${describe(entity.type, entity)}`, written.get(entity.id)!]),
  );
  const triggerLines: string[] = [];
  function triggerId({ type, trigger }: Event): string {
    const description = describe(type, trigger);
    const key = `${trigger.id ?? ""} ${description}`;
    if (!triggerIds.has(key)) {
      triggerIds.set(key, spanIds.next(trigger.id));
      triggerLines.push(`${triggerIds.get(key)}\t${description}`);
    }
    return triggerIds.get(key)!;
  }

  const eventLines = events.map(
    (event) => `${written.get(event.id)}\t${word(event.type)}:${triggerId(event)}${argumentsOf(event.args)}`,
  );
  return {
    entities: entities.map(entityLine),
    triggers: triggerLines,
    events: eventLines,
    relations: relations.map(({ id, type, args }) => `${written.get(id)}\t${word(type)}${argumentsOf(args)}`),
    written,
  };
}

/** The content of a document's `.a1` and `.a2` files. */
export function standoffAnnotations(document: Document): { a1: string; a2: string } {
  const { entities = [], events = [], equivalences = [] } = document;
  const { written, ...lines } = standoffLines(document);
  const modifiers = events.flatMap(({ id, negated, speculated }) => [
    ...(negated ? [`Negation ${written.get(id)}`] : []),
    ...(speculated ? [`Speculation ${written.get(id)}`] : []),
  ]);
  return {
    a1: fileOf(lines.entities.filter((_line, at) => !entities[at].secondary)),
    a2: fileOf([
      ...lines.entities.filter((_line, at) => entities[at].secondary),
      ...lines.triggers,
      ...lines.events,
      ...modifiers.map((modifier, index) => `M${index + 1}\t${modifier}`),
      ...lines.relations,
      ...equivalences.map((members) => `*\tEquiv ${members.map((id) => written.get(id)).join(" ")}`),
    ]),
  };
}
