import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readJats } from "../../src/sources/jats.js";
import { readPubmed } from "../../src/sources/pubmed.js";
import { XmlCutter } from "../../src/sources/xml-cutter.js";
import { PlainXmlParser } from "../../src/sources/xml-plain.js";
import { parseElement } from "../../src/sources/xml-tree.js";
import { describeShared } from "../helpers/shared.js";
import { cutAt, damaged, markup, sizes } from "../helpers/xml-arbitraries.js";
import { readXml, sharedXmlFiles } from "../helpers/xml.js";

/** `FUZZ_RUNS=100 npx vitest run test/sources/xml-fuzz.test.js` tries a hundred times as many. */
const runs = (count) => ({ seed: 8, numRuns: count * Number(process.env.FUZZ_RUNS ?? 1) });
const IGNORED = new Set(["aff", "ref-list"]);
const plainData = (tree) => JSON.parse(JSON.stringify(tree));

const jats = (id, content) =>
  `<article><front><article-meta><article-id pub-id-type="pmid">${id}</article-id></article-meta></front>` +
  `<body>${content}</body></article>`;
const pubmed = (id, content) =>
  `<PubmedArticle><MedlineCitation><PMID>${id}</PMID><Article><Abstract><AbstractText>${content}` +
  "</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>";
const FORMATS = [
  ["JATS", readJats, jats, "pmc-articleset"],
  ["PubMed XML", readPubmed, pubmed, "PubmedArticleSet"],
];

async function outcome(reader, chunks) {
  const { documents, errors } = await readXml(reader, chunks);
  return {
    documents,
    errors: errors.map(({ code, message }) => `${code} ${message}`),
    errorCauses: errors.map(({ cause }) => cause),
  };
}

test("the plain parser builds the tree that saxes does, from any well-formed markup", () => {
  const parser = new PlainXmlParser(IGNORED);
  fc.assert(
    fc.property(markup, (content) => {
      const xml = `<a>${content}</a>`;
      const { root, fault } = parseElement(xml, IGNORED);
      expect(fault).toBeUndefined();
      expect(parser.parse(Buffer.from(xml))).toEqual(plainData(root));
    }),
    runs(500),
  );
});

test("the plain parser accepts nothing that saxes refuses or reads otherwise", () => {
  const parser = new PlainXmlParser(new Set());
  fc.assert(
    fc.property(damaged(markup.map((content) => `<a>${content}</a>`)), (bytes) => {
      const root = isUtf8(bytes) ? parser.parse(bytes) : undefined;
      if (root) expect(plainData(parseElement(bytes.toString(), new Set()))).toEqual({ root });
    }),
    runs(3000),
  );
});

test.each(FORMATS)("%s, damaged anywhere, gives the same for any chunking", async (_name, reader, record, set) => {
  const file = fc
    .array(markup, { maxLength: 4 })
    .map(
      (contents) =>
        `<?xml version="1.0"?>\n<${set}>\n${contents.map((xml, id) => record(id, xml)).join("\n")}</${set}>`,
    );
  await fc.assert(
    fc.asyncProperty(damaged(file), sizes, async (bytes, sizes) => {
      const whole = await outcome(reader, [bytes]);
      expect(await outcome(reader, cutAt(bytes, sizes))).toEqual(whole);
      // A cause would be an exception that no check foresaw.
      expect(whole.errorCauses.filter(Boolean)).toEqual([]);
      for (const { text, sections } of whole.documents) {
        expect(sections.map(({ start, end }) => text.slice(start, end)).join("\n")).toBe(text);
      }
    }),
    runs(300),
  );
});

test.each(FORMATS)("%s: damage inside a record costs no other", async (_name, reader, record, set) => {
  await fc.assert(
    fc.asyncProperty(damaged(markup), async (content) => {
      const [before, after] = `<${set}>${record(1, "One.")}${record(2, "\0")}${record(3, "Three.")}</${set}>`.split(
        "\0",
      );
      const { documents, errors } = await outcome(reader, [Buffer.from(before), content, Buffer.from(after)]);
      expect([documents[0].text, documents.at(-1).text]).toEqual(["One.", "Three."]);
      expect(documents.length + errors.length).toBeGreaterThanOrEqual(3);
    }),
    runs(300),
  );
});

describeShared("real files", () => {
  test.each([
    ["pubmed", ["PubmedArticle"]],
    ["jats", ["article"]],
  ])("every fourth %s record is plain, and parses as with saxes", (archive, names) => {
    const parser = new PlainXmlParser(IGNORED);
    const records = [...sharedXmlFiles(archive)]
      .flatMap(({ xml }) => new XmlCutter(names).write(Buffer.from(xml)))
      .filter(({ kind }) => kind === "record");
    expect(records.length).toBeGreaterThan(200);
    for (const { bytes } of records.filter((_, index) => index % 4 === 0)) {
      const same = JSON.stringify(parser.parse(bytes)) === JSON.stringify(parseElement(bytes.toString(), IGNORED).root);
      expect(same, bytes.toString("utf8", 0, 600)).toBe(true);
    }
  });
});
