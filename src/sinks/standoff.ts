import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Writable } from "node:stream";
import { callbackify } from "node:util";
import { failOnError, LitmillError } from "../document/errors.js";
import { fileStemOf } from "../document/file-name.js";
import type { Document } from "../document/record.js";
import { syncPath } from "../stored-files.js";
import { BUFFERED_DOCUMENTS, documentError, type DocumentSink } from "../stream/stage.js";
import { partialPath, writeError } from "./output-file.js";
import { standoffAnnotations } from "./standoff-lines.js";
import type { SinkOptions } from "./text-sink.js";

/** File systems allow 255 bytes, the extension included. */
const MAX_STEM_BYTES = 250;
/** The text comes last, so that a document whose `.txt` exists is whole. */
const EXTENSIONS = ["a1", "a2", "txt"] as const;

type Contents = Record<(typeof EXTENSIONS)[number], string>;

/** A database's id names one article, so another text under it is a revision. Any other id may be reused by chance. */
function hasDatabaseId({ id, meta }: Document): boolean {
  return [meta?.pmid, meta?.pmcid, meta?.doi].includes(id);
}

async function readIfThere(path: string): Promise<Buffer | undefined> {
  return readFile(path).catch((error: NodeJS.ErrnoException) =>
    error.code === "ENOENT" ? undefined : Promise.reject(error),
  );
}

async function removeFiles(stem: string): Promise<void> {
  for (const extension of EXTENSIONS.toReversed()) await rm(`${stem}.${extension}`, { force: true });
}

async function writeFiles(stem: string, contents: Contents): Promise<void> {
  const partial = partialPath(stem);
  try {
    for (const extension of EXTENSIONS) {
      await writeFile(partial, contents[extension]);
      await rename(partial, `${stem}.${extension}`);
    }
  } catch (error) {
    await rm(partial, { force: true });
    throw error;
  }
}

/** Makes the files of these documents, or their removal, outlast a power cut. */
export async function syncStandoff(folder: string, ids: string[]): Promise<void> {
  const files = ids.flatMap((id) => EXTENSIONS.map((extension) => join(folder, `${fileStemOf(id)}.${extension}`)));
  for (const path of [...files, folder]) {
    await syncPath(path).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "ENOENT") throw writeError(error, path);
    });
  }
}

/**
 * Writes each document as `ID.txt`, `ID.a1` and `ID.a2` in a folder, with offsets in code points.
 * A deletion removes the files of its id. A different text replaces them only as a revision of an article.
 */
export function writeStandoff(
  folder: string,
  { onError = failOnError, onWritten, signal }: SinkOptions = {},
): DocumentSink {
  const fail = (error: unknown): never => {
    throw writeError(error, folder);
  };

  async function write(document: Document): Promise<void> {
    const refuse = (reason: string): void =>
      onError(new LitmillError("BAD_DOCUMENT", reason, { documentId: document.id }));
    const name = fileStemOf(document.id);
    if (name === "" || Buffer.byteLength(name) > MAX_STEM_BYTES) {
      return refuse(`its id must make a file name of 1 to ${MAX_STEM_BYTES} bytes`);
    }
    const stem = join(folder, name);
    if (document.deleted) {
      await removeFiles(stem).catch(fail);
      return onWritten?.(document);
    }

    let contents: Contents;
    try {
      contents = { ...standoffAnnotations(document), txt: document.text };
    } catch (error) {
      return onError(documentError(error, document.id));
    }
    const earlier = await readIfThere(`${stem}.txt`).catch(fail);
    if (earlier && !earlier.equals(Buffer.from(document.text))) {
      if (!hasDatabaseId(document))
        return refuse(`${stem}.txt holds another text; remove it, or give this document another id`);
      await removeFiles(stem).catch(fail);
    }
    await writeFiles(stem, contents).catch(fail);
    onWritten?.(document);
  }

  let writing = Promise.resolve();
  return new Writable({
    objectMode: true,
    highWaterMark: BUFFERED_DOCUMENTS,
    signal,
    construct: callbackify(async () => void (await mkdir(folder, { recursive: true }).catch(fail))),
    write(document: Document, _encoding, done) {
      writing = write(document).then(() => done(), done);
    },
    // The document in hand is finished first, so that an interrupted run leaves none in part.
    destroy: (error, done) => void writing.then(() => done(error)),
  });
}
