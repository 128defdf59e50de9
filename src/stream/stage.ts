import { type Duplex, Readable, Transform, type Writable } from "node:stream";
import { type ErrorHandler, failOnError, LitmillError, messageOf, type Place } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { placeOf } from "./origin.js";

/** What every source, transform and sink accepts. */
export interface StageOptions {
  /** Told of each bad document, while the rest go on. Without it, the first one fails the stream. */
  onError?: ErrorHandler;
  signal?: AbortSignal;
}

/** The intersection comes first so that `for await` sees documents, not `any`. */
export type DocumentSource = AsyncIterable<Document> & Readable;
export type DocumentTransform = AsyncIterable<Document> & Duplex;
export type DocumentSink = Writable;

/** Full papers are large, so few documents wait between two stages. */
export const BUFFERED_DOCUMENTS = 4;

export function sourceStage(documents: AsyncIterable<Document>, { signal }: StageOptions): DocumentSource {
  return Readable.from(documents, { highWaterMark: BUFFERED_DOCUMENTS, signal });
}

/** Wraps what a step threw for one document, naming the document by its id or its place. */
export function documentError(error: unknown, document: string | Place): LitmillError {
  const place = typeof document === "string" ? { documentId: document } : document;
  return error instanceof LitmillError
    ? new LitmillError(error.code, error.reason, { ...place, ...error.place, cause: error.cause })
    : new LitmillError("BAD_DOCUMENT", messageOf(error), { ...place, cause: error });
}

/** A stage that changes each document by itself, or drops it by returning nothing. Deletions pass by. */
export function mapStage(
  change: (document: Document) => Document | undefined,
  { onError = failOnError, signal }: StageOptions,
): DocumentTransform {
  function attempt(document: Document): Document | undefined {
    try {
      return document.deleted ? document : change(document);
    } catch (error) {
      onError(documentError(error, placeOf(document)));
      return undefined;
    }
  }
  return new Transform({
    objectMode: true,
    highWaterMark: BUFFERED_DOCUMENTS,
    signal,
    transform(document: Document, _encoding, done) {
      let changed: Document | undefined;
      try {
        changed = attempt(document);
      } catch (error) {
        return done(error as Error);
      }
      done(null, changed);
    },
  });
}
