import { LitmillError, messageOf } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { documentFromRecord } from "../document/validate.js";
import { documentError } from "../stream/stage.js";
import { decodeLine, rawLines } from "./input/decode.js";
import { checkJsonValues } from "./json-size.js";
import type { ReadContext } from "./reader.js";
import type { RawRecord, RecordFormat } from "./records.js";

const OPENING_BRACE = 0x7b;

export const JSONL_RECORDS: RecordFormat = { cut, parse, textLength: (bytes) => bytes };

async function* cut(chunks: AsyncIterable<Buffer>, { file, stem, onError }: ReadContext): AsyncGenerator<RawRecord[]> {
  let count = 0;
  for await (const lines of rawLines(chunks, file)) {
    const records: RawRecord[] = [];
    for (const { number: line, bytes, fault } of lines) {
      if (fault) {
        yield records.splice(0);
        onError(fault);
        continue;
      }
      // Only the first line and odd ones are decoded here.
      if (count === 0 || bytes[0] !== OPENING_BRACE) {
        const text = bytes.toString().trim();
        if (text === "") continue;
        if (count === 0 && (text === "{" || text.startsWith("["))) {
          const reason = "this is one JSON value, not JSON Lines with a record on each line; `jq -c` converts it";
          throw new LitmillError("BAD_INPUT", reason, { file, line });
        }
      }
      records.push({ bytes, file, line, defaultId: `${stem}-${++count}` });
    }
    if (records.length > 0) yield records;
  }
}

function parse({ bytes, file, line, defaultId }: RawRecord): Document[] | LitmillError {
  const { text, fault } = decodeLine({ number: line, bytes }, file);
  if (fault) return fault;
  let record: unknown;
  try {
    checkJsonValues(text);
    record = parseJson(text);
    return [documentFromRecord(record, defaultId)];
  } catch (error) {
    return documentError(error, { file, line, documentId: idOf(record) });
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new LitmillError("BAD_DOCUMENT", `the line is not JSON (${messageOf(cause)})`, { cause });
  }
}

function idOf(record: unknown): string | undefined {
  const id = (record as { id?: unknown } | null | undefined)?.id;
  return (typeof id === "string" && id) || typeof id === "number" ? String(id) : undefined;
}
