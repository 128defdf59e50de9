import { LitmillError } from "../document/errors.js";
import { type Document, RECORD_FORMAT } from "../document/record.js";
import { wholeText } from "./input/decode.js";
import type { InputFile } from "./input/file.js";
import type { ReadContext } from "./reader.js";

/** One document a file, with the text as given: offsets then hold for the file itself. */
export async function* readText(file: InputFile, { stem }: ReadContext): AsyncGenerator<Document> {
  const text = await wholeText(file);
  if (text.includes("\0"))
    throw new LitmillError("BAD_INPUT", "it has NUL bytes, so it is binary or UTF-16, not UTF-8 text");
  yield { format: RECORD_FORMAT, id: stem, text };
}
