import { Writable } from "node:stream";
import { failOnError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { openForWriting, storeError } from "../store/open.js";
import { type Rows, rowsOf } from "../store/rows.js";
import { StoreWriter } from "../store/writer.js";
import { BUFFERED_DOCUMENTS, documentError, type DocumentSink } from "../stream/stage.js";
import type { SinkOptions } from "./text-sink.js";

/** An id that litmill made from a file's name may be another file's too, unlike one that a database gave. */
function mayBeAnother({ id, text, meta }: Document, replacedRecord: string): boolean {
  const hasDatabaseId = [meta?.pmid, meta?.pmcid, meta?.doi].some((known) => String(known) === id);
  return !hasDatabaseId && (JSON.parse(replacedRecord) as Document).text !== text;
}

/** With `isDurable`, a document is safe from a power cut before it counts as written. */
export function storeSink(file: string, options: SinkOptions, isDurable: boolean): DocumentSink {
  const { onError = failOnError, onWarning = (message) => process.emitWarning(message), onWritten, signal } = options;
  const database = openForWriting(file, isDurable);
  const writer = new StoreWriter(database);
  let hasWarned = false;

  function put(document: Document, rows: Rows): void {
    const replaced = writer.put(rows);
    if (replaced === undefined || hasWarned || !mayBeAnother(document, replaced)) return;
    hasWarned = true;
    onWarning(`${file}: document ${document.id} replaces another text with its id, and later ones may do so too`);
  }

  function write(document: Document): void {
    let rows: Rows | undefined;
    try {
      rows = document.deleted ? undefined : rowsOf(document);
    } catch (error) {
      return onError(documentError(error, document.id));
    }
    try {
      if (rows) put(document, rows);
      else writer.delete(document.id);
    } catch (error) {
      throw storeError(error, file, "write");
    }
    onWritten?.(document);
  }

  /** The driver merges the log into the file only when its statements are collected, and says nothing of a full disk. */
  function finish(): void {
    try {
      database.pragma("wal_checkpoint(PASSIVE)");
    } catch (error) {
      throw storeError(error, file, "write");
    }
    database.close();
  }

  /** Answers on the next turn, or a source in memory would keep signals and timers waiting to its end. */
  function settle(step: () => void, done: (error?: Error) => void): void {
    try {
      step();
    } catch (error) {
      return done(error as Error);
    }
    setImmediate(done);
  }

  return new Writable({
    objectMode: true,
    highWaterMark: BUFFERED_DOCUMENTS,
    signal,
    write: (document: Document, _encoding, done) => settle(() => write(document), done),
    final: (done) => settle(finish, done),
    destroy(error, done) {
      database.close();
      done(error);
    },
  });
}

/**
 * Adds documents to the SQLite store in `file`, which is made if it is missing. Each is one transaction,
 * and takes the place of the document with its id. A deletion removes that document.
 */
export function writeSqlite(file: string, options: SinkOptions = {}): DocumentSink {
  return storeSink(file, options, false);
}
