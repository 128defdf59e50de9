import { LitmillError, messageOf } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { documentFromRecord } from "../document/validate.js";
import { textLines } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";
import type { ReadContext } from "./reader.js";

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

export async function* readJsonl(file: InputFile, { stem, onError }: ReadContext): AsyncGenerator<Document> {
  let first = true;
  for await (const { text, number, fault } of textLines(file)) {
    if (fault) onError(fault);
    if (text.trim() === "") continue;
    // Otherwise every line of such a file would be reported, and none with the cause.
    if (first && /^\s*(\[|\{\s*$)/.test(text)) {
      const reason = "this is one JSON value, not JSON Lines with a record on each line; `jq -c` converts it";
      throw new LitmillError("BAD_INPUT", reason);
    }
    first = false;
    let record: unknown;
    let document: Document;
    try {
      record = parseJson(text);
      document = documentFromRecord(record, `${stem}-${number}`);
    } catch (error) {
      onError(inputError(error, { file: file.path, line: number, documentId: idOf(record) }));
      continue;
    }
    yield document;
  }
}
