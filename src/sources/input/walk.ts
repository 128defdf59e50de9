import { closeSync, createReadStream, type Dirent, openSync, readSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { dirname, join, normalize } from "node:path";
import type { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { LitmillError } from "../../document/errors.js";
import { decompress, peek } from "./bytes.js";
import { byPath, type Input, type InputFile, nameOf, noSiblings, siblingKey, type Siblings } from "./file.js";

/** Told of what could not be opened or listed. The walk goes on unless it throws. */
export type FaultHandler = (error: unknown, path: string) => void;

/** A file that was found in a folder, to be read as it would be there. */
export interface FoundFile {
  found: string;
}

export interface SharedFile extends InputFile {
  /** Asked once for each record or failure of the file, in order, and before it is parsed where that can be. */
  choose?: () => "take" | "skip" | "stop";
}

/** Some of the files and records of the inputs, in place of a walk through all of them. */
export type Share = ((onFault: FaultHandler) => AsyncIterable<SharedFile>) & { readsStdin?: boolean };

const TAR_NAME = /\.(tar|tgz)$/i;
const TAR_MAGIC = { offset: 257, text: "ustar" };
const MAX_ARCHIVE_DEPTH = 4;
/** Every chunk costs the main thread a trip through all the streams. */
const scratch = Buffer.allocUnsafe(2 ** 20);

async function* streamBytes(stream: Readable): AsyncGenerator<Buffer> {
  for await (const chunk of stream) yield Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk as string);
}

/** Corpora are thousands of small files, where a stream's trips to the thread pool would be most of the time. */
async function* fileBytes(path: string): AsyncGenerator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    for (let size; (size = readSync(descriptor, scratch)) > 0;) {
      yield Buffer.from(scratch.subarray(0, size));
      // Lets signals, timers and workers be heard.
      await setImmediate();
    }
  } finally {
    closeSync(descriptor);
  }
}

function diskFile(path: string, named: boolean, siblings: InputFile["siblings"]): InputFile {
  return { path, name: nameOf(path), named, open: () => decompress(fileBytes(path)), siblings };
}

async function listFolder(folder: string): Promise<{ path: string; entry: Dirent }[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries
    .filter(({ name }) => !name.startsWith("."))
    .map((entry) => ({ path: join(folder, entry.name), entry }))
    .sort(byPath);
}

function siblingsAmong(listing: { path: string }[]): InputFile["siblings"] {
  let files: Siblings | undefined;
  const siblings = (): Promise<Siblings> => {
    files ??= new Map(listing.map(({ path }) => [siblingKey(nameOf(path)), diskFile(path, false, siblings)]));
    return Promise.resolve(files);
  };
  return siblings;
}

/** The files in a folder and the folders below it, in order. Archives stay closed. */
export async function* folderFiles(
  folder: string,
  onFault: FaultHandler,
  ancestors: string[] = [],
): AsyncGenerator<InputFile> {
  let real: string;
  let listing: Awaited<ReturnType<typeof listFolder>>;
  try {
    real = await realpath(folder);
    if (ancestors.includes(real)) return;
    listing = await listFolder(folder);
  } catch (error) {
    return onFault(error, folder);
  }
  const siblings = siblingsAmong(listing);
  for (const { path, entry } of listing) {
    // A dangling link counts as a file, and is reported if something opens it.
    const kind = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
    if (kind?.isDirectory()) yield* folderFiles(path, onFault, [...ancestors, real]);
    else if (!kind || kind.isFile()) yield diskFile(path, false, siblings);
  }
}

/** Yields every file of the inputs, in order, looking into folders and tar archives. */
export async function* walk(inputs: (Input | FoundFile)[], onFault: FaultHandler): AsyncGenerator<InputFile> {
  // A shell pattern names many files of one folder, which is then listed once.
  let last: { folder: string; siblings: Promise<InputFile["siblings"]> } | undefined;
  async function siblingsOf(path: string): Promise<Siblings> {
    const folder = dirname(path);
    if (last?.folder !== folder) last = { folder, siblings: listFolder(folder).then(siblingsAmong) };
    return (await last.siblings)();
  }

  async function* guarded(path: string, files: AsyncIterable<InputFile>): AsyncGenerator<InputFile> {
    try {
      yield* files;
    } catch (error) {
      onFault(error, path);
    }
  }

  async function* archiveFiles(archive: InputFile, depth: number): AsyncGenerator<InputFile> {
    if (depth > MAX_ARCHIVE_DEPTH) {
      throw new LitmillError("TOO_LARGE", `archives are nested deeper than the limit of ${MAX_ARCHIVE_DEPTH}`);
    }
    const { tarFiles } = await import("./tar.js");
    for await (const file of tarFiles(archive.path, archive.open())) {
      if (TAR_NAME.test(file.name)) yield* guarded(file.path, archiveFiles(file, depth + 1));
      else yield file;
    }
  }

  async function* foundFiles(files: AsyncIterable<InputFile> | InputFile[]): AsyncGenerator<InputFile> {
    for await (const file of files) {
      if (TAR_NAME.test(file.name)) yield* guarded(file.path, archiveFiles(file, 1));
      else yield file;
    }
  }

  /** A named file is an archive by its content too. It is opened only once, since it may be a pipe. */
  async function* namedFiles(file: InputFile): AsyncGenerator<InputFile> {
    const magicEnd = TAR_MAGIC.offset + TAR_MAGIC.text.length;
    // No tar header has a line break this early, so a short first record need not wait for more.
    const { head, bytes, close } = await peek(file.open(), (head) => head.length >= magicEnd || head.includes("\n"));
    const opened = { ...file, open: () => bytes };
    try {
      const hasMagic = head.toString("latin1", TAR_MAGIC.offset, magicEnd) === TAR_MAGIC.text && head.includes(0);
      if (hasMagic || TAR_NAME.test(file.name)) yield* archiveFiles(opened, 1);
      else yield opened;
    } finally {
      await close();
    }
  }

  async function* pathFiles(path: string): AsyncGenerator<InputFile> {
    const kind = await stat(path);
    if (kind.isDirectory()) yield* foundFiles(folderFiles(path, onFault));
    else if (kind.isFile()) yield* namedFiles(diskFile(normalize(path), true, () => siblingsOf(path)));
    else yield* streamFiles(createReadStream(path), path);
  }

  function streamFiles(stream: Readable, path: string): AsyncGenerator<InputFile> {
    const open = (): AsyncIterable<Buffer> => decompress(streamBytes(stream));
    return namedFiles({ path, name: nameOf(path), named: true, open, siblings: noSiblings });
  }

  for (const input of inputs) {
    if (input === "-") yield* guarded("stdin", streamFiles(process.stdin, "stdin"));
    else if (typeof input === "string") yield* guarded(input, pathFiles(input));
    else if ("found" in input) yield* foundFiles([diskFile(input.found, false, () => siblingsOf(input.found))]);
    else yield* guarded("stream", streamFiles(input, "stream"));
  }
}
