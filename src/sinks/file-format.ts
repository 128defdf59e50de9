import type { Writable } from "node:stream";
import type { Document } from "../document/record.js";
import { checkReferences } from "../document/validate.js";
import type { DocumentSink } from "../stream/stage.js";
import { type Lose, lossReport } from "./losses.js";
import { type Chunk, type SinkOptions, textSink } from "./text-sink.js";

/** Writes the documents of one run into one file. */
export interface Writer {
  head?: string;
  /** Never given a deletion. */
  write(document: Document): Chunk | Promise<Chunk>;
  tail?(): Chunk | Promise<Chunk>;
}

export type FileFormat = (context: { lose: Lose; target: string | Writable }) => Writer;

/** The format is loaded with the first document, so that a command starts without the code of the others. */
export function fileFormatSink(
  name: string,
  load: () => Promise<FileFormat>,
  target: string | Writable,
  options: SinkOptions,
): DocumentSink {
  const { lose, warn } = lossReport(name, options);
  let writer: Writer;
  function serialize(document: Document): Chunk | Promise<Chunk> {
    checkReferences(document);
    if (!document.deleted) return writer.write(document);
    lose("deletions");
    return "";
  }
  const head = async (): Promise<string> => (writer = (await load())({ lose, target })).head ?? "";
  return textSink(target, serialize, options, { head, tail: () => writer.tail?.() ?? "" }).once("finish", warn);
}

/** A JSON list with an item on each line, between `opening` and `closing`. */
export function jsonList(opening: string, itemOf: (document: Document) => unknown, closing: string): Writer {
  let count = 0;
  return {
    head: opening,
    write(document) {
      const item = JSON.stringify(itemOf(document));
      return `${count++ > 0 ? "," : ""}\n${item}`;
    },
    tail: () => `\n${closing}\n`,
  };
}
