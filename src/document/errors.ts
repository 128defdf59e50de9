export type ErrorCode =
  /** An option or argument is wrong: nothing could run. */
  | "BAD_OPTION"
  /** An input could not be opened, or its format not be told. */
  | "BAD_INPUT"
  /** One document is malformed; the others are not affected. */
  | "BAD_DOCUMENT"
  /** A document is past a stated limit. */
  | "TOO_LARGE"
  /** A worker spent longer on one document than `documentTimeout` allows. */
  | "TOO_SLOW"
  /** A worker died on one document, also when given it alone. */
  | "WORKER_CRASHED"
  | "BAD_MODEL"
  /** A lexicon is damaged, or of a later format. */
  | "BAD_LEXICON"
  | "NO_RUNTIME"
  /** A service did not answer, or answered with an error. */
  | "SERVICE_FAILED"
  /** A service gave less than it had counted, or than was asked for. */
  | "SHORTFALL"
  /** A state or cache folder is damaged, or was made for something else. */
  | "BAD_STATE"
  /** Another run is using the state folder. */
  | "LOCKED"
  | "WRITE_FAILED";

/** Where a fault lies, as far as it is known. */
export interface Place {
  file?: string;
  line?: number;
  documentId?: string;
}

/** Every error that litmill raises on purpose. The message begins with the place. */
export class LitmillError extends Error {
  override readonly name = "LitmillError";
  readonly code: ErrorCode;
  /** The message without its place. */
  readonly reason: string;
  readonly place: Place;

  constructor(code: ErrorCode, reason: string, { cause, ...place }: Place & { cause?: unknown } = {}) {
    super([...describePlace(place), reason].join(": "), { cause });
    this.code = code;
    this.reason = reason;
    this.place = place;
  }
}

function describePlace({ file, line, documentId }: Place): string[] {
  const parts: string[] = [];
  if (file !== undefined) parts.push(line === undefined ? file : `${file}:${line}`);
  if (documentId !== undefined) parts.push(`document ${documentId}`);
  return parts;
}

/** Told of each document or file that a stage had to leave out. If it throws, the stream fails. */
export type ErrorHandler = (error: LitmillError) => void;

/** The handler of a stage that was given none, so that no document is lost in silence. */
export const failOnError: ErrorHandler = (error) => {
  throw error;
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
