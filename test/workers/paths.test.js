// The command parses and serialises in its workers, and the library on the main thread. Nothing may tell them apart.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { extract, read, writeJsonl } from "../../src/index.js";
import { readUnparsed } from "../../src/sources/read.js";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { tarOf } from "../helpers/reading.js";
import { cutAt, damaged, markup, sizes } from "../helpers/xml-arbitraries.js";

const SENTENCE = "IL-4 induces 𝛼 and the expression of CD23 in B cells.";

const citation = (id, content = SENTENCE) =>
  `<PubmedArticle><MedlineCitation><PMID>${id}</PMID><Article><Abstract><AbstractText>${content}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n`;
const citations = (...records) => `<PubmedArticleSet>\n${records.join("")}</PubmedArticleSet>\n`;
const article = (content) =>
  `<article><body><sec><title>Methods</title><p>${SENTENCE}</p></sec><p>${content}</p></body></article>\n`;

/** Runs the stages as the library joins them or, with `asBytes`, as the command does. */
async function run(inputs, { asBytes, ...options }) {
  const told = [];
  let count = 0;
  const context = {
    onError: ({ code, message }) => told.push({ code, message }),
    onWarning: (message) => told.push({ message }),
    onRead: (more) => (count += more),
  };
  const stage = extract({ ...context, ...options });
  if (asBytes) stage.passBytes({ onRead: context.onRead, onEmpty() {} });
  const output = new PassThrough();
  const source = (asBytes ? readUnparsed : read)(inputs, context);
  const [lines] = await Promise.all([text(output), pipeline(source, stage, writeJsonl(output))]);
  return { lines, told, count };
}

test("the command writes and says what the library does, for good and bad input of every kind", async () => {
  const many = Array.from({ length: 120 }, (_, index) =>
    citation(100 + index, `STAT${index % 7} binds JAK2. ${SENTENCE}`),
  );
  const folder = scratchFolder({
    "in/a.xml.gz": gzipSync(
      citations(citation(1), citation(2, "<b>"), "<error>No 3</error>", ...many, citation(4, "R&D")),
    ),
    "in/b.xml": citations("<DeleteCitation><PMID>5</PMID><PMID>6</PMID></DeleteCitation>", citation(7)).slice(0, -30),
    "in/c.tar.gz": gzipSync(await tarOf({ "1.nxml": article("&no;"), "2.nxml": article(SENTENCE), "3.png": "\0" })),
    "in/d.jsonl": `\ufeff{"text":"${SENTENCE}","own":[1]}\r\n\r\n{"id":"bad","text":7}\n{\n{"id":"8","deleted":true}`,
    "in/e.txt": SENTENCE,
    "in/f.xml": "",
    "in/g.xml": Buffer.from(citations(citation(9, "café"), citation(10, "tea")), "latin1"),
    "in/h.xml.gz": gzipSync(citations(...many.slice(0, 3))).subarray(0, -6),
    "in/i.jsonl": "[{}]",
  });
  const [input, stats] = [join(folder, "in"), join(folder, "stats.json")];
  const library = await run([input], { workers: 1, skipSections: ["methods"] });
  const command = await litmill(["extract", input, "-q", "-j", "2", "--skip-sections", "methods", "--stats", stats]);
  expect(command.stdout).toBe(library.lines);
  expect(command.stderr).toBe(library.told.map(({ message }) => `litmill: ${message}\n`).join(""));

  const documents = parseJsonLines(library.lines);
  const sum = (list) => documents.flatMap((document) => document[list] ?? []).length;
  expect([documents.length, library.told.length, library.count]).toEqual([131, 11, 142]);
  expect(JSON.parse(readFileSync(stats, "utf8"))).toMatchObject({
    ...{ read: 142, documents: 128, deletions: 3, failed: 11, skipped: 1 },
    ...{ entities: sum("entities"), events: sum("events") },
    stageSeconds: { parse: expect.any(Number), serialise: expect.any(Number) },
  });
});

test("the output is the same for any chunking, any number of workers and either path", async () => {
  const content = markup.map((xml) => `${SENTENCE} ${xml}`);
  const list = (record) => fc.array(content, { minLength: 5, maxLength: 12 }).map((contents) => contents.map(record));
  const file = fc.oneof(
    list((xml, id) => citation(id, xml)).map((records) => citations(...records)),
    list(article).map((records) => records.join("")),
    list((text) => `${JSON.stringify({ text })}\r\n`).map((lines) => lines.join("")),
  );
  const files = fc.sample(damaged(file), { seed: 7, numRuns: 20 });
  const streams = (sizes) => files.map((bytes) => Readable.from(cutAt(bytes, sizes)));
  const expected = await run(streams([Infinity]), { workers: 1 });
  expect(expected.told.length).toBeGreaterThan(5);
  expect(parseJsonLines(expected.lines).length).toBeGreaterThan(100);
  for (const [index, chunking] of fc.sample(sizes, { seed: 7, numRuns: 3 }).entries()) {
    expect(await run(streams(chunking), { workers: 3 - index, asBytes: index !== 1 })).toEqual(expected);
  }
});

test("XML from a pipe that stays open gets its results and messages", async () => {
  const child = spawn(process.execPath, [BINARY, "extract", "-q", "-j", "1"]);
  child.stdin.write(`<PubmedArticleSet>${citation(1)}`);
  expect(JSON.parse(await once(child.stdout, "data"))).toMatchObject({ id: "1", text: SENTENCE });
  child.stdin.write("<error>No 2</error>");
  expect(String(await once(child.stderr, "data"))).toContain("No 2");
  child.stdin.end("</PubmedArticleSet>");
  expect(await once(child, "exit")).toEqual([1, null]);
});

test("an input with no readable document leaves an earlier result in place", async () => {
  const cwd = scratchFolder({ "in.xml": "<html></html>", "out.jsonl": "earlier" });
  const { status, stderr } = await litmill(["normalize", "in.xml", "--from", "pubmed", "-o", "out.jsonl"], { cwd });
  expect([status, readFileSync(join(cwd, "out.jsonl"), "utf8")]).toEqual([2, "earlier"]);
  expect(stderr).toMatch(/expected PubMed XML[^]*no document could be read/);
});
