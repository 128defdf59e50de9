import { Readable } from "node:stream";
import { LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import { decompress } from "../input/bytes.js";
import { textChunks } from "../input/decode.js";
import { inputError } from "../input/file.js";
import { readPubmed } from "../pubmed.js";
import type { Delivered, Delivery } from "./delivery.js";
import { md5Of } from "./http/client.js";
import { unexpectedReply } from "./http/replies.js";
import { ServiceError } from "./http/service-error.js";
import { type Period, periodOf } from "./period.js";
import type { Connection } from "./service.js";

const FOLDERS = { baseline: "baseline", updates: "updatefiles" };

export interface PubmedFile {
  /** `pubmed26n1335` */
  name: string;
  path: string;
  /** That of the baseline which it belongs to or updates. */
  year: number;
  number: number;
}

function parseSelection(files = "1-"): { folders: string[]; first: number; last: number } {
  const word = files.trim().toLowerCase();
  if (word === "baseline" || word === "updates") return { folders: [FOLDERS[word]], first: 0, last: Infinity };
  const [, first, dash, last] = /^(\d+)(-(\d*))?$/.exec(word) ?? [];
  const range = { first: Number(first), last: dash ? Number(last || Infinity) : Number(first) };
  if (range.first <= range.last) return { folders: Object.values(FOLDERS), ...range };
  throw new LitmillError("BAD_OPTION", `--files takes baseline, updates, or numbers such as 1335-1340, not "${files}"`);
}

/** The chosen files, in the order in which they apply. */
export async function listFiles({ http, settings }: Connection): Promise<PubmedFile[]> {
  const { folders, first, last } = parseSelection(settings.files);
  const files = new Map<string, PubmedFile>();
  for (const folder of folders) {
    const matches = await http.text("pubmedFiles", { path: `${folder}/` }, (body) => {
      const matches = [...body.matchAll(/\b(pubmed(\d\d)n(\d+))\.xml\.gz(?![.\w])/g)];
      // A new baseline has no updates yet.
      if (matches.length === 0 && folder === FOLDERS.baseline) throw unexpectedReply(body);
      return matches;
    });
    for (const [file, name, year, number] of matches) {
      files.set(name, { name, path: `${folder}/${file}`, year: Number(year), number: Number(number) });
    }
  }
  const chosen = [...files.values()].filter(({ number }) => number >= first && number <= last);
  if (chosen.length === 0) settings.onWarning(`PubMed lists no file for --files ${settings.files}`);
  return chosen.sort((a, b) => a.year - b.year || a.number - b.number);
}

export function checksumOf({ http }: Connection, { path }: PubmedFile): Promise<string> {
  return http.text("pubmedFiles", { path: `${path}.md5` }, (body) => {
    const md5 = /\b[\da-f]{32}\b/.exec(body.toLowerCase())?.[0];
    if (!md5) throw unexpectedReply(body);
    return md5;
  });
}

async function download(connection: Connection, file: PubmedFile): Promise<Buffer> {
  const { cache, http } = connection;
  const entry = { kind: "pubmed-files", id: file.name, extension: "xml.gz" } as const;
  const checksumEntry = { ...entry, extension: "xml.gz.md5" };
  const kept = await cache.bytes(entry);
  if (kept && md5Of(kept) === (await cache.text(checksumEntry))) return kept;
  const md5 = await checksumOf(connection, file);
  const bytes = await http.bytes("pubmedFiles", { path: file.path, md5 });
  await cache.keep(checksumEntry, md5);
  await cache.keep(entry, bytes);
  return bytes;
}

async function* recordsOf(connection: Connection, file: PubmedFile): AsyncGenerator<Document> {
  const bytes = await download(connection, file);
  const faults: LitmillError[] = [];
  function reportFaults(): void {
    for (const fault of faults.splice(0)) {
      if (fault.code === "BAD_INPUT") throw new ServiceError(fault.message, "fatal");
      connection.settings.onError(fault);
    }
  }
  async function* chunks(): AsyncGenerator<string> {
    try {
      yield* textChunks(decompress(Readable.from([bytes])));
    } catch (error) {
      faults.push(inputError(error, { file: file.path }));
    }
  }
  const onError = (fault: LitmillError): void => void faults.push(fault);
  for await (const document of readPubmed(chunks(), { file: file.path, stem: file.name, onError })) {
    reportFaults();
    yield document;
  }
  reportFaults();
}

function liesIn(period: Period | undefined, { deleted, meta }: Document): boolean {
  if (!period || deleted) return true;
  const own = meta?.date === undefined ? undefined : periodOf(meta.date);
  return own !== undefined && own.first <= period.last && own.last >= period.first;
}

/** Every record of the baseline and update files, in order. A file that fails ends it, since later ones revise it. */
export async function* pubmedFiles(connection: Connection, before: Delivered): AsyncGenerator<Delivery> {
  const { limit, period, onWarning } = connection.settings;
  const files = await listFiles(connection);
  let left = limit;
  for (const [index, file] of files.entries()) {
    if (before.keys.has(file.name)) continue;
    const previous = files[index - 1] as PubmedFile | undefined;
    if (previous?.year === file.year && previous.number + 1 < file.number) {
      onWarning(`PubMed lists no file between ${previous.name} and ${file.name}`);
    }
    const done = before.position?.file === file.name ? before.position.records : 0;
    let records = 0;
    for await (const document of recordsOf(connection, file)) {
      if (++records <= done || !liesIn(period, document)) continue;
      yield { document, keys: [], position: { file: file.name, records } };
      if (--left === 0) return;
    }
    yield { keys: [file.name] };
  }
}
