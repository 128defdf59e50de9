import type { ErrorHandler } from "../document/errors.js";
import type { Document } from "../document/record.js";

export interface ReadContext {
  /** The input as messages name it: a path, `archive.tar.gz/entry.xml` or `stdin`. */
  file: string;
  /** The id for a document that states none: the file's name without folder and extensions. */
  stem: string;
  /** Takes each document that cannot be read; the reader then goes on with the next. */
  onError: ErrorHandler;
  /** Takes the name of something in the file that a record cannot hold, any number of times. */
  onLeftOut?: (what: string) => void;
}

/** Reads one format from the decoded text of one file, which may be cut into chunks anywhere. */
export type FormatReader = (chunks: AsyncIterable<string>, context: ReadContext) => AsyncIterable<Document>;
