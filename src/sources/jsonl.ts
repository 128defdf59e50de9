import { LitmillError, messageOf } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { documentFromRecord } from "../document/validate.js";
import { type InputFile, inputError } from "./input/file.js";
import { lineDocuments } from "./line-documents.js";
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

export function readJsonl(file: InputFile, { stem, onError }: ReadContext): AsyncGenerator<Document> {
  let records = 0;
  return lineDocuments(file, onError, ({ text }) => {
    if (++records === 1 && /^\s*(\[|\{\s*$)/.test(text)) {
      const reason = "this is one JSON value, not JSON Lines with a record on each line; `jq -c` converts it";
      throw new LitmillError("BAD_INPUT", reason);
    }
    const record = parseJson(text);
    try {
      return documentFromRecord(record, `${stem}-${records}`);
    } catch (error) {
      throw inputError(error, { documentId: idOf(record) });
    }
  });
}
