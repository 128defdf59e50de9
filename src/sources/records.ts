import type { ErrorHandler, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { noteOrigin } from "../stream/origin.js";
import type { InputFormat } from "./formats.js";
import type { ReadContext } from "./reader.js";

/** One record's bytes, cut from a file but not yet decoded or parsed. All that it needs to be parsed in any thread. */
export interface RawRecord {
  bytes: Buffer;
  file: string;
  line: number;
  /** For a document that states none. */
  defaultId: string;
  /** What the cutter found wrong with it as a whole. Parsing still finds its id for the message. */
  flaw?: "unclosed" | "truncated" | "unopened" | "too-long";
}

/** A format that is read in two steps: cutting, which is cheap and goes in order, and parsing, which does neither. */
export interface RecordFormat {
  /** Yields the records that each chunk completes. Those before a fault are yielded before it is reported. */
  cut(bytes: AsyncIterable<Buffer>, context: ReadContext): AsyncIterable<RawRecord[]>;
  /** The documents may have fields that are undefined, and strings that keep the whole record in memory. */
  parse(record: RawRecord): Document[] | LitmillError;
  /** Makes a parsed document fit to be kept. */
  detach?(document: Document): Document;
  /** About how many characters of text a record of so many bytes has. */
  textLength(bytes: number): number;
}

/** Records on their way to the thread that parses them. */
export class Unparsed {
  constructor(
    readonly formatName: InputFormat,
    readonly format: RecordFormat,
    readonly records: RawRecord[],
  ) {}
}

/** Something to be told once all that was read before it is through. */
export class Notice {
  constructor(readonly tell: () => void) {}
}

/** The record's documents, ready to be handed out; or none, with the fault reported. */
export function documentsOf(
  format: Pick<RecordFormat, "parse" | "detach">,
  record: RawRecord,
  onError: ErrorHandler,
): Document[] {
  const parsed = format.parse(record);
  const place = { file: record.file, line: record.line };
  if (Array.isArray(parsed)) return parsed.map((document) => noteOrigin(format.detach?.(document) ?? document, place));
  onError(parsed);
  return [];
}
