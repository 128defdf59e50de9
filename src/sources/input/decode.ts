import { LitmillError } from "../../document/errors.js";
import { type InputFile, inputError } from "./file.js";

const MIB = 2 ** 20;
/** For a file that is one document's text or annotations. */
export const MAX_TEXT_BYTES = 16 * MIB;
/** Leaves room for the largest text with its tokens and annotations. */
const MAX_LINE_BYTES = 128 * MIB;
/** Bounds the memory that a chunk of nothing but line ends takes. */
const MOST_LINES_AT_ONCE = 4096;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const NO_BYTES = Buffer.alloc(0);

export const NOT_UTF8 = "the text is not UTF-8; save it so, or convert it with iconv";

const utf8 = (): InstanceType<typeof TextDecoder> => new TextDecoder("utf-8", { fatal: true });

export function tooLarge(what: string, limit: number): LitmillError {
  return new LitmillError("TOO_LARGE", `${what} is larger than the limit of ${limit / MIB} MiB`);
}

export async function* textChunks(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  const decoder = utf8();
  for await (const chunk of bytes) {
    const text = decoder.decode(chunk, { stream: true });
    if (text) yield text;
  }
  // Throws if the bytes end inside a character.
  decoder.decode();
}

export async function wholeText(file: InputFile, limit = MAX_TEXT_BYTES): Promise<string> {
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file.open()) {
      if ((size += chunk.length) > limit) throw tooLarge("the file", limit);
      chunks.push(chunk);
    }
    return utf8().decode(Buffer.concat(chunks));
  } catch (error) {
    throw inputError(error, { file: file.path });
  }
}

export interface Line {
  number: number;
  /** Without its line end. */
  text: string;
  /** Why the line could not be read; `text` is then empty. */
  fault?: LitmillError;
}

/** A `Line` before it is decoded. */
export interface RawLine {
  number: number;
  bytes: Buffer;
  fault?: LitmillError;
}

/**
 * Yields the lines that each chunk completes. They share its memory.
 * A line ends at LF, whatever CRs come before it, or at a CR that has no LF after it.
 */
export async function* rawLines(
  chunks: AsyncIterable<Buffer>,
  file: string,
  limit = MAX_LINE_BYTES,
): AsyncGenerator<RawLine[]> {
  const lines: RawLine[] = [];
  let pieces: Buffer[] = [];
  let size = 0;
  let number = 0;
  /** How many CRs have just gone by. The first has ended a line; what the others mean, the next byte tells. */
  let returns = 0;

  function add(piece: Buffer): void {
    if (returns > 1) {
      const blank = Math.min(returns - 1, MOST_LINES_AT_ONCE);
      for (let index = 1; index <= blank; index++) lines.push({ number: number + index, bytes: NO_BYTES });
      number += returns - 1;
    }
    returns = 0;
    size += piece.length;
    if (size > limit) pieces = [];
    else pieces.push(piece);
  }

  function endLine(): void {
    const fault = size > limit ? inputError(tooLarge("the line", limit), { file, line: number + 1 }) : undefined;
    lines.push({ number: ++number, bytes: pieces.length === 1 ? pieces[0] : Buffer.concat(pieces), fault });
    pieces = [];
    size = 0;
  }

  for await (const chunk of chunks) {
    const next = (byte: number, from: number): number => (chunk.indexOf(byte, from) + 1 || chunk.length + 1) - 1;
    let [feed, back] = [-1, -1];
    for (let start = 0; start < chunk.length;) {
      if (feed < start) feed = next(LINE_FEED, start);
      if (back < start) back = next(CARRIAGE_RETURN, start);
      const end = Math.min(feed, back);
      if (end > start) add(chunk.subarray(start, end));
      if (end === chunk.length) break;
      if (returns === 0) endLine();
      returns = end === back ? returns + 1 : 0;
      start = end + 1;
      if (lines.length >= MOST_LINES_AT_ONCE) yield lines.splice(0);
    }
    if (lines.length > 0) yield lines.splice(0);
  }
  if (size === 0) return;
  endLine();
  yield lines;
}

const lineDecoder = utf8();

export function decodeLine({ number, bytes, fault }: RawLine, file: string): Line {
  if (fault) return { number, text: "", fault };
  try {
    return { number, text: lineDecoder.decode(bytes) };
  } catch {
    return { number, text: "", fault: new LitmillError("BAD_DOCUMENT", NOT_UTF8, { file, line: number }) };
  }
}

/** Lines are decoded one by one, so that a bad one costs only itself. */
export async function* textLines(file: InputFile, limit?: number): AsyncGenerator<Line> {
  for await (const lines of rawLines(file.open(), file.path, limit)) {
    for (const line of lines) yield decodeLine(line, file.path);
  }
}

/** The lines of a text that hold something, each with its number. */
export function filledLines(text: string): Line[] {
  return text
    .split(/\r+\n?|\n/)
    .map((text, index) => ({ number: index + 1, text }))
    .filter(({ text }) => text.trim() !== "");
}
