import type { ErrorHandler } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { type Line, textLines } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";

/** Reads a format with a document on each line. Blank lines are passed over, and a bad one costs only itself. */
export async function* lineDocuments(
  file: InputFile,
  onError: ErrorHandler,
  parse: (line: Line) => Document,
): AsyncGenerator<Document> {
  for await (const line of textLines(file)) {
    if (!line.fault && line.text.trim() === "") continue;
    let document: Document;
    try {
      if (line.fault) throw line.fault;
      document = parse(line);
    } catch (error) {
      const fault = inputError(error, { file: file.path, line: line.number });
      // The file is of another format, and every line would fail alike.
      if (fault.code === "BAD_INPUT") throw fault;
      onError(fault);
      continue;
    }
    yield document;
  }
}
