import type { ErrorHandler } from "../document/errors.js";
import { MAX_LINES, tooMany } from "../document/limits.js";
import type { Document } from "../document/record.js";
import { type Line, MAX_TEXT_BYTES, textLines, tooLarge } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";

/** Whether a line is the first of another document than the lines before it. */
type Boundary = (line: Line, block: Line[]) => boolean;

async function* blocks(file: InputFile, begins: Boundary): AsyncGenerator<Line[]> {
  let block: Line[] = [];
  let size = 0;
  let afterBlank = false;
  for await (const line of textLines(file, MAX_TEXT_BYTES)) {
    const blank = !line.fault && line.text.trim() === "";
    const isFirst = line.fault ? afterBlank : begins(line, block);
    afterBlank = blank;
    if (blank) continue;
    if (isFirst && block.length > 0) {
      yield block;
      block = [];
      size = 0;
    }
    if (size > MAX_TEXT_BYTES || block.length > MAX_LINES) continue;
    size += line.text.length + 1;
    if (size > MAX_TEXT_BYTES) block.push({ ...line, fault: tooLarge("the document", MAX_TEXT_BYTES) });
    else if (block.length === MAX_LINES) block.push({ ...line, fault: tooMany("the document", MAX_LINES, "lines") });
    else block.push(line);
  }
  if (block.length > 0) yield block;
}

/** Reads a format with several lines for each document. Blank lines are passed over, and a bad one costs its document. */
export async function* blockDocuments(
  file: InputFile,
  onError: ErrorHandler,
  begins: Boundary,
  parse: (block: Line[]) => Document,
): AsyncGenerator<Document> {
  for await (const block of blocks(file, begins)) {
    let document: Document;
    try {
      document = parse(block);
    } catch (error) {
      onError(inputError(error, { file: file.path }));
      continue;
    }
    yield document;
  }
}
