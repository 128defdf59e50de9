import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";
import { read } from "../../src/sources/read.js";

/** Reads everything, and resolves to the `documents` with their `ids`, the `errors`, `warnings` and `skipped` files. */
export async function readAll(inputs, options = {}) {
  const errors = [];
  const skipped = [];
  const warnings = [];
  const handlers = {
    onError: (error) => errors.push(error),
    onSkip: (file) => skipped.push(file),
    onWarning: (message) => warnings.push(message),
  };
  const documents = await read(inputs, { ...handlers, ...options }).toArray();
  return { documents, ids: documents.map(({ id }) => id), errors, warnings, skipped };
}

/** A stream of the bytes of `content`, `size` at a time. */
export function byteStream(content, size = Infinity) {
  const bytes = Buffer.from(content);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
  return Readable.from(chunks);
}

/** The bytes of a tar archive of `files` (path → content), in their order. */
export function tarOf(files) {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

export function jsonLines(...records) {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}
