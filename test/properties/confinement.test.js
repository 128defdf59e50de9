// An input can make litmill neither read nor write any file but those that the user named.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { extract, pack } from "tar-stream";
import { describe, expect, onTestFinished, test } from "vitest";
import { fileStemOf, idOfFileStem } from "../../src/document/file-name.js";
import { buildLexicon } from "../../src/lexicon/build.js";
import { OUTPUT_FORMATS } from "../../src/sinks/formats.js";
import { Cache } from "../../src/sources/services/cache.js";
import { socs3 } from "../helpers/annotate.js";
import { scratchFolder } from "../helpers/cli.js";
import { seeded } from "../helpers/fuzz.js";
import { UPSTREAM } from "../helpers/lexicons.js";
import { byteStream, readAll } from "../helpers/reading.js";
import { writeAll } from "../helpers/writing.js";

describe("no entity is resolved", () => {
  /** Each has "@" where it keeps text. */
  const TEMPLATES = {
    jats: "<article><body><p>@</p></body></article>",
    pubmed:
      "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>@</ArticleTitle>" +
      "</Article></MedlineCitation></PubmedArticle></PubmedArticleSet>",
    "bioc-xml": "<collection><document><passage><offset>0</offset><text>@</text></passage></document></collection>",
    txm: '<txm format="1"><document id="d"><text><w id="A0">@</w></text></document></txm>',
    ppi: '<corpus><document id="d"><sentence text="@"/></document></corpus>',
    ddi: '<document id="d"><sentence text="@"/></document>',
  };

  /** Declarations of `&x;` by way of a file and a server of this test's own, which counts its `requests`. */
  async function declarations() {
    const folder = scratchFolder({ "other.txt": "OUTSIDE", "other.dtd": '<!ENTITY x "OUTSIDE">' });
    const requests = [];
    const server = createServer(({ url }, response) => response.end(void requests.push(url)));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close());
    const bases = [pathToFileURL(folder).href, folder, `http://127.0.0.1:${server.address().port}`];
    const doctypes = bases.flatMap((base) => [
      `<!DOCTYPE a [<!ENTITY x SYSTEM "${base}/other.txt">]>`,
      `<!DOCTYPE a [<!ENTITY % p SYSTEM "${base}/other.dtd">%p;]>`,
      `<!DOCTYPE a SYSTEM "${base}/other.dtd">`,
    ]);
    // Nor one of the file's own, since those can multiply.
    return { doctypes: [...doctypes, '<!DOCTYPE a [<!ENTITY x "OUTSIDE">]>'], requests, bases };
  }

  test.each(Object.keys(TEMPLATES))("in %s", async (from) => {
    const { doctypes, requests } = await declarations();
    const withText = (doctype, text) => readAll(byteStream(doctype + TEMPLATES[from].replace("@", text)), { from });
    for (const doctype of doctypes) {
      expect(await withText(doctype, "plain")).toMatchObject({ documents: [{ text: "plain" }], errors: [] });
      expect(await withText(doctype, "&x;")).toMatchObject({
        documents: [],
        errors: [{ reason: expect.stringContaining("unknown entity &x;") }],
      });
    }
    expect(requests).toEqual([]);
  });

  test("in HTML, whose frames and scripts are not loaded either", async () => {
    const { doctypes, requests, bases } = await declarations();
    const links = bases.map(
      (base) => `<script src="${base}/other.txt"></script><iframe src="${base}/other.txt"></iframe>`,
    );
    for (const doctype of doctypes) {
      const page = `${doctype}<html><body><p>Before &x; and after.</p>${links.join("")}</body></html>`;
      const [{ text }] = (await readAll(byteStream(page), { from: "html" })).documents;
      expect(text).toContain("Before &x; and after.");
      expect(text).not.toContain("OUTSIDE");
    }
    expect(requests).toEqual([]);
  });

  test("in MeSH", async () => {
    const { doctypes, requests } = await declarations();
    for (const doctype of doctypes) {
      const folder = scratchFolder({ "desc.xml": doctype + UPSTREAM["desc.xml"].replace("Liver", "&x;") });
      const building = buildLexicon([join(folder, "desc.xml")], join(folder, "a.lexicon"), {});
      await expect(building).rejects.toThrow(/desc\.xml: .*undefined entity/);
    }
    expect(requests).toEqual([]);
  });
});

/** A folder with room above `inner` for every path below to land in, and a check that nothing there has changed. */
function surroundings() {
  const root = scratchFolder({ "a/b/kept.txt": "kept", "a/b/inner/.keep": "" });
  const paths = ["../up", "../../up", "x/../../up", "..\\up", "..", ".", "%2E%2E%2Fup", "../kept", join(root, "up")];
  const listing = () => readdirSync(root, { recursive: true }).filter((path) => !/^a.b.inner./.test(path));
  const before = listing();
  function expectUntouched() {
    expect([listing(), readFileSync(join(root, "a/b/kept.txt"), "utf8")]).toEqual([before, "kept"]);
  }
  return { inner: join(root, "a/b/inner"), paths, expectUntouched };
}

describe("an id is no path", () => {
  test.each(OUTPUT_FORMATS)("in %s, nor is that of a deletion", async (to) => {
    const { inner, paths, expectUntouched } = surroundings();
    const isFolder = ["standoff", "brat"].includes(to);
    const deletions = paths.map((id) => ({ format: 1, id, text: "", deleted: true }));
    const documents = [...deletions, ...paths.map((id) => socs3({ id }))];
    expect((await writeAll(documents, to, isFolder ? inner : join(inner, "out"))).errors).toEqual([]);
    expectUntouched();
    if (isFolder) expect((await readAll(inner)).ids.sort()).toEqual(paths.sort());
  });

  test("in an archive that is written", async () => {
    const { inner, paths } = surroundings();
    const documents = paths.map((id) => socs3({ id }));
    await writeAll(documents, "brat", join(inner, "out.tar"));
    const names = [];
    for await (const entry of extract().end(readFileSync(join(inner, "out.tar"))))
      names.push(entry.resume().header.name);
    expect(names).toHaveLength(2 * paths.length + 2);
    expect(names.filter((name) => /[/\\]|^\./.test(name))).toEqual([]);
  });

  test("in the cache of downloads", async () => {
    const { inner, paths, expectUntouched } = surroundings();
    const cache = await Cache.open(inner);
    for (const id of paths.flatMap((path) => [path, `../${path}`])) {
      await cache.keep({ kind: "doi", id, extension: "txt" }, id);
      expect(await cache.text({ kind: "doi", id, extension: "txt" })).toBe(id);
    }
    expectUntouched();
  });

  test("any id makes a plain file name of its own", () => {
    const unit = fc.constantFrom(..."./\\%:\0\n 2EFu𝛼", "\ud835", "\udefc", "%2E", "%uD835");
    fc.assert(
      fc.property(fc.string({ unit, minLength: 1 }), (id) => {
        const stem = Buffer.from(fileStemOf(id)).toString();
        expect([basename(stem), /^\.|[\\:\0]/.test(stem), idOfFileStem(stem)]).toEqual([stem, false, id]);
      }),
      seeded(300),
    );
  });
});

test("an archive is never unpacked, and its links are not followed", async () => {
  const { inner, paths, expectUntouched } = surroundings();
  const archive = pack();
  archive.entry({ name: "soft.txt", type: "symlink", linkname: "../kept.txt" });
  archive.entry({ name: "hard.txt", type: "link", linkname: "../kept.txt" });
  archive.entry({ name: "door", type: "symlink", linkname: ".." });
  for (const path of [...paths, "door/kept"]) archive.entry({ name: `${path}.txt` }, "From the archive.");
  archive.finalize();
  writeFileSync(join(inner, "in.tar"), await buffer(archive));

  const { documents, errors } = await readAll(join(inner, "in.tar"));
  expect([errors, new Set(documents.map(({ text }) => text))]).toEqual([[], new Set(["From the archive."])]);
  expect(readdirSync(inner)).toEqual([".keep", "in.tar"]);
  expect((await writeAll(documents, "standoff", inner)).errors).toEqual([]);
  expectUntouched();
});
