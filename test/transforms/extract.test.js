import { PassThrough, Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import highland from "highland";
import { expect, test } from "vitest";
import { extract, LitmillError, read, segment, windows } from "../../src/index.js";
import { packagePath } from "../../src/package-root.js";
import { spellEvents } from "../helpers/toy-corpus.js";

const document = (id) => ({ format: 1, id, text: "STAT3 is expressed in T cells." });
const EVENTS = ["Gene_expression(Theme:STAT3)"];

function endless(counter = { count: 0 }) {
  return Readable.from(
    (function* () {
      for (;;) yield document(String(counter.count++));
    })(),
  );
}

test("composes with stream.pipeline and for await", async () => {
  const seen = [];
  await pipeline(read(packagePath("examples", "article.nxml")), segment(), windows(), extract(), async (documents) => {
    for await (const result of documents) seen.push(result);
  });
  const [direct] = await read(packagePath("examples", "article.nxml")).pipe(extract()).toArray();
  expect(direct.events.length).toBeGreaterThan(5);
  expect(seen.map(spellEvents)).toEqual([spellEvents(direct)]);
});

test("composes with highland", async () => {
  const results = await highland([document("a"), document("b")])
    .through(extract({ workers: 1 }))
    .map(spellEvents)
    .collect()
    .toPromise(Promise);
  expect(results).toEqual([EVENTS, EVENTS]);
});

test("reads only the windows that an earlier stage left", async () => {
  const text = "STAT3 is expressed in T cells. IL-2 is expressed in T cells.";
  const [result] = await Readable.from([{ id: "d", text, windows: [{ start: 31, end: text.length }] }])
    .pipe(extract())
    .toArray();
  expect(spellEvents(result)).toEqual(["Gene_expression(Theme:IL-2)"]);
});

test("a source that falls silent still gets its results", async () => {
  const source = new PassThrough({ objectMode: true });
  source.write(document("a"));
  for await (const result of source.pipe(extract({ workers: 1 }))) {
    expect(spellEvents(result)).toEqual(EVENTS);
    source.end();
  }
  expect(source.writableEnded).toBe(true);
});

test("a stalled sink stops the source, and an abort tears all down", async () => {
  const pulled = { count: 0 };
  const controller = new AbortController();
  let firstWrite;
  const written = new Promise((resolve) => (firstWrite = resolve));
  const stages = [
    endless(pulled),
    extract({ workers: 1, signal: controller.signal }),
    new Writable({ objectMode: true, write: firstWrite }),
  ];
  const running = pipeline(stages);
  await written;
  await setTimeout(1500);
  // Two batches of 256 are in flight, and the streams' own buffers hold a few more.
  expect(pulled.count).toBeLessThan(600);
  controller.abort();
  await expect(running).rejects.toMatchObject({ name: "AbortError" });
  expect(stages.map(({ destroyed }) => destroyed)).toEqual([true, true, true]);
});

test("a document that fails in a worker costs only itself", async () => {
  const input = [
    document("a"),
    { ...document("b"), sentences: 7 },
    { ...document("c"), unclonable() {} },
    document("d"),
  ];
  const errors = [];
  const results = await Readable.from(input)
    .pipe(extract({ onError: (error) => errors.push(error) }))
    .toArray();
  expect(results.map(({ id }) => id)).toEqual(["a", "d"]);
  expect(errors.map(({ code, place }) => [code, place.documentId])).toEqual([
    ["BAD_DOCUMENT", "b"],
    ["BAD_DOCUMENT", "c"],
  ]);
  await expect(Readable.from(input).pipe(extract()).toArray()).rejects.toBeInstanceOf(LitmillError);
});
