import { pipeline, Writable } from "node:stream";
import { finished } from "node:stream/promises";
import { callbackify, promisify } from "node:util";
import { createGzip } from "node:zlib";
import { failOnError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { placeOf } from "../stream/origin.js";
import { BUFFERED_DOCUMENTS, documentError, type DocumentSink, type StageOptions } from "../stream/stage.js";
import { openOutputFile, type OutputFile, writeError } from "./output-file.js";

export interface SinkOptions extends StageOptions {
  /** Told of each document that the sink has taken. */
  onWritten?: (document: Document) => void;
  /** Told once, at the end, of what the format could not hold. Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

export type Chunk = string | Uint8Array;

/** What a format puts around its documents. Neither is written by a run that fails before its first document. */
export interface Frame {
  head?: () => Promise<Chunk>;
  tail?: () => Chunk | Promise<Chunk>;
}

/**
 * A sink for formats that put all documents in one text. A path is compressed if it ends in `.gz`,
 * and appears only when whole. A stream is ended with the sink, unless it is stdout or stderr.
 */
export function textSink(
  target: string | Writable,
  serialize: (document: Document) => Chunk | Promise<Chunk>,
  { onError = failOnError, onWritten, signal }: SinkOptions,
  { head, tail }: Frame = {},
): DocumentSink {
  const standard = target === process.stdout || target === process.stderr;
  const name = typeof target === "string" ? target : target === process.stdout ? "stdout" : undefined;
  const fail = (error: unknown): never => {
    throw writeError(error, name);
  };
  let file: OutputFile | undefined;
  let output: Writable;
  const watch = (stream: Writable): Writable => stream.on("error", (error) => sink.destroy(writeError(error, name)));

  async function open(): Promise<void> {
    if (typeof target !== "string") return void (output = watch(target));
    file = await openOutputFile(target).catch(fail);
    output = watch(file.stream);
    if (/\.t?gz$/i.test(target)) pipeline((output = createGzip()), file.stream, () => {});
  }

  // Waiting for every write is the backpressure, and keeps no record back from a pipe.
  async function put(chunk: Chunk): Promise<void> {
    if (chunk.length === 0) return;
    await promisify<Chunk, void>((chunk, done) => output.write(chunk, (error) => done(error)))(chunk).catch(fail);
  }

  let begun: Promise<void> | undefined;
  const begin = (): Promise<void> | undefined => (begun ??= head?.().then(put));

  async function write(document: Document): Promise<void> {
    await begin();
    let chunk: Chunk;
    try {
      chunk = await serialize(document);
    } catch (error) {
      return onError(documentError(error, placeOf(document)));
    }
    await put(chunk);
    onWritten?.(document);
  }

  async function finish(): Promise<void> {
    await begin();
    if (tail) await put(await tail());
    if (standard) return;
    output.end();
    await finished(file?.stream ?? output, { readable: false }).catch(fail);
    if (!sink.destroyed) await file?.keep().catch(fail);
  }

  const sink: DocumentSink = new Writable({
    objectMode: true,
    highWaterMark: BUFFERED_DOCUMENTS,
    signal,
    construct: callbackify(open),
    write: (document: Document, _encoding, done) => callbackify(write)(document, done),
    final: callbackify(finish),
    destroy(error, done) {
      if (!standard && !sink.writableFinished) (file?.stream ?? output)?.destroy();
      const cleaned = file?.discard() ?? Promise.resolve();
      cleaned.then(
        () => done(error),
        () => done(error),
      );
    },
  });
  return sink;
}
