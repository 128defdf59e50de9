import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { select } from "../../src/transforms/select.js";

/** Runs `select` on records or bare texts, and resolves to its `documents`, their `ids`, `dropped` and `errors`. */
export async function selected(records, options) {
  const input = records.map((record, index) => ({
    format: 1,
    id: String(index),
    text: "",
    ...(typeof record === "string" ? { text: record } : record),
  }));
  const documents = [];
  const dropped = {};
  const errors = [];
  const onDrop = (reason, count) => (dropped[reason] = (dropped[reason] ?? 0) + count);
  const stage = select({ onDrop, onError: (error) => errors.push(error), ...options });
  await pipeline(Readable.from(input), stage, async (output) => {
    for await (const document of output) documents.push(document);
  });
  return { documents, ids: documents.map(({ id }) => id), dropped, errors };
}

/** The `text` and `sections` of a document with one line for each `[type, line]`. */
export function sectioned(...lines) {
  let end = -1;
  const sections = lines.map(([type, line]) => ({ type, start: end + 1, end: (end += 1 + line.length) }));
  return { text: lines.map(([, line]) => line).join("\n"), sections };
}
