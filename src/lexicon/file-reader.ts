import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { LitmillError } from "../document/errors.js";
import { systemReason } from "../stream/system-reason.js";
import { BLOCK_CHARACTERS, type Directory, HEAD, LEXICON_FORMAT, MAGIC } from "./file-layout.js";

/** A larger file would be slow to open; there, a block's own checksum shows damage when the block is read. */
const LARGEST_CHECKED_WHOLE = 64 * 2 ** 20;
const CHECKED_AT_ONCE = 2 ** 20;
/** For all open lexicons together: about 25 MB. */
const CACHED_BLOCKS = 2000;
/** A block ends with the line that fills it. */
const USUAL_BLOCK_BYTES = BLOCK_CHARACTERS + 500;

interface Block {
  firstKey: string;
  position: number;
  length: number;
  content?: Buffer;
}

/** The blocks that hold their content, oldest first. */
const cached = new Set<Block>();

/** A full cache hands on the memory of its oldest block, which the garbage collector would be slow to free. */
function roomFor(length: number): ArrayBufferLike {
  if (cached.size >= CACHED_BLOCKS) {
    const [oldest] = cached;
    const room = oldest.content!.buffer;
    oldest.content = undefined;
    cached.delete(oldest);
    if (room.byteLength >= length) return room;
  }
  return new ArrayBuffer(Math.max(length, USUAL_BLOCK_BYTES));
}

/**
 * Tables that stay on disk. Only the directory and some blocks are in memory, so threads and
 * processes that open the same file share it through the system's page cache.
 */
export class TableFile<About> {
  readonly path: string;
  readonly size: number;
  readonly about: About;
  readonly #descriptor: number;
  readonly #tables = new Map<string, Block[]>();

  /** `checkWhole` checks the checksum of a large file too. */
  constructor(path: string, { checkWhole = false } = {}) {
    this.path = path;
    this.#descriptor = this.#system(() => openSync(path, "r"));
    try {
      this.size = fstatSync(this.#descriptor).size;
      this.about = this.#readDirectory(checkWhole);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get(table: string, key: string): string | undefined {
    const block = this.#tables.get(table)?.[this.#blockIndex(table, key)];
    if (!block) return undefined;
    const content = this.#contentOf(block);
    const line = content.indexOf(`\n${key}\t`);
    if (line < 0) return undefined;
    return content.toString("utf8", content.indexOf("\t", line) + 1, content.indexOf("\n", line + 1));
  }

  close(): void {
    for (const block of [...this.#tables.values()].flat()) cached.delete(block);
    closeSync(this.#descriptor);
  }

  #readDirectory(checkWhole: boolean): About {
    const head = this.#read(0, HEAD.length);
    if (head.toString("latin1", 0, MAGIC.length) !== MAGIC) {
      throw this.#error("it is damaged, or is no lexicon; litmill lexicon build makes one from a table or ontology");
    }
    if (head.length < HEAD.length) throw this.#damaged("it is cut short");
    const format = head.readUInt32LE(HEAD.format);
    if (format !== LEXICON_FORMAT) {
      throw this.#error(`the lexicon has format ${format} or is damaged; this release reads format ${LEXICON_FORMAT}`);
    }
    const length = head.readUInt32LE(HEAD.directoryLength);
    let position = HEAD.length + length;
    if (position > this.size) throw this.#damaged("it is cut short");
    const { about, tables } = JSON.parse(this.#inflate(HEAD.length, length).toString()) as Directory<About>;
    for (const { name, firstKeys, blockLengths } of tables) {
      const blocks = blockLengths.map((length, index) => {
        position += length;
        return { firstKey: firstKeys[index], position: position - length, length };
      });
      this.#tables.set(name, blocks);
    }
    if (position !== this.size) throw this.#damaged(`it has ${this.size} bytes, and should have ${position}`);
    if ((checkWhole || this.size <= LARGEST_CHECKED_WHOLE) && !this.#checksum().equals(head.subarray(HEAD.checksum))) {
      throw this.#damaged("its checksum is wrong");
    }
    return about;
  }

  #checksum(): Buffer {
    const hash = createHash("sha256");
    for (let at = HEAD.length; at < this.size; at += CHECKED_AT_ONCE) hash.update(this.#read(at, CHECKED_AT_ONCE));
    return hash.digest();
  }

  /** Of the last block that begins at or before `key`, or -1. */
  #blockIndex(table: string, key: string): number {
    const blocks = this.#tables.get(table) ?? [];
    let [low, high] = [0, blocks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (blocks[middle].firstKey <= key) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  #contentOf(block: Block): Buffer {
    if (block.content) return block.content;
    const bytes = this.#inflate(block.position, block.length);
    block.content = Buffer.from(roomFor(bytes.length), 0, bytes.length);
    bytes.copy(block.content);
    cached.add(block);
    return block.content;
  }

  #inflate(position: number, length: number): Buffer {
    const packed = this.#read(position, length);
    try {
      return inflateSync(packed);
    } catch {
      throw this.#damaged(`the block at byte ${position} cannot be unpacked`);
    }
  }

  #read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    const count = this.#system(() => readSync(this.#descriptor, bytes, 0, length, position));
    return bytes.subarray(0, count);
  }

  #system<T>(call: () => T): T {
    try {
      return call();
    } catch (error) {
      throw this.#error(`cannot read the lexicon: ${systemReason(error)}`);
    }
  }

  #damaged(how: string): LitmillError {
    return this.#error(`the lexicon is damaged (${how}); build, download or install it again`);
  }

  #error(reason: string): LitmillError {
    return new LitmillError("BAD_LEXICON", reason, { file: this.path });
  }
}
