import type { Writable } from "node:stream";
import { toCodePoints } from "../document/offsets.js";
import type { Document } from "../document/record.js";
import type { DocumentSink } from "../stream/stage.js";
import { type SinkOptions, textSink } from "./text-sink.js";

/** Documents that another thread has serialised. The sink takes them as it takes one document. */
export class JsonLines {
  constructor(
    readonly bytes: Uint8Array,
    readonly tally: Record<"documents" | "deletions" | "entities" | "events" | "relations", number>,
  ) {}
}

function toLine(document: Document): string {
  const record = document.deleted && !document.text ? { ...document, text: undefined } : toCodePoints(document);
  return `${JSON.stringify(record)}\n`;
}

/** The bytes have their memory to themselves, so that it can be transferred. */
export function toJsonLines(documents: Document[]): JsonLines {
  // Not joined: one wide character would make the whole text slow to encode.
  const lines = documents.map(toLine);
  const bytes = Buffer.allocUnsafeSlow(lines.reduce((size, line) => size + Buffer.byteLength(line), 0));
  lines.reduce((at, line) => at + bytes.write(line, at), 0);
  const tally = { documents: 0, deletions: 0, entities: 0, events: 0, relations: 0 };
  for (const document of documents) {
    tally[document.deleted ? "deletions" : "documents"]++;
    for (const list of ["entities", "events", "relations"] as const) tally[list] += document[list]?.length ?? 0;
  }
  return new JsonLines(bytes, tally);
}

/** Writes a record a line, with offsets in code points, to a stream or to a path (`.gz` compresses). */
export function writeJsonl(target: string | Writable, options: SinkOptions = {}): DocumentSink {
  return textSink(target, (item) => (item instanceof JsonLines ? item.bytes : toLine(item)), options);
}
