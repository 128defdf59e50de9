import type { Writable } from "node:stream";
import { toCodePoints } from "../document/offsets.js";
import type { Document } from "../document/record.js";
import type { DocumentSink } from "../stream/stage.js";
import { type SinkOptions, textSink } from "./text-sink.js";

function toLine(document: Document): string {
  const record = document.deleted && !document.text ? { ...document, text: undefined } : toCodePoints(document);
  return `${JSON.stringify(record)}\n`;
}

/** Writes a record a line, with offsets in code points, to a stream or to a path (`.gz` compresses). */
export function writeJsonl(target: string | Writable, options: SinkOptions = {}): DocumentSink {
  return textSink(target, toLine, options);
}
