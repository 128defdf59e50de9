import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { read } from "../../src/sources/read.js";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, jsonLines, readAll, tarOf } from "../helpers/reading.js";

const article = (id) =>
  `<article><front><article-meta><article-id pub-id-type="pmc">${id}</article-id></article-meta></front><body><p>Akt.</p></body></article>`;
const PUBMED = "<PubmedArticleSet><DeleteCitation><PMID>5</PMID></DeleteCitation></PubmedArticleSet>";
const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0]);
const records = (count) => Array.from({ length: count }, (_, index) => ({ id: `d${index}`, text: `${index ** 3}` }));

describe("telling the format", () => {
  test.each([
    ["JATS", article(1), "PMC1"],
    [
      "JATS after a long prologue",
      `\ufeff<?xml version="1.0"?><!-- <corpus> ${"x".repeat(99_000)} --><!DOCTYPE article [<!ENTITY a "<b>">]>${article(1)}`,
      "PMC1",
    ],
    ["JATS in a set", `<pmc-articleset>${article(1)}</pmc-articleset>`, "PMC1"],
    ["JATS in a set of any name", `<papers>${article(1)}</papers>`, "PMC1"],
    [
      "JATS from OAI",
      `<OAI-PMH><GetRecord><record><metadata>${article(1)}</metadata></record></GetRecord></OAI-PMH>`,
      "PMC1",
    ],
    ["PubMed XML", PUBMED, "5"],
    ["JSON Lines", '\n{"id":"j","text":""}', "j"],
    ["PubTator", "9|t|Title\n9|a|Text\n", "9"],
    ["text", "<5% of {cells} died.", "stream"],
  ])("%s, plain or compressed", async (_name, content, id) => {
    for (const bytes of [content, gzipSync(content)]) {
      expect(await readAll(byteStream(bytes, 4096))).toMatchObject({ ids: [id], errors: [] });
    }
  });

  test("an empty stream has no documents", async () => {
    expect(await readAll(byteStream(""))).toMatchObject({ ids: [], errors: [] });
  });

  test.each([
    ["a.pdf", "%PDF-1.4\n", /binary/],
    ["a.svg", "<svg><g/></svg>", /root is <svg>/],
    ["a.ris", "TY  - JOUR\n", /--from takes jats, pubmed, jsonl/],
    ["a.nxml", "", /empty/],
    ["latin.txt", Buffer.from("5 µg", "latin1"), /not UTF-8/],
    ["wide.txt", Buffer.from("\ufeffAkt", "utf16le"), /not UTF-8/],
    ["huge.txt.gz", gzipSync(Buffer.alloc(17 * 2 ** 20, "a")), /limit of 16 MiB/],
  ])("%s is refused with the cause", async (name, content, reason) => {
    const file = join(scratchFolder({ [name]: content }), name);
    const { ids, errors } = await readAll(file);
    expect(ids).toEqual([]);
    expect(errors).toMatchObject([{ place: { file }, reason: expect.stringMatching(reason) }]);
  });

  test("`from` overrides it, and a wrong one lists the choices at once", async () => {
    expect((await readAll(byteStream(PUBMED), { from: "text" })).documents[0].text).toBe(PUBMED);
    expect(() => read("-", { from: "xml" })).toThrow(/unknown input format "xml"; choose from jats, pubmed/);
  });
});

describe("folders and archives", () => {
  const FILES = {
    "z.a1": "T1\tProtein 0 3\tAkt\n",
    "b/PMC2/fig.png": PNG,
    "b/PMC2/paper.NXML": article(2),
    "b/PMC2/data.xml": "<table><row/></table>",
    "b/.hidden/c.txt": "Hidden.",
    "a.v2.txt.gz": gzipSync("First."),
    "._z.txt": PNG,
    "README.md": "About.",
    "z.txt": "Akt.",
  };

  test("a folder is read in order of path, and other files are skipped", async () => {
    const folder = scratchFolder(FILES);
    symlinkSync(folder, join(folder, "b", "loop"));
    const { ids, errors, skipped } = await readAll(folder);
    expect([ids, errors]).toEqual([["a.v2", "PMC2", "z"], []]);
    expect(skipped).toEqual(["README.md", "b/PMC2/data.xml", "b/PMC2/fig.png"].map((name) => join(folder, name)));
    expect((await readAll(folder, { from: "jats" })).documents.map(({ id }) => id)).toEqual(["PMC2"]);
  });

  test("an archive gives the documents of its folder, as a file, in a folder or from a stream", async () => {
    const tar = await tarOf(FILES);
    const [text, paper, standoff] = (await readAll(scratchFolder(FILES))).documents;
    const folder = scratchFolder({
      "a.tar": tar,
      "in/b.TGZ": gzipSync(tar),
      "c.tar.gz": gzipSync(await tarOf({ "d.tar": tar })),
    });
    const paths = ["a.tar", "in", "c.tar.gz"].map((name) => join(folder, name));
    for (const input of [...paths, byteStream(tar, 100), byteStream(gzipSync(tar), 7)]) {
      const { documents, errors, skipped } = await readAll(input);
      expect([documents, errors, skipped.length]).toEqual([[paper, text, standoff], [], 3]);
    }
  });

  test("an archive of many texts streams, without waiting for its end", async () => {
    const tar = await tarOf(Object.fromEntries(records(5100).map(({ id, text }) => [`${id}.txt`, text])));
    const pipe = new PassThrough();
    pipe.write(tar.subarray(0, -2048));
    expect(await read(pipe).take(1).toArray()).toMatchObject([{ id: "d0" }]);
  });
});

describe("faults", () => {
  test("a cut gzip file gives what came before the cut, one report, and the next input", async () => {
    const whole = gzipSync(jsonLines(...records(2000)));
    const folder = scratchFolder({ "a.jsonl.gz": whole.subarray(0, -100), "b.txt": "Next." });
    const { ids, errors } = await readAll([
      join(folder, "a.jsonl.gz"),
      join(folder, "none.txt"),
      join(folder, "b.txt"),
    ]);
    expect(ids.length).toBeGreaterThan(1950);
    expect(ids.at(-1)).toBe("b");
    expect(errors.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/gzip data is cut short/),
      "no such file or directory",
    ]);
  });

  test.each([
    ["tar", (tar) => tar.subarray(0, 20_000)],
    ["tar.gz", (tar) => gzipSync(tar).subarray(0, -2000)],
  ])("a cut %s gives the entries before the cut, and one report", async (_name, cut) => {
    const tar = await tarOf({ "a.txt": "First.", "b.nxml": article(2), "c.jsonl": jsonLines(...records(2000)) });
    const { ids, errors } = await readAll(byteStream(cut(tar)));
    expect(ids).toEqual(expect.arrayContaining(["a", "PMC2", "d0"]));
    expect(errors).toMatchObject([{ code: "BAD_INPUT", reason: expect.stringMatching(/cut short/) }]);
  });

  test("without a handler the first fault fails the stream; a handler that throws is called once", async () => {
    const content = '{"id":"a"}\n{"id":"b"}\n';
    await expect(read(byteStream(content)).toArray()).rejects.toMatchObject({ place: { documentId: "a" } });
    const seen = [];
    const onError = (error) => {
      seen.push(error);
      throw new RangeError("enough");
    };
    await expect(read(byteStream(content), { onError }).toArray()).rejects.toBeInstanceOf(RangeError);
    expect(seen).toHaveLength(1);
  });
});

describe("as a stream", () => {
  test("a record leaves before the next arrives, and a signal ends the wait", async () => {
    const pipe = new PassThrough();
    const controller = new AbortController();
    const errors = [];
    const documents = read(pipe, { signal: controller.signal, onError: (error) => errors.push(error) })[
      Symbol.asyncIterator
    ]();
    pipe.write('{"id":"a","text":""}\n');
    expect((await documents.next()).value.id).toBe("a");
    const next = documents.next();
    controller.abort();
    await expect(next).rejects.toMatchObject({ name: "AbortError" });
    expect([pipe.destroyed, errors]).toEqual([true, []]);
  });

  test("a reader that stops holds the input back", async () => {
    let produced = 0;
    const endless = (function* () {
      for (;;) yield jsonLines({ text: `${produced++}` });
    })();
    const source = read(Readable.from(endless));
    await source[Symbol.asyncIterator]().next();
    for (let turn = 0; turn < 50; turn++) await setImmediate();
    expect(produced).toBeLessThan(50);
    source.destroy();
  });
});
