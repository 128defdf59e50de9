import { LitmillError } from "../../document/errors.js";
import { type InputFile, inputError } from "./file.js";

const MIB = 2 ** 20;
/** For a file that is one document's text or annotations. */
export const MAX_TEXT_BYTES = 16 * MIB;
/** Leaves room for the largest text with its tokens and annotations. */
const MAX_LINE_BYTES = 128 * MIB;
const LINE_FEED = 0x0a;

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

/** Lines are decoded one by one, so that a bad one costs only itself. */
export async function* textLines(file: InputFile): AsyncGenerator<Line> {
  const decoder = utf8();
  let pieces: Buffer[] = [];
  let size = 0;
  let number = 0;

  function add(piece: Buffer): void {
    size += piece.length;
    if (size > MAX_LINE_BYTES) pieces = [];
    else pieces.push(piece);
  }

  function take(): Line[] {
    try {
      if (size > MAX_LINE_BYTES) throw tooLarge("the line", MAX_LINE_BYTES);
      const text = decoder.decode(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
      return text
        .split(/\r+$/, 1)[0]
        .split("\r")
        .map((text) => ({ number: ++number, text }));
    } catch (error) {
      const { reason, code } = inputError(error, {});
      const place = { file: file.path, line: ++number };
      return [
        { number, text: "", fault: new LitmillError(code === "TOO_LARGE" ? code : "BAD_DOCUMENT", reason, place) },
      ];
    } finally {
      pieces = [];
      size = 0;
    }
  }

  for await (const chunk of file.open()) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      for (const line of take()) yield line;
      start = end + 1;
    }
    if (start < chunk.length) add(chunk.subarray(start));
  }
  if (size > 0) yield* take();
}

/** The lines of a text that hold something, each with its number. */
export function filledLines(text: string): Line[] {
  return text
    .split(/\r*\n|\r/)
    .map((text, index) => ({ number: index + 1, text }))
    .filter(({ text }) => text.trim() !== "");
}
