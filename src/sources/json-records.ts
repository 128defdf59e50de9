import { LitmillError, messageOf } from "../document/errors.js";
import { checkDepth } from "../document/limits.js";
import type { Document } from "../document/record.js";
import { decodeLine } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";
import { JsonCutter, type JsonPiece } from "./json-cutter.js";
import { checkJsonValues } from "./json-size.js";
import type { ReadContext } from "./reader.js";

export type JsonObject = Record<string, unknown>;

/** A JSON format whose records stand alone, follow each other, or lie in lists. */
export interface JsonFormat {
  /** The fields of an outer object that list records. */
  lists: string[];
  idOf(record: JsonObject): string | undefined;
  toDocument(record: JsonObject, id: string): Document;
}

/** About as many annotations as BioC XML has room for. */
const MAX_RECORD_VALUES = 2_000_000;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The objects in a field that may be left out. */
export function objectsAt(holder: JsonObject, field: string): JsonObject[] {
  const list = holder[field] ?? [];
  if (Array.isArray(list) && list.every(isJsonObject)) return list;
  throw new LitmillError("BAD_DOCUMENT", `"${field}" must be a list of objects`);
}

/** A name or id, which files give as a string or a number. */
export function nameAt(holder: JsonObject, field: string): string | undefined {
  const value = holder[field];
  return typeof value === "string" || typeof value === "number" ? String(value) || undefined : undefined;
}

function parseRecord({ content, line }: JsonPiece, file: string): JsonObject {
  if (content instanceof LitmillError) throw content;
  const { text, fault } = decodeLine({ number: line, bytes: content }, file);
  if (fault) throw fault;
  checkJsonValues(text, MAX_RECORD_VALUES);
  try {
    return JSON.parse(text) as JsonObject;
  } catch (cause) {
    throw new LitmillError("BAD_DOCUMENT", `malformed JSON (${messageOf(cause)})`, { cause });
  }
}

/** Yields each record's document as soon as the record ends, and keeps none. A bad record costs only itself. */
export async function* readJsonRecords(
  format: JsonFormat,
  input: InputFile,
  { file, stem, onError }: ReadContext,
): AsyncGenerator<Document> {
  const cutter = new JsonCutter(format.lists);
  let count = 0;
  for await (const chunk of input.open()) {
    for (const piece of cutter.write(chunk)) {
      let id: string | undefined;
      let document: Document;
      try {
        count++;
        const record = parseRecord(piece, file);
        id = format.idOf(record);
        checkDepth(record);
        document = format.toDocument(record, id ?? (count === 1 ? stem : `${stem}-${count}`));
      } catch (error) {
        onError(inputError(error, { file, line: piece.line, documentId: id }));
        continue;
      }
      yield document;
    }
  }
  cutter.end();
}
