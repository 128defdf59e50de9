import { PassThrough, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { write } from "../../src/sinks/formats.js";

/** Writes to `path`, or to a stream whose `text` it gives, and resolves to the `errors` and `warnings` too. */
export async function writeAll(documents, to, path) {
  const errors = [];
  const warnings = [];
  const stream = new PassThrough();
  const handlers = { onError: (error) => errors.push(error), onWarning: (message) => warnings.push(message) };
  const [bytes] = await Promise.all([
    path ? "" : buffer(stream),
    pipeline(Readable.from(documents), write(path ?? stream, { to, ...handlers })),
  ]);
  return { text: bytes.toString(), errors, warnings };
}
