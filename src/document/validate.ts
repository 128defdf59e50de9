import { LitmillError } from "./errors.js";
import { checkDepth, checkTextLength, MAX_ARGUMENTS, MAX_QUOTED_LENGTH, tooMany } from "./limits.js";
import { checkQuotation, type Mention, mentionOf } from "./mention.js";
import { fromCodePoints, offsetsOf, SPAN_LISTS } from "./offsets.js";
import { type Document, type Entity, type Event, RECORD_FORMAT } from "./record.js";
import { contains } from "./spans.js";

type Fields = Record<string, unknown>;

const ANNOTATION_LISTS = { entities: "T", events: "E", relations: "R" };
const LISTS = [...SPAN_LISTS, "events", "relations", "equivalences", "equivalenceType", "conceptRelations"];

function expect(holds: boolean, reason: string): asserts holds {
  if (!holds) throw new LitmillError("BAD_DOCUMENT", reason);
}

const isObject = (value: unknown): value is Fields => typeof value === "object" && !!value && !Array.isArray(value);
const isName = (value: unknown): value is string => typeof value === "string" && value !== "";
const isNames = (value: unknown): value is string[] => Array.isArray(value) && value.every(isName);

function objectsIn(list: unknown, name: string): Fields[] {
  if (list === undefined) return [];
  expect(Array.isArray(list) && list.every(isObject), `"${name}" must be a list of objects`);
  return list;
}

/** Data frames write null for every field that a row lacks. */
function dropNulls(object: Fields, fields: string[]): void {
  for (const field of fields) if (object[field] === null) delete object[field];
}

/** The fields of sections and annotations that stages take apart. */
const OPTIONAL_FIELDS: [field: string, fits: (value: unknown) => boolean, kind: string][] = [
  ["norms", isNames, "a list of strings"],
  ["path", (path) => Array.isArray(path) && path.every((heading) => typeof heading === "string"), "a list of strings"],
  ["attributes", Array.isArray, "a list"],
  ["properties", isObject, "an object"],
];

function checkOptionalFields(item: Fields): void {
  for (const [field, fits, kind] of OPTIONAL_FIELDS) {
    if (item[field] === null) delete item[field];
    if (item[field] !== undefined) expect(fits(item[field]), `"${field}" must be ${kind}`);
  }
}

function checkSpan(span: Fields, name: string, length: number): void {
  const { start, end } = span as { start: number; end: number };
  if (!(Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= length)) {
    const found = `start ${JSON.stringify(start)}, end ${JSON.stringify(end)}`;
    throw new LitmillError(
      "BAD_DOCUMENT",
      `"${name}" has a span (${found}) that is not within the text's 0 to ${length}`,
    );
  }
  if (span.fragments === undefined) return;
  dropNulls(span, ["fragments"]);
  for (const fragment of objectsIn(span.fragments, "fragments")) checkSpan(fragment, "fragments", length);
}

function checkShapes(record: Fields, length: number): void {
  expect(record.meta === undefined || isObject(record.meta), '"meta" must be an object');
  for (const name of SPAN_LISTS) for (const span of objectsIn(record[name], name)) checkSpan(span, name, length);
  for (const name of ["sections", "conceptRelations", ...Object.keys(ANNOTATION_LISTS)]) {
    expect(
      objectsIn(record[name], name).every(({ type }) => isName(type)),
      `each of "${name}" needs a "type"`,
    );
    for (const item of objectsIn(record[name], name)) checkOptionalFields(item);
  }
  for (const { trigger } of objectsIn(record.events, "events")) {
    expect(isObject(trigger), 'each of "events" needs a "trigger"');
    checkSpan(trigger, "trigger", length);
    dropNulls(trigger, ["id"]);
    expect(trigger.id === undefined || isName(trigger.id), 'the "id" of a trigger must be a string');
  }
  for (const item of [...objectsIn(record.events, "events"), ...objectsIn(record.relations, "relations")]) {
    const args = objectsIn((item.args ??= []), "args");
    expect(
      args.every(({ role, ref }) => isName(role) && isName(ref)),
      'each of "args" needs a "role" and a "ref"',
    );
  }
  for (const { concepts } of objectsIn(record.conceptRelations, "conceptRelations")) {
    expect(isNames(concepts) && concepts.length === 2, 'each of "conceptRelations" needs two "concepts"');
  }
  const { equivalences = [], equivalenceType = "Equiv" } = record;
  expect(isName(equivalenceType), '"equivalenceType" must be a string');
  expect(Array.isArray(equivalences) && equivalences.every(isNames), '"equivalences" must hold lists of ids');
}

function supplyIds(record: Fields): void {
  const lists = Object.entries(ANNOTATION_LISTS).map(([name, prefix]) => ({
    prefix,
    items: objectsIn(record[name], name),
  }));
  const taken = new Set(lists.flatMap(({ items }) => items.map(({ id }) => id)));
  for (const { prefix, items } of lists) {
    let number = 0;
    for (const item of items) {
      while (item.id === undefined || item.id === null) if (!taken.has(prefix + ++number)) item.id = prefix + number;
      expect(isName(item.id), `the id ${JSON.stringify(item.id)} is not a string with something in it`);
    }
  }
}

function supplyTexts({ text, entities = [], events = [] }: Document): void {
  for (const mention of [...entities, ...events.map(({ trigger }) => trigger)] as Mention[]) {
    const found = mentionOf(text, mention.fragments ?? [mention]);
    if (typeof mention.text === "string") checkQuotation(found, mention.text);
    expect(contains(mention, found), 'a span must enclose its "fragments"');
    mention.text = found.text;
  }
}

function checkSizes(entities: Entity[], events: Event[]): void {
  const mentions = [...entities, ...events.map(({ trigger }) => trigger)];
  if (mentions.reduce((sum, { start, end }) => sum + end - start, 0) > MAX_QUOTED_LENGTH) {
    throw tooMany("the text of all mentions", MAX_QUOTED_LENGTH, "characters");
  }
  const crowded = events.find(({ args }) => args.length > MAX_ARGUMENTS);
  if (crowded) throw tooMany(crowded.id, MAX_ARGUMENTS, "arguments");
}

/** Throws unless ids are unique, every argument and equivalence names one of them, and the limits are kept. */
export function checkReferences({ entities = [], events = [], relations = [], equivalences = [] }: Document): void {
  checkSizes(entities, events);
  const ids = new Set<string>();
  for (const { id } of [...entities, ...events, ...relations]) {
    expect(!ids.has(id), `the id ${id} is used twice`);
    ids.add(id);
  }
  for (const { id } of relations) ids.delete(id);
  for (const { id, args } of [...events, ...relations]) {
    for (const { ref } of args) expect(ids.has(ref), `${id} refers to ${ref}, which is no entity or event here`);
  }
  for (const id of equivalences.flat()) expect(ids.has(id), `an equivalence names ${id}, which is not defined`);
}

function checkFormat(format: unknown): void {
  if (format === undefined || format === RECORD_FORMAT) return;
  const advice = typeof format === "number" && format > RECORD_FORMAT ? "update litmill" : "the field is litmill's own";
  expect(false, `"format" is ${JSON.stringify(format)}, and this release reads format ${RECORD_FORMAT}: ${advice}`);
}

/**
 * Checks a record as parsed from JSON and makes a document of it, supplying what may be left out:
 * `format`, ids, and the `text` of entities and triggers. The record is used up.
 */
export function documentFromRecord(record: unknown, defaultId: string): Document {
  expect(isObject(record), "a record must be a JSON object");
  dropNulls(record, ["format", "id", "deleted", "meta", ...LISTS]);
  checkFormat(record.format);
  const id = Number.isSafeInteger(record.id) ? String(record.id) : record.id;
  expect(id === undefined || isName(id), '"id" must be a whole number or a string with something in it');
  expect(record.deleted === undefined || typeof record.deleted === "boolean", '"deleted" must be true or false');
  expect(!record.deleted || id !== undefined, 'a deletion needs an "id"');
  const text = record.deleted ? (record.text ?? "") : record.text;
  expect(
    typeof text === "string",
    `"text" is missing or not a string; the fields are: ${Object.keys(record).join(", ")}`,
  );

  checkTextLength(text);
  checkDepth(record);
  checkShapes(record, offsetsOf(text).toCodePoint(text.length));
  supplyIds(record);
  const head = { format: RECORD_FORMAT, id: id ?? defaultId } as const;
  // The head is spread twice: first for the order of the fields, then for their values.
  const document = fromCodePoints({ ...head, ...record, ...head, text });
  supplyTexts(document);
  checkReferences(document);
  return document;
}
