import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { LitmillError, messageOf } from "../document/errors.js";
import { tokenize } from "../text/tokenize.js";
import { wordForm } from "../text/word-form.js";

const WIDEST = 4096;
const LONGEST_LINE = 2 ** 20;
const NEWLINE = 0x0a;
const SPACE = 0x20;

/**
 * Reads word2vec's text or binary format (or either gzipped) into vectors by word form. Entries that
 * are not one token of ours are left out, and of several spellings of a form the first is kept.
 */
export async function readWord2vec(file: string, mostWords = Infinity): Promise<Map<string, Float32Array>> {
  const raw = createReadStream(file, { highWaterMark: LONGEST_LINE });
  const stream = /\.gz$/i.test(file) ? pipeline(raw, createGunzip(), () => {}) : raw;
  const vectors = new Map<string, Float32Array>();
  try {
    for await (const [word, vector] of entries(new ByteQueue(stream))) {
      if (!vector.every(Number.isFinite)) throw new Error(`the vector of "${word}" is not all numbers`);
      const form = wordForm(word);
      if (!vectors.has(form) && tokenize(word).length === 1) vectors.set(form, vector);
      if (vectors.size >= mostWords) break;
    }
    if (vectors.size === 0) throw new Error("it holds no words");
  } catch (cause) {
    throw new LitmillError("BAD_INPUT", `cannot read word vectors: ${messageOf(cause)}`, { file, cause });
  } finally {
    stream.destroy();
  }
  return vectors;
}

async function* entries(bytes: ByteQueue): AsyncGenerator<[string, Float32Array]> {
  const header = /^(\d+)\s+(\d+)$/.exec(await bytes.takeText(NEWLINE));
  const [count, width] = [Number(header?.[1]), Number(header?.[2])];
  if (!(width > 0 && width <= WIDEST)) {
    throw new Error(`the first line must give the number of words and of dimensions (at most ${WIDEST})`);
  }
  // The two formats share their header; in the text one, a word and `width` numbers follow it.
  const fields = (await bytes.peek(LONGEST_LINE)).toString("latin1").trimStart().split("\n", 1)[0];
  const isText = /^[^ \t]+([ \t]+[-+.,\deE]{1,30})+\s*$/.test(fields) && (width === 1 || /\d[ \t]+[-\d]/.test(fields));
  for (let read = 0; read < count; read++) {
    const text = await bytes.takeText(isText ? NEWLINE : SPACE);
    const [word, ...numbers] = isText ? text.split(/[ \t]+/) : [text];
    const vector = isText ? Float32Array.from(numbers, Number) : await bytes.takeFloats(width);
    if (vector.length !== width) {
      throw new Error(`entry ${read + 1} of ${count} has ${vector.length} numbers, not ${width}`);
    }
    yield [word, vector];
  }
}

/** Lets a parser pull bytes from a stream. */
class ByteQueue {
  readonly #chunks: AsyncIterator<Buffer>;
  #held: Buffer = Buffer.alloc(0);

  constructor(stream: AsyncIterable<Buffer>) {
    this.#chunks = stream[Symbol.asyncIterator]();
  }

  /** Up to `length` bytes: fewer only at the end. */
  async peek(length: number): Promise<Buffer> {
    while (this.#held.length < length && (await this.#fill()));
    return this.#held.subarray(0, length);
  }

  /** The trimmed text before the next `separator` that has any before it; empty at the end. */
  async takeText(separator: number): Promise<string> {
    let text = "";
    while (text === "" && (await this.peek(1)).length > 0) {
      while (!this.#held.includes(separator) && (await this.#fill())) {
        if (this.#held.length > 3 * LONGEST_LINE) throw new Error("a line is too long");
      }
      const end = this.#held.includes(separator) ? this.#held.indexOf(separator) : this.#held.length;
      text = this.#held.toString("utf8", 0, end).replace(/^[\ufeff \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g, "");
      this.#held = this.#held.subarray(end + 1);
    }
    return text;
  }

  async takeFloats(count: number): Promise<Float32Array> {
    const bytes = await this.peek(4 * count);
    this.#held = this.#held.subarray(bytes.length);
    return new Float32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2);
  }

  async #fill(): Promise<boolean> {
    const next = await this.#chunks.next();
    if (!next.done) this.#held = Buffer.concat([this.#held, next.value]);
    return !next.done;
  }
}
