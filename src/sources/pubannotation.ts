import { LitmillError } from "../document/errors.js";
import { MAX_ARGUMENTS, tooMany } from "../document/limits.js";
import {
  applyNamedValues,
  asString,
  ENTITY_FIELDS,
  EVENT_FIELDS,
  type NamedValue,
  RELATION_FIELDS,
} from "../document/named-values.js";
import type { Argument, Document, Entity, Event, Metadata, Relation, Span } from "../document/record.js";
import { documentFromRecord } from "../document/validate.js";
import { listAt } from "../model/collections.js";
import { articleIds } from "./article-ids.js";
import type { FileReader } from "./formats.js";
import { isJsonObject, type JsonObject, nameAt, objectsAt, readJsonRecords } from "./json-records.js";
import * as terms from "./pubannotation-terms.js";
import { prefixed } from "./pubtator-identifiers.js";
import type { ReadContext } from "./reader.js";
import { UniqueIds } from "./unique-ids.js";

/** What is being gathered, with offsets still in code points. */
interface Lists {
  entities: Omit<Entity, "text">[];
  equivalences: string[][];
  events: (Omit<Event, "trigger"> & { trigger: Span })[];
  relations: Relation[];
}

interface Denotation {
  id: string;
  type: string;
  pieces: Span[];
  values: NamedValue[];
  /** Set once something shows it to be an event. */
  args?: Argument[];
}

const IDENTIFIER_PREDICATES = [terms.IDENTIFIER, "tao:has_database_id"];

function required(item: JsonObject, field: string, kind: string): string {
  const value = nameAt(item, field);
  if (value !== undefined) return value;
  throw new LitmillError("BAD_DOCUMENT", `${kind} lacks its "${field}": ${JSON.stringify(item).slice(0, 100)}`);
}

function piecesOf({ span }: JsonObject): Span[] {
  return (Array.isArray(span) && span.length > 0 ? span : [span]).map((piece) => {
    const [start, end] = ["begin", "end"].map((field) => required(isJsonObject(piece) ? piece : {}, field, "a span"));
    if (/^\d+ \d+$/.test(`${start} ${end}`)) return { start: Number(start), end: Number(end) };
    throw new LitmillError("BAD_DOCUMENT", `a span must have whole numbers from 0 up, not ${JSON.stringify(piece)}`);
  });
}

/** The attributes of each id. Older files have negation and speculation as modifications. */
function valuesById(layer: JsonObject): Map<string | undefined, NamedValue[]> {
  const values = new Map<string | undefined, NamedValue[]>();
  const add = (id: string, value: NamedValue): unknown => listAt(values, id).push(value);
  for (const item of objectsAt(layer, "attributes")) {
    add(required(item, "subj", "an attribute"), [required(item, "pred", "an attribute"), asString(item.obj ?? true)]);
  }
  for (const item of objectsAt(layer, "modifications")) {
    add(required(item, "obj", "a modification"), [required(item, "pred", "a modification"), "true"]);
  }
  return values;
}

/** Takes the values of these names out of the list. */
function take(values: NamedValue[], ...names: string[]): string[] {
  const taken = values.filter(([name]) => names.includes(name));
  for (const value of values.splice(0)) if (!names.includes(value[0])) values.push(value);
  return taken.map(([, text]) => text);
}

/** A property has one value, so those of a repeated attribute are joined. */
function joined(values: NamedValue[]): NamedValue[] {
  const texts = new Map<string, string>();
  for (const [name, text] of values) texts.set(name, texts.has(name) ? `${texts.get(name)}|${text}` : text);
  return [...texts];
}

function addDenotation({ id, type, pieces, values, args }: Denotation, lists: Lists): void {
  const span = {
    start: pieces.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: pieces.reduce((most, { end }) => Math.max(most, end), 0),
    ...(pieces.length > 1 && { fragments: pieces }),
  };
  if (take(values, terms.IS_EVENT).includes("true") || args) {
    const event: Lists["events"][number] = { id, type, trigger: span, args: args ?? [] };
    return void lists.events.push(applyNamedValues(event, joined(values), EVENT_FIELDS));
  }
  const norms = take(values, ...IDENTIFIER_PREDICATES).map((norm) => prefixed(norm, type));
  const entity: Lists["entities"][number] = { id, type, ...span, ...(norms.length > 0 && { norms }) };
  lists.entities.push(applyNamedValues(entity, joined(values), ENTITY_FIELDS));
}

/** Adds what one project has marked. Its ids are its own, and may be another's too. */
function addLayer(layer: JsonObject, ids: UniqueIds, lists: Lists, source?: string): void {
  const attributes = valuesById(layer);
  const valuesOf = (item: JsonObject): NamedValue[] => {
    const values = attributes.get(nameAt(item, "id")) ?? [];
    return source && !values.some(([name]) => name === "source") ? [...values, ["source", source]] : values;
  };
  const denotations = new Map<string, Denotation>();
  for (const item of objectsAt(layer, "denotations")) {
    const stated = nameAt(item, "id");
    const id = ids.take(stated, "T");
    if (denotations.has(stated ?? id)) throw new LitmillError("BAD_DOCUMENT", `the id ${stated} is used twice`);
    const type = required(item, "obj", "a denotation");
    denotations.set(stated ?? id, { id, type, pieces: piecesOf(item), values: valuesOf(item) });
  }

  const chain = new Map<Denotation, Denotation>();
  const equivalents = new Map<string, string[]>();
  for (const item of objectsAt(layer, "relations")) {
    const predicate = required(item, "pred", "a relation");
    const [subject, object] = ["subj", "obj"].map((end) => {
      const ref = required(item, end, "a relation");
      if (denotations.has(ref)) return denotations.get(ref)!;
      throw new LitmillError("BAD_DOCUMENT", `a relation ${predicate} refers to ${ref}, which is no denotation`);
    });
    if ((object.args?.length ?? 0) > MAX_ARGUMENTS) throw tooMany(object.id, MAX_ARGUMENTS, "arguments");
    const values = valuesOf(item);
    const roles = terms.ROLES.map((name) => take(values, name)[0]);
    const role = take(values, terms.ROLE)[0] ?? terms.impliedRole(predicate, object.args);
    const isPlain = roles[0] !== undefined;
    if (!isPlain && role) (object.args ??= []).push({ role, ref: subject.id });
    else if (!isPlain && predicate === terms.CHAINED_TO) chain.set(subject, object);
    else if (!isPlain && predicate === terms.EQUIVALENT_TO) listAt(equivalents, object.id).push(subject.id);
    else {
      const args = [subject, object].map(({ id }, at) => ({ role: roles[at] ?? `Arg${at + 1}`, ref: id }));
      const relation = { id: ids.take(nameAt(item, "id"), "R"), type: predicate, args };
      lists.relations.push(applyNamedValues<Relation>(relation, joined(values), RELATION_FIELDS));
    }
  }

  for (const [id, others] of equivalents) lists.equivalences.push([id, ...others]);
  for (const last of denotations.values()) {
    if (last.type === terms.FRAGMENT) continue;
    // A set visits what is added to it, and each only once, so a circular chain ends.
    const links = new Set([last]);
    for (const link of links) links.add(chain.get(link) ?? link);
    addDenotation({ ...last, pieces: [...links].reverse().flatMap(({ pieces }) => pieces) }, lists);
  }
}

function metadataOf(record: JsonObject): Metadata {
  const [database = "", id, project] = ["sourcedb", "sourceid", "project"].map((field) => nameAt(record, field));
  const ids = articleIds({ pmid: /^pubmed$/i.test(database) ? id : "", pmcid: /^pmc$/i.test(database) ? id : "" });
  const isOwn = ["", terms.OWN_DATABASE].includes(database);
  const divid = nameAt(record, "divid");
  return {
    ...ids,
    ...(!isOwn && !ids.pmid && !ids.pmcid && { sourcedb: database }),
    ...(divid && { divid }),
    ...(project && { project }),
  };
}

function idOf(record: JsonObject): string | undefined {
  const { pmcid = nameAt(record, "sourceid"), divid } = metadataOf(record);
  return pmcid && (typeof divid === "string" ? `${pmcid}-${divid}` : pmcid);
}

function toDocument(record: JsonObject, id: string, { onLeftOut }: ReadContext): Document {
  if (typeof record.text !== "string") {
    const fields = Object.keys(record).join(", ");
    throw new LitmillError("BAD_DOCUMENT", `"text" is missing or not a string; the fields are: ${fields}`);
  }
  const layers = [record, ...objectsAt(record, "tracks")];
  const items = layers.flatMap((layer) => [...objectsAt(layer, "denotations"), ...objectsAt(layer, "relations")]);
  const ids = new UniqueIds(items.map((item) => nameAt(item, "id")));
  const lists: Lists = { entities: [], equivalences: [], events: [], relations: [] };
  for (const layer of layers) {
    addLayer(layer, ids, lists, layer === record ? undefined : nameAt(layer, "project"));
    for (const field of ["blocks", "namespaces"]) if (objectsAt(layer, field).length > 0) onLeftOut?.(`its ${field}`);
  }
  const meta = metadataOf(record);
  const filled = Object.entries({ ...lists }).filter(([, list]) => list.length > 0);
  const head = { id, ...(Object.keys(meta).length > 0 && { meta }), text: record.text };
  return documentFromRecord({ ...head, ...Object.fromEntries(filled) }, id);
}

/** Reads one annotated text, a list of them, or several in a row. */
export const readPubAnnotation: FileReader = (file, context) =>
  readJsonRecords({ lists: [], idOf, toDocument: (record, id) => toDocument(record, id, context) }, file, context);
