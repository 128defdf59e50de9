import { JSONParser, TokenType } from "@streamparser/json";
import { LitmillError, messageOf } from "../document/errors.js";
import { MAX_JSON_DEPTH, tooDeep, tooMany } from "../document/limits.js";
import type { Document } from "../document/record.js";
import { tooLarge } from "./input/decode.js";
import { inputError } from "./input/file.js";
import type { ReadContext } from "./reader.js";

export type JsonObject = Record<string, unknown>;

/** A JSON format whose records stand alone, follow each other, or lie in lists. */
export interface JsonFormat {
  /** The fields of an outer object that list records. */
  lists: string[];
  idOf(record: JsonObject): string | undefined;
  toDocument(record: JsonObject, id: string): Document;
}

const MAX_RECORD_BYTES = 128 * 2 ** 20;
/** As many annotations as BioC XML has room for. */
const MAX_RECORD_VALUES = 2_000_000;
const DEPTH_STEPS = new Map([
  [TokenType.LEFT_BRACE, 1],
  [TokenType.LEFT_BRACKET, 1],
  [TokenType.RIGHT_BRACE, -1],
  [TokenType.RIGHT_BRACKET, -1],
]);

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

/** Yields each record's document as soon as the record ends, and keeps none. Broken JSON ends the file. */
export async function* readJsonRecords(
  format: JsonFormat,
  chunks: AsyncIterable<string>,
  { file, stem, onError }: ReadContext,
): AsyncGenerator<Document> {
  const parser = new JSONParser({ separator: "" });
  const ready: { record: unknown; line: number }[] = [];
  let line = 1;
  let size = 0;
  let values = 0;
  let depth = 0;
  let count = 0;
  let fault: Error | undefined;
  parser.onError = (error) => (fault ??= error);
  // What these two throw reaches `onError`, and stops the parser.
  parser.onToken = ({ token }) => {
    if ((depth += DEPTH_STEPS.get(token) ?? 0) > MAX_JSON_DEPTH) throw tooDeep();
  };
  parser.onValue = ({ value, key, parent, stack }) => {
    if (++values > MAX_RECORD_VALUES) throw tooMany("a document", MAX_RECORD_VALUES, "values");
    if (stack.length > 3 || typeof key === "string") return;
    const names = stack.map(({ key }) => key).filter((key) => typeof key === "string");
    if (!names.every((name) => format.lists.includes(name))) return;
    if (Array.isArray(value) || (isJsonObject(value) && format.lists.some((name) => name in value))) return;
    if (Array.isArray(parent)) parent.pop();
    ready.push({ record: value, line });
    size = values = 0;
  };

  function* documents(): Generator<Document> {
    for (const { record, line } of ready.splice(0)) {
      const id = isJsonObject(record) ? format.idOf(record) : undefined;
      let document: Document;
      try {
        count++;
        if (!isJsonObject(record)) throw new LitmillError("BAD_DOCUMENT", "a document must be a JSON object");
        document = format.toDocument(record, id ?? (count === 1 ? stem : `${stem}-${count}`));
      } catch (error) {
        onError(inputError(error, { file, line, documentId: id }));
        continue;
      }
      yield document;
    }
  }

  for await (const chunk of chunks) {
    // Line by line, so that a fault has a line.
    for (const [text] of chunk.matchAll(/[^\n]+\n?|\n/g)) {
      parser.write(text);
      size += text.length;
      if (fault) break;
      if (text.endsWith("\n")) line++;
    }
    yield* documents();
    if (size > MAX_RECORD_BYTES) fault ??= tooLarge("a document", MAX_RECORD_BYTES);
    if (!fault) continue;
    const malformed = `malformed JSON (${messageOf(fault).replace(/ (at|in state) .*/s, "")})`;
    const { code, reason } = fault instanceof LitmillError ? fault : { code: "BAD_INPUT" as const, reason: malformed };
    throw new LitmillError(code, `${reason}; the rest is not read`, { line, cause: fault });
  }
  parser.end();
  if (fault) throw new LitmillError("BAD_INPUT", "the file is truncated: it ends inside a JSON value", { line });
}
