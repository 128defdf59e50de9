import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import { BLOCK_CHARACTERS, type Directory, HEAD, LEXICON_FORMAT, MAGIC } from "./file-layout.js";

function* blocksOf(table: Map<string, string>): Generator<{ firstKey: string; bytes: Buffer }> {
  const keys = [...table.keys()].sort();
  for (let next = 0; next < keys.length;) {
    const firstKey = keys[next];
    let text = "";
    for (; next < keys.length && text.length < BLOCK_CHARACTERS; next++) {
      text += `\n${keys[next]}\t${table.get(keys[next])}`;
    }
    yield { firstKey, bytes: deflateSync(`${text}\n`, { level: 9 }) };
  }
}

/** The content of a lexicon file. No key has a tab or a line break, and no value a line break. */
export function encodeTables<About>(about: About, tables: Map<string, Map<string, string>>): Buffer {
  const encoded = [...tables].map(([name, table]) => ({ name, blocks: [...blocksOf(table)] }));
  const directory: Directory<About> = {
    about,
    tables: encoded.map(({ name, blocks }) => ({
      name,
      firstKeys: blocks.map(({ firstKey }) => firstKey),
      blockLengths: blocks.map(({ bytes }) => bytes.length),
    })),
  };
  const packed = deflateSync(JSON.stringify(directory));
  const body = Buffer.concat([packed, ...encoded.flatMap(({ blocks }) => blocks.map(({ bytes }) => bytes))]);
  const head = Buffer.alloc(HEAD.length);
  head.write(MAGIC);
  head.writeUInt32LE(LEXICON_FORMAT, HEAD.format);
  head.writeUInt32LE(packed.length, HEAD.directoryLength);
  createHash("sha256").update(body).digest().copy(head, HEAD.checksum);
  return Buffer.concat([head, body]);
}
