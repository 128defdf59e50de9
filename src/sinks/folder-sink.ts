import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Writable } from "node:stream";
import { callbackify } from "node:util";
import { failOnError, LitmillError } from "../document/errors.js";
import { fileStemOf } from "../document/file-name.js";
import type { Document } from "../document/record.js";
import { BUFFERED_DOCUMENTS, documentError, type DocumentSink } from "../stream/stage.js";
import { partialPath, removePartialFiles, writeError } from "./output-file.js";
import type { SinkOptions } from "./text-sink.js";

/** File systems allow 255 bytes, the extension included. */
const MAX_STEM_BYTES = 250;

/** A format that keeps each document as `ID.txt`, with annotation files beside it. */
export interface FolderFormat {
  extensions: string[];
  /** The contents of those files. */
  annotations(document: Document): string[];
  /** Runs once the folder exists, and again after the last document. */
  open?(): Promise<void>;
  close?(): Promise<void>;
}

export function stemFor({ id }: Document): string {
  const name = fileStemOf(id);
  if (name !== "" && Buffer.byteLength(name) <= MAX_STEM_BYTES) return name;
  throw new LitmillError("BAD_DOCUMENT", `its id must make a file name of 1 to ${MAX_STEM_BYTES} bytes`);
}

/** A database's id names one article, so another text under it is a revision. Any other id may be reused by chance. */
export function hasDatabaseId({ id, meta }: Document): boolean {
  return [meta?.pmid, meta?.pmcid, meta?.doi].includes(id);
}

export async function readIfThere(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : Promise.reject(error),
  );
}

/** The files, by their paths, appear in this order, and only once all are whole. */
async function replaceFiles(contents: [string, string][]): Promise<void> {
  const files = contents.map(([path, content]) => ({ path, content, partial: partialPath(path) }));
  try {
    for (const { partial, content } of files) await writeFile(partial, content);
    for (const { partial, path } of files) await rename(partial, path);
  } catch (error) {
    for (const { partial } of files) await rm(partial, { force: true });
    throw error;
  }
}

export const replaceFile = (path: string, content: string): Promise<void> => replaceFiles([[path, content]]);

/** A deletion removes the files of its id. A different text replaces them only as a revision of an article. */
export function folderSink(
  folder: string,
  format: FolderFormat,
  { onError = failOnError, onWritten, signal }: SinkOptions,
): DocumentSink {
  // The text comes last, so that a document whose `.txt` exists is whole.
  const extensions = [...format.extensions, "txt"];
  const fail = (error: unknown): never => {
    throw writeError(error, folder);
  };

  async function removeFiles(stem: string): Promise<void> {
    for (const extension of extensions.toReversed()) await rm(`${stem}.${extension}`, { force: true }).catch(fail);
  }

  async function write(document: Document): Promise<void> {
    let stem: string;
    let contents: string[];
    try {
      stem = join(folder, stemFor(document));
      contents = document.deleted ? [] : [...format.annotations(document), document.text];
    } catch (error) {
      return onError(documentError(error, document.id));
    }
    const earlier = document.deleted ? undefined : await readIfThere(`${stem}.txt`).catch(fail);
    const differs = earlier && !earlier.equals(Buffer.from(document.text));
    if (differs && !hasDatabaseId(document)) {
      const reason = `${stem}.txt holds another text; remove it, or give this document another id`;
      return onError(new LitmillError("BAD_DOCUMENT", reason, { documentId: document.id }));
    }
    if (differs || document.deleted) await removeFiles(stem);
    await replaceFiles(contents.map((content, at) => [`${stem}.${extensions[at]}`, content])).catch(fail);
    onWritten?.(document);
  }

  async function open(): Promise<void> {
    await mkdir(folder, { recursive: true }).catch(fail);
    await removePartialFiles(folder, { isOwn: false });
    await format.open?.().catch(fail);
  }

  let writing = Promise.resolve();
  return new Writable({
    objectMode: true,
    highWaterMark: BUFFERED_DOCUMENTS,
    signal,
    construct: callbackify(open),
    final: callbackify(async () => format.close?.().catch(fail)),
    write(document: Document, _encoding, done) {
      writing = write(document).then(() => done(), done);
    },
    // The document in hand is finished first, so that an interrupted run leaves none in part.
    destroy: (error, done) => void writing.then(() => done(error)),
  });
}
