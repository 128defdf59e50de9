import { LitmillError } from "../document/errors.js";
import { checkLineCount, MAX_LINES } from "../document/limits.js";
import { checkQuotation, type Mention, mentionOf } from "../document/mention.js";
import { applyNamedValues, type FieldName, type NamedValue } from "../document/named-values.js";
import { offsetsOf } from "../document/offsets.js";
import {
  type Argument,
  type Document,
  type Entity,
  type Event,
  type Metadata,
  RECORD_FORMAT,
  type Relation,
} from "../document/record.js";
import { checkReferences } from "../document/validate.js";
import { listAt } from "../model/collections.js";
import { fromBratId, fromBratWord } from "./brat-words.js";
import { filledLines } from "./input/decode.js";
import { inputError } from "./input/file.js";
import { withoutTriggers } from "./triggers.js";

/** The content of one document's standoff files. */
export interface Standoff {
  id: string;
  /** The `.txt` file. */
  text: string;
  /** The `.a1` or `.ann` file. */
  given?: string;
  /** The `.a2` or `.rel` file, whose entities are secondary. */
  annotations?: string;
  /** Their paths, for messages. */
  givenFile?: string;
  annotationsFile?: string;
}

/** One line: `id<TAB>type fields…`. */
interface Row {
  id: string;
  type: string;
  fields: string[];
  text: string;
  secondary: boolean;
  file?: string;
  line: number;
}

const TEXT_BOUND = /^\s*\S+\s+\S+\s+(\d+ +\d+(?: *; *\d+ +\d+)*)(?:\s(.*))?$/s;
const NOTE = /^\s*\S+\s+\S+\s+\S+\s(.*)$/s;
/** The attributes that are fields of the record. Any other is a property. */
const ENTITY_ATTRIBUTES: FieldName[] = ["secondary", "species"];
const MODIFIERS: FieldName[] = ["negated", "speculated"];

function bad(reason: string): LitmillError {
  return new LitmillError("BAD_DOCUMENT", reason);
}

function rowsOf(content = "", file: string | undefined, secondary: boolean): Row[] {
  checkLineCount(content, MAX_LINES, file);
  return filledLines(content).map(({ text, number }) => {
    const [id, type = "", ...fields] = text.trim().split(/\s+/);
    return { id, type, fields, text, secondary, file, line: number };
  });
}

function parseArgument(field: string): Argument {
  const colon = field.lastIndexOf(":");
  if (colon < 1 || colon === field.length - 1) throw bad(`expected NAME:ID, found "${field}"`);
  return { role: field.slice(0, colon), ref: field.slice(colon + 1) };
}

function parseMention(row: Row, text: string, toIndex: (codePoint: number) => number): Mention {
  const [, offsets, quoted] = TEXT_BOUND.exec(row.text) ?? [];
  if (!offsets) throw bad(`expected a type, a start and an end after ${row.id}`);
  const pieces = offsets.split(";").map((piece) => {
    const [start, end] = piece.trim().split(/ +/).map(Number);
    return { start: toIndex(start), end: toIndex(end) };
  });
  const mention = mentionOf(text, pieces);
  if (quoted?.trim()) checkQuotation(mention, quoted);
  return mention;
}

function parseEvent({ id, type: head, fields }: Row, marked: Map<string, Entity>): Event {
  const { role: type, ref } = parseArgument(head);
  const span = marked.get(ref);
  if (!span) throw bad(`the trigger ${ref} of ${id} is not defined`);
  if (span.type !== type) throw bad(`${id} is a ${type}, but its trigger ${ref} is a ${span.type}`);
  const { start, end, text, fragments } = span;
  return {
    id,
    type,
    trigger: { start, end, text, id: ref, ...(fragments && { fragments }) },
    args: fields.map(parseArgument),
  };
}

/** The BioNLP corpora name their files `PMID-123` and `PMC-123-00-TIAB`. */
function metaOf(id: string): Metadata | undefined {
  const [, database, number] = /^(PMID|PMC)-?(\d+)(?:-|$)/.exec(id) ?? [];
  if (!database) return undefined;
  return database === "PMID" ? { pmid: number } : { pmcid: `PMC${number}` };
}

/** Makes a document of BioNLP or brat standoff, keeping ids, roles and the order of lines. */
export function parseStandoff({ id, text, given, annotations, givenFile, annotationsFile }: Standoff): Document {
  const rows = [...rowsOf(given, givenFile, false), ...rowsOf(annotations, annotationsFile, true)];
  const { toIndex } = offsetsOf(text);
  const marked = new Map<string, Entity>();
  const events: Event[] = [];
  const relations: Relation[] = [];
  const equivalences: string[][] = [];

  // Lines refer to later ones, so each kind is read in a pass of its own.
  function each(kind: RegExp, read: (row: Row) => void): void {
    for (const row of rows.filter(({ id }) => kind.test(id))) {
      try {
        read(row);
      } catch (error) {
        throw inputError(error, { file: row.file, line: row.line, documentId: id });
      }
    }
  }

  each(/^[^TERMAN*#]/, (row) => {
    throw bad(`"${row.id.slice(0, 40)}" is no standoff id: those begin with T, E, R, M, A, N, * or #`);
  });
  each(/^T/, (row) => {
    if (marked.has(row.id)) throw bad(`the id ${row.id} is used twice`);
    const mention = parseMention(row, text, toIndex);
    marked.set(row.id, { id: row.id, type: row.type, ...mention, ...(row.secondary && { secondary: true }) });
  });
  each(/^E/, (row) => events.push(parseEvent(row, marked)));
  each(/^R/, ({ id, type, fields }) => {
    if (fields.length === 0) throw bad(`${id} has no arguments`);
    relations.push({ id, type, args: fields.map(parseArgument) });
  });
  const equivalenceTypes = new Set<string>();
  each(/^\*/, ({ type, fields }) => {
    equivalences.push(fields);
    equivalenceTypes.add(type);
  });
  const [equivalenceType] = equivalenceTypes.size === 1 && !equivalenceTypes.has("Equiv") ? equivalenceTypes : [];
  const byId = new Map([...marked.values(), ...events, ...relations].map((item) => [item.id, item]));
  const values = new Map<string, NamedValue[]>();
  each(/^[MA]/, ({ id, type, fields: [ref, ...words] }) => {
    const item = byId.get(ref);
    if (id.startsWith("M") && !item) throw bad(`${id} refers to ${ref}, which is not defined`);
    const value = fromBratWord(words.join(" ")) || "true";
    if (item) listAt(values, ref).push([type, value]);
  });
  for (const [ref, own] of values)
    applyNamedValues(byId.get(ref)!, own, marked.has(ref) ? ENTITY_ATTRIBUTES : MODIFIERS);
  each(/^#/, ({ fields: [ref], text }) => {
    const [item, note] = [byId.get(ref), NOTE.exec(text)?.[1].trim()];
    if (item && note) item.note = item.note ? `${item.note} ${note}` : note;
  });
  each(/^N/, ({ fields: [ref, norm] }) => {
    const entity = marked.get(ref);
    if (entity && norm) (entity.norms ??= []).push(fromBratId(norm));
  });

  const meta = metaOf(id);
  const document: Document = {
    format: RECORD_FORMAT,
    id,
    ...(meta && { meta }),
    text,
    entities: withoutTriggers([...marked.values()], { events, relations, equivalences }),
    ...(equivalences.length > 0 && { equivalences }),
    ...(equivalenceType && { equivalenceType }),
    ...((annotations !== undefined || events.length > 0) && { events }),
    ...(relations.length > 0 && { relations }),
  };
  try {
    checkReferences(document);
  } catch (error) {
    throw inputError(error, { file: annotationsFile ?? givenFile, documentId: id });
  }
  return document;
}
