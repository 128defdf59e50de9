import { LitmillError } from "../document/errors.js";
import { MAX_JSON_DEPTH, tooDeep } from "../document/limits.js";
import { tooLarge } from "./input/decode.js";

const MAX_RECORD_BYTES = 128 * 2 ** 20;
/** Longer than the name of any list. */
const LONGEST_KEY = 32;
const [QUOTE, BACKSLASH, LINE_FEED, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] =
  Buffer.from('"\\\n,{}[]');
/** White space, and the bytes of a byte order mark. */
const BLANKS = new Set(Buffer.from(" \t\r\n\ufeff"));

/** A record's bytes, or why they were not kept, and the line on which it begins. */
export interface JsonPiece {
  content: Buffer | LitmillError;
  line: number;
}

/**
 * Cuts a stream of JSON into records by its brackets alone. Each is then parsed by itself, so that a fault in one
 * cannot reach the next. A record is an object at the top or in a list of records, unless it holds such a list.
 */
export class JsonCutter {
  /** The closing marks of the lists of records that are open, and of the objects that may hold one. */
  readonly #open: number[] = [];
  /** How deep the input is in any other value. */
  #depth = 0;
  #inString = false;
  #isEscaped = false;
  /** The start of the last string that lay directly in an object. */
  #key = "";
  /** In an item of a list of records that is no object. */
  #isStray = false;
  #record?: { parts: Buffer[]; size: number; line: number };
  #line = 1;

  /** `lists` names the fields of an outer object that list records. */
  constructor(private readonly lists: string[]) {}

  /** Yields the pieces that `chunk` completes. Throws where the end of a record can no longer be told. */
  *write(chunk: Buffer): Generator<JsonPiece> {
    let taken = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (this.#inString) {
        this.#readString(byte);
        continue;
      }
      if (byte === LINE_FEED) this.#line++;
      if (byte === QUOTE) [this.#inString, this.#key] = [true, ""];
      const opens = byte === OPEN_OBJECT || byte === OPEN_LIST;
      const closes = byte === CLOSE_OBJECT || byte === CLOSE_LIST;
      if (this.#depth > 0) this.#depth += Number(opens) - Number(closes);
      else if (closes) {
        if (this.#open.pop() !== byte) throw this.#malformed(`a ${String.fromCharCode(byte)} closes nothing`);
        this.#isStray = false;
        this.#take(chunk.subarray(taken, at + 1));
        if (this.#record) yield this.#endRecord();
      } else if (this.#open.at(-1) === CLOSE_OBJECT) {
        if (byte === OPEN_LIST && this.lists.includes(this.#key)) this.#enter(byte);
        else if (opens) this.#depth = 1;
      } else if (opens) {
        this.#enter(byte);
        taken = at;
      } else if (byte === COMMA) this.#isStray = false;
      else if (!BLANKS.has(byte) && !this.#isStray) yield this.#stray();
    }
    this.#take(chunk.subarray(taken));
  }

  end(): void {
    if (this.#open.length === 0) return;
    throw new LitmillError("BAD_INPUT", "the file is truncated: it ends inside a JSON value", { line: this.#line });
  }

  #readString(byte: number): void {
    if (byte === LINE_FEED) throw this.#malformed("a line ends inside a string");
    if (byte === QUOTE && !this.#isEscaped) this.#inString = false;
    else if (this.#depth === 0 && this.#key.length < LONGEST_KEY) this.#key += String.fromCharCode(byte);
    this.#isEscaped = byte === BACKSLASH && !this.#isEscaped;
  }

  #enter(byte: number): void {
    if (this.#open.push(byte === OPEN_LIST ? CLOSE_LIST : CLOSE_OBJECT) > MAX_JSON_DEPTH) throw tooDeep();
    this.#record = byte === OPEN_LIST ? undefined : { parts: [], size: 0, line: this.#line };
  }

  #take(bytes: Buffer): void {
    const record = this.#record;
    if (!record) return;
    if ((record.size += bytes.length) > MAX_RECORD_BYTES) record.parts = [];
    else record.parts.push(bytes);
  }

  #endRecord(): JsonPiece {
    const { parts, size, line } = this.#record!;
    this.#record = undefined;
    return {
      content: size > MAX_RECORD_BYTES ? tooLarge("the document", MAX_RECORD_BYTES) : Buffer.concat(parts),
      line,
    };
  }

  #stray(): JsonPiece {
    if (this.#open.length === 0) throw this.#malformed("expected an object or a list");
    this.#isStray = true;
    return { content: new LitmillError("BAD_DOCUMENT", "a document must be a JSON object"), line: this.#line };
  }

  #malformed(how: string): LitmillError {
    return new LitmillError("BAD_INPUT", `malformed JSON (${how}); the rest is not read`, { line: this.#line });
  }
}
