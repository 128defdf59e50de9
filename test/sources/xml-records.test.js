import { describe, expect, it } from "vitest";
import { readJats } from "../../src/sources/jats.js";
import { readPubmed } from "../../src/sources/pubmed.js";
import { inChunks, readXml } from "../helpers/xml.js";

const article = (id, content = "Text.") =>
  `<article><front><article-meta><article-id pub-id-type="pmc">${id}</article-id></article-meta></front>\n<body><p>${content}</p></body></article>\n`;
const set = (...articles) =>
  `<?xml version="1.0"?>\n<!DOCTYPE pmc-articleset SYSTEM "set.dtd">\n<pmc-articleset>\n${articles.join("")}</pmc-articleset>\n`;

async function summary(input, reader = readJats) {
  const { documents, errors } = await readXml(reader, input);
  return { ids: documents.map(({ id }) => id), errors: errors.map(({ code, message }) => `${code} ${message}`) };
}

describe("XML records", () => {
  it("pitfall 11: gives the same documents and errors for every chunk size", async () => {
    const xml = set(
      article(1, "NF-κB 𝛼 &alpha;\r\n<![CDATA[</article>]]><!-- <article> -->"),
      "<!-- </article> -->",
      article(2, "<b>"),
      article(3).replace("</article>", "</article\n>"),
    );
    const whole = await readXml(readJats, xml);
    expect(whole.documents.map(({ text }) => text)).toEqual(["NF-κB 𝛼 α </article>", "Text."]);
    expect(whole.errors).toHaveLength(1);
    for (let size = 1; size <= 40; size++) expect(await readXml(readJats, inChunks(xml, size))).toEqual(whole);
  });

  it("yields a document before it asks for the next chunk", async () => {
    let asked = 0;
    async function* chunks() {
      for (;;) yield article(++asked).trim();
    }
    const { value } = await readJats(chunks(), { file: "stdin", stem: "stdin" }).next();
    expect([value.id, asked]).toEqual(["PMC1", 1]);
  });

  it("reads concatenated files, also with byte order marks and CRLF", async () => {
    const xml = `${set(article(1))}\uFEFF${set(article(2)).replaceAll("\n", "\r\n")}\n${article(3)}`;
    expect(await summary(xml)).toEqual({ ids: ["PMC1", "PMC2", "PMC3"], errors: [] });
  });

  it.each([
    ["<b>open", "an end tag does not match <b>"],
    ["R&D", '<p> is not closed, or holds an "&" that is not written as "&amp;"'],
    ["R&D; &amp;", "unknown entity &D; (entities declared in a DTD are not read)"],
    ["a & b;", 'an "&" that is not written as "&amp;"'],
    ["\u0001", "disallowed character"],
  ])("reports %j with its place, and reads the rest", async (content, reason) => {
    expect(await summary(set(article(1), article(2, content), article(3)))).toEqual({
      ids: ["PMC1", "PMC3"],
      errors: [`BAD_DOCUMENT sample.xml:7: document PMC2: malformed XML: ${reason}`],
    });
  });

  it("loses only the record that lacks its end tag or its start tag", async () => {
    const { ids, errors } = await summary(
      set(article(1).replace("</article>", ""), article(2), article(3).replace("<article>", ""), article(4)),
    );
    expect(ids).toEqual(["PMC2", "PMC4"]);
    expect(errors).toEqual([
      "BAD_DOCUMENT sample.xml:4: document PMC1: malformed XML: this <article> has not ended where the next record begins",
      "BAD_DOCUMENT sample.xml:9: malformed XML: </article> has no start tag",
    ]);
  });

  it.each(["<!-- ", "<![CDATA[", "<?page "])("loses only the record in which %j is never closed", async (opener) => {
    const closed = "<!-- a --><![CDATA[b]]><?page c?>";
    for (const later of ["Text.", closed]) {
      expect(await summary(set(article(1, opener), article(2), article(3, later)))).toEqual({
        ids: ["PMC2", "PMC3"],
        errors: [expect.stringMatching(/^BAD_DOCUMENT sample.xml:5: document PMC1: malformed XML/)],
      });
    }
  });

  it("loses only the record that is not UTF-8", async () => {
    expect(await summary([Buffer.from(set(article(1), article(2, "café"), article(3)), "latin1")])).toEqual({
      ids: ["PMC1", "PMC3"],
      errors: [expect.stringMatching(/^BAD_DOCUMENT sample.xml:6: document PMC2: the text is not UTF-8/)],
    });
  });

  it("reads a record whose only fault lies in an element that is never read", async () => {
    expect(await summary(set(article(1, "Text.<aff>R&D <b></aff>")))).toEqual({ ids: ["PMC1"], errors: [] });
  });

  it("gives up a file whose elements nest too deep outside the records, and keeps those before", async () => {
    expect(await summary(set(article(1), "<b>".repeat(200), article(2)))).toEqual({
      ids: ["PMC1"],
      errors: ["TOO_LARGE sample.xml: elements are nested more than 200 deep"],
    });
  });

  it("reports a file cut at any point, once, and keeps the whole records before it", async () => {
    const xml = set(article(1), article(2)).trim();
    for (let length = xml.indexOf("<article>"); length < xml.length; length++) {
      const cut = xml.slice(0, length);
      const { ids, errors } = await summary(cut);
      expect(ids).toHaveLength(cut.split("</article>").length - 1);
      expect(errors).toEqual([expect.stringContaining("the file is truncated")]);
    }
  });

  it("resolves no external entity", async () => {
    const xml = `<!DOCTYPE article [<!ENTITY outside SYSTEM "package.json">]>${article(1, "&outside;")}`;
    expect(await summary(xml)).toEqual({ ids: [], errors: [expect.stringContaining("unknown entity &outside;")] });
  });

  it("expands no entity that a DTD declares", async () => {
    const levels = Array.from({ length: 9 }, (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`);
    const xml = `<!DOCTYPE article [<!ENTITY e0 "ha">${levels.join("")}]>${article(1, "&e9;")}${article(2)}`;
    expect(await summary(xml)).toEqual({ ids: ["PMC2"], errors: [expect.stringContaining("unknown entity &e9;")] });
  });

  it("says what it found in place of the format", async () => {
    expect((await summary(set(article(1)), readPubmed)).errors).toEqual([
      "BAD_INPUT sample.xml: expected PubMed XML, but found <pmc-articleset> with no <PubmedArticle> in it",
    ]);
    expect((await summary("Plain words.")).errors).toEqual([expect.stringContaining("found no XML element")]);
    expect((await summary('<OAI-PMH><error code="x">No such\n id</error></OAI-PMH>')).errors).toEqual([
      "BAD_DOCUMENT sample.xml: the service sent an error in place of a record: No such id",
    ]);
  });

  it("takes an empty set for no documents", async () => {
    const xml = "<PubmedArticleSet><DeleteCitation/></PubmedArticleSet><PubmedArticleSet/>";
    expect(await summary(xml, readPubmed)).toEqual({ ids: [], errors: [] });
    expect(await summary(set())).toEqual({ ids: [], errors: [] });
  });

  it.each([
    ["nested more than 200 deep", () => "<b>".repeat(200) + "</b>".repeat(200)],
    ["more than the limit of 1,000,000 elements", () => "<b/>".repeat(1_000_000)],
    ["more than the limit of 1,000,000 attributes", () => '<b a="" b="" c="" d="" e=""/>'.repeat(200_000)],
    ["larger than 32 MB", () => "a".repeat(32_000_000)],
  ])("refuses a record %s, and reads the next", { timeout: 60_000 }, async (reason, content) => {
    expect(await summary(inChunks(set(article(1, content()), article(2)), 65536))).toEqual({
      ids: ["PMC2"],
      errors: [expect.stringMatching(`^TOO_LARGE sample.xml:\\d: document PMC1: .*${reason}`)],
    });
  });
});
