// How fast XML becomes documents, beside saxes alone. Run by itself, it prints the ratios.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import type * as Saxes from "saxes";
import { read } from "../src/sources/read.js";
import { printTable, sharedData } from "./support.js";
import { median } from "./timing.js";

const CHUNK_BYTES = 64 * 1024;
const WARM_UP_ROUNDS = 3;
/** Small sets are read several times a round, so that a round is long enough to time. */
const ROUND_BYTES = 20e6;

export interface ReaderSpeed {
  format: string;
  files: number;
  megabytes: number;
  documents: number;
  /** Megabytes a CPU second, the median of the rounds. */
  saxes: number;
  litmill: number;
  /** The median of each round's litmill / saxes. */
  ratio: number;
}

/** A copy of its own, so that what the compiler learns from litmill's handlers cannot slow it. */
function bareSaxes(): typeof Saxes {
  const require = createRequire(import.meta.url);
  delete require.cache[require.resolve("saxes")];
  return require("saxes") as typeof Saxes;
}

function xmlFiles(folder: string): Buffer[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /xml(\.gz)?$/.test(name));
  return names.sort().map((name) => {
    const bytes = readFileSync(join(folder, name));
    return name.endsWith(".gz") ? gunzipSync(bytes) : bytes;
  });
}

function inChunks(bytes: Buffer): Buffer[] {
  const count = Math.ceil(bytes.length / CHUNK_BYTES);
  return Array.from({ length: count }, (_, index) => bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES));
}

async function cpuSeconds(times: number, work: () => void | Promise<void>): Promise<number> {
  const before = process.cpuUsage();
  for (let time = 0; time < times; time++) await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6 / times;
}

/** Both sides read from memory. saxes has no handlers and gets its text decoded; litmill's time includes decoding. */
async function readerSpeed(format: string, files: Buffer[], rounds: number): Promise<ReaderSpeed> {
  const { SaxesParser } = bareSaxes();
  const chunked = files.map(inChunks);
  const decoded = chunked.map((chunks) => {
    const decoder = new TextDecoder();
    return chunks.map((chunk) => decoder.decode(chunk, { stream: true }));
  });
  function parseBare(): void {
    for (const chunks of decoded) {
      const parser = new SaxesParser();
      // It knows none of the named characters that DTDs declare.
      parser.ENTITIES = new Proxy({}, { get: () => "?" });
      for (const chunk of chunks) parser.write(chunk);
      parser.close();
    }
  }
  let documents = 0;
  async function readDocuments(): Promise<void> {
    documents = 0;
    for await (const { deleted } of read(chunked.map((chunks) => Readable.from(chunks)))) if (!deleted) documents++;
  }

  const bytes = files.reduce((sum, { length }) => sum + length, 0);
  const times = Math.ceil(ROUND_BYTES / bytes);
  const seconds: { saxes: number; litmill: number }[] = [];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    const timing = { saxes: await cpuSeconds(times, parseBare), litmill: await cpuSeconds(times, readDocuments) };
    if (round >= 0) seconds.push(timing);
  }
  const megabytes = bytes / 1e6;
  return {
    format,
    files: files.length,
    megabytes,
    documents,
    saxes: megabytes / median(seconds.map(({ saxes }) => saxes)),
    litmill: megabytes / median(seconds.map(({ litmill }) => litmill)),
    ratio: median(seconds.map(({ saxes, litmill }) => saxes / litmill)),
  };
}

/** On every real PubMed and JATS file of the shared data, in interleaved rounds. */
export async function readerSpeeds(rounds = 7): Promise<ReaderSpeed[]> {
  return [
    await readerSpeed("PubMed XML", xmlFiles(sharedData("pubmed")), rounds),
    await readerSpeed("JATS", xmlFiles(sharedData("jats")), rounds),
  ];
}

export function printReaderSpeeds(speeds: ReaderSpeed[]): void {
  printTable(
    ["Format", "Files", "MB", "Documents", "Bare saxes, MB/s", "To documents, MB/s", "Ratio"],
    speeds.map(({ format, files, megabytes, documents, saxes, litmill, ratio }) => [
      ...[format, files, megabytes.toFixed(1), documents],
      ...[saxes.toFixed(0), litmill.toFixed(0), `${(100 * ratio).toFixed(0)}%`],
    ]),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) printReaderSpeeds(await readerSpeeds());
