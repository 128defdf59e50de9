import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mutants, seeded } from "../helpers/fuzz.js";
import { byteStream, readAll, tarOf } from "../helpers/reading.js";
import { formatOf, SAMPLES } from "../helpers/samples.js";

function inChunks(bytes, sizes) {
  const chunks = [];
  for (let at = 0; at < bytes.length;) chunks.push(bytes.subarray(at, (at += sizes[chunks.length % sizes.length])));
  return Readable.from(chunks);
}

async function outcome(stream, from) {
  const { documents, errors, warnings } = await readAll(stream, { from });
  return { documents, errors: errors.map(({ message }) => message), warnings };
}

const chunkSizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });
const SAVINGS = {
  plain: (bytes) => bytes,
  gzip: gzipSync,
  "BOM and CRLF": (bytes) => Buffer.from(`\ufeff${bytes.toString().replace(/\r?\n/g, "\r\n")}`),
};

test.each(Object.keys(SAMPLES))("%s reads the same however its bytes arrive", async (sample) => {
  const files = await SAMPLES[sample]();
  const isOneFile = Object.keys(files).length === 1;
  const content = isOneFile ? Buffer.from(Object.values(files)[0]) : await tarOf(files);
  const whole = await outcome(byteStream(content));
  expect(whole).toMatchObject({ errors: [], documents: { 0: { format: 1 } } });
  expect(await outcome(byteStream(content, isOneFile ? 1 : 100))).toEqual(whole);

  const saved = fc.constantFrom(...Object.values(SAVINGS).slice(0, isOneFile ? 3 : 2)).map((save) => save(content));
  // Faults too must not depend on where a chunk ends.
  const spoilt = mutants(content).map((text) => Buffer.from(text, "latin1"));
  await fc.assert(
    fc.asyncProperty(fc.oneof(saved, spoilt), chunkSizes, fc.boolean(), async (bytes, sizes, isTold) => {
      const from = isTold ? formatOf(sample) : undefined;
      const outcomes = [await outcome(inChunks(bytes, sizes), from), await outcome(byteStream(bytes), from)];
      // A pipe's kind is told from its first line, so a NUL byte after that is refused in other words if it comes late.
      const isBinary = outcomes.some(({ errors }) => errors[0]?.includes("binary or UTF-16"));
      const [cut, uncut] = outcomes.map((one) => (isBinary ? { ...one, errors: one.errors.length } : one));
      expect(cut).toEqual(uncut);
    }),
    seeded(25),
  );
});
