import { type ErrorHandler, LitmillError } from "../../document/errors.js";
import { type Line, MAX_TEXT_BYTES, textLines } from "../../sources/input/decode.js";
import { type InputFile, inputError } from "../../sources/input/file.js";
import type { Collection } from "../collection.js";

/** What the user says of files that do not say it themselves. */
export interface ReadingOptions {
  /** The entity type that the names are for. */
  type?: string;
  /** The database of identifiers that name none. */
  prefix?: string;
  /** The columns of a table that has no header. */
  columns?: string[];
  /** The taxa whose genes are wanted. Default: all. */
  species?: string[];
}

export interface Reading extends ReadingOptions {
  collection: Collection;
  /** Told of each bad row, while the rest go on. */
  onError: ErrorHandler;
  signal?: AbortSignal;
}

export function badRow(reason: string): LitmillError {
  return new LitmillError("BAD_DOCUMENT", reason);
}

/** Hands over each line that holds something. A `badRow` that `use` throws costs only that line. */
export async function eachLine(file: InputFile, { onError }: Reading, use: (line: Line) => void): Promise<void> {
  for await (const line of textLines(file, MAX_TEXT_BYTES)) {
    try {
      if (line.fault) throw line.fault;
      if (/\S/.test(line.text)) use(line);
    } catch (error) {
      if (!(error instanceof LitmillError) || error.code !== "BAD_DOCUMENT") throw error;
      onError(inputError(error, { file: file.path, line: line.number }));
    }
  }
}
