import { describe, expect, it } from "vitest";
import { readJats } from "../../src/sources/jats.js";
import { splitSentences } from "../../src/text/sentences.js";
import { describeShared } from "../helpers/shared.js";
import { layoutFaults, outline, readXml, sharedXmlFiles, slices } from "../helpers/xml.js";

async function readOne({ meta = "", body, rest = "" }) {
  const xml = `<article><front><article-meta>${meta}</article-meta></front>${body ? `<body>${body}</body>` : ""}${rest}</article>`;
  const { documents, errors } = await readXml(readJats, xml);
  expect(errors).toEqual([]);
  return documents[0];
}
const sec = (title, content = "<p>Text.</p>") => `<sec><title>${title}</title>${content}</sec>`;
const cite = (text) => `<xref ref-type="bibr">${text}</xref>`;
const id = (type, value) => `<article-id pub-id-type="${type}">${value}</article-id>`;

describe("readJats", () => {
  it("pitfall 7: keeps a table out of its paragraph, and its cells apart", async () => {
    const body = "<p>MYC rose.<table-wrap><table><tr><td>4</td><td>17</td></tr></table></table-wrap> MAX fell.</p>";
    const document = await readOne({ body });
    expect(slices(document.text, splitSentences(document.text))).toEqual(["MYC rose.", "MAX fell.", "4 | 17"]);
    expect(document.sections.at(-1).type).toBe("table");
  });

  it("pitfall 8: writes a formula once, without its TeX", async () => {
    const body = String.raw`<p>Rate <inline-formula><alternatives><tex-math>\documentclass{minimal}\begin{document}$k$\end{document}</tex-math><mml:math><mml:mi>k</mml:mi></mml:math></alternatives></inline-formula> doubled.</p>`;
    expect((await readOne({ body })).text).toBe("Rate k doubled.");
  });

  it("pitfall 9: keeps the parent section", async () => {
    expect(outline(await readOne({ body: sec("Results", sec("Binding", "<p>SOS1 bound GRB2.</p>")) }))).toEqual([
      ["results", "Results", "Results"],
      ["results", "Results > Binding", "Binding\nSOS1 bound GRB2."],
    ]);
  });

  it("pitfall 10: reads floats outside the body like those in it", async () => {
    const float = "<table-wrap><caption><p>Partners of BRCA1.</p></caption></table-wrap>";
    const outside = outline(await readOne({ body: "<p>Text.</p>", rest: `<floats-group>${float}</floats-group>` }));
    expect(outside.at(-1)).toEqual(["caption", "", "Partners of BRCA1."]);
    expect(outside).toEqual(outline(await readOne({ body: `<p>Text.</p>${float}` })));
  });

  it.each([
    [`p53<sup>${cite(12)}</sup> binds`, "p53 [12] binds"],
    [`p53${cite("<sup>12</sup>")} binds`, "p53 [12] binds"],
    [`p53${cite(12)} binds`, "p53 [12] binds"],
    [`rose.<sup>${cite(1)},${cite(3)}–${cite(5)}</sup> It`, "rose. [1,3–5] It"],
    [`Akt<sup>${cite(1)}</sup><sup>,</sup><sup>${cite(2)}${cite(3)}</sup>.`, "Akt [1,2,3]."],
    ["rose.<sup>4,5</sup> It", "rose. [4,5] It"],
    [`Akt [${cite(1)}, ${cite(2)}] and Bad (${cite("Roe 2001")})`, "Akt [1, 2] and Bad (Roe 2001)"],
    [`Ca<sup>2+ ${cite(3)}</sup>`, "Ca2+ [3]"],
    ['Akt1<sup><xref ref-type="table-fn">2</xref></sup> rose', "Akt1 rose"],
    ["Ca<sup>2+</sup>, CD4<sup>+</sup>, Pten<sup>−/− </sup>mice", "Ca2+, CD4+, Pten−/− mice"],
    ["p27<sup>Kip1</sup>, <italic>Xpd<sup>TTD </sup></italic>mice", "p27(Kip1), Xpd(TTD) mice"],
    ["10<sup>5</sup> and 10<sup>−3</sup> per cm<sup>2</sup>", "10(5) and 10(−3) per cm2"],
    ["Ser<sup>473</sup>, <sup>1</sup>H,<sup>13</sup>C, IP<sub>3</sub>, 4<sup>th</sup>", "Ser473, 1H,13C, IP3, 4th"],
    ["<sup>a</sup>Fold change", "a Fold change"],
    ["<math>\n<msup>\n<mtext>Mg</mtext>\n<mrow><mn>2</mn> <mo>+</mo></mrow></msup></math> binds", "Mg2+ binds"],
    [
      "so <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> and<disp-formula>x</disp-formula>hold",
      "so [formula] and [formula] hold",
    ],
    ["NF-&kappa;B&nbsp;&amp;\n\t<![CDATA[p<1]]><!-- note -->", "NF-κB & p<1"],
    ['at <ext-link xlink:href="https://example.org"/>.', "at https://example.org."],
    ["one<break/>two<list><list-item><label>•</label><p>item</p></list-item></list>end", "one two\nitem\nend"],
    ["Akt<fn><p>A note.</p></fn> binds.", "Akt binds.\nA note."],
  ])("writes %s", async (xml, text) => {
    expect((await readOne({ body: `<p>${xml}</p>` })).text).toBe(text);
  });

  it.each([
    ["2. MATERIALS &amp; METHODS", "methods"],
    ["Experimental Procedures", "methods"],
    ["Patients and methods", "methods"],
    ["Results and Discussion", "results"],
    ["Background", "introduction"],
    ["Concluding remarks", "conclusions"],
    ["Genetic background alters the results", "other"],
  ])("types the heading %s", async (heading, type) => {
    expect((await readOne({ body: sec(heading) })).sections[0].type).toBe(type);
  });

  it("lays out a whole article, without references, reviews or download notes", async () => {
    const document = await readOne({
      meta: `<title-group><article-title>Akt</article-title><subtitle>a kinase</subtitle></title-group>
        <abstract abstract-type="summary"><title>Digest</title><p>Short.</p></abstract>
        <abstract><title>Abstract</title>${sec("Methods", "<p>We looked.</p>")}</abstract>`,
      body: `<p>Opening.</p>${sec(
        "Results",
        `<p>Before <fig><label>Figure 1</label><caption><title>Blot.</title><p>(A) Akt.</p></caption></fig>and after.</p>
         <boxed-text><caption><title>Box</title></caption><p>Aside.</p></boxed-text>
         <supplementary-material><media><caption><p>Click here for file</p></caption></media></supplementary-material>`,
      )}${sec("References", "<p>Roe 2001.</p>")}`,
      rest: `<back><ack><p>Thanks.</p></ack><glossary><def-list><def-item><term>ES</term><def><p>stem</p></def></def-item></def-list></glossary>
        <ref-list><ref><mixed-citation>Doe 2002.</mixed-citation></ref></ref-list></back>
        <sub-article article-type="reviewer-report"><body><p>Reject.</p></body></sub-article>
        <sub-article article-type="abstract"><front-stub><title-group><article-title>Poster</article-title></title-group></front-stub>
        <body><p>Bad fell.</p></body></sub-article>`,
    });
    expect(outline(document)).toEqual([
      ["title", "", "Akt: a kinase"],
      ["abstract", "Methods", "We looked."],
      ["summary", "Digest", "Short."],
      ["introduction", "", "Opening."],
      ["results", "Results", "Results\nBefore and after."],
      ["caption", "Results > Figure 1", "Blot.\n(A) Akt."],
      ["results", "Results > Box", "Box\nAside."],
      ["acknowledgements", "", "Thanks."],
      ["other", "", "ES: stem"],
      ["other", "Poster", "Poster"],
      ["other", "Poster", "Bad fell."],
    ]);
  });

  it("keeps the metadata, and marks front matter alone as no full text", async () => {
    const { meta } = await readOne({
      meta: `${id("pmc", "7")}${id("pmid", "8")}${id("doi", "10.1000/x")}
        <pub-date pub-type="collection"><year>2021</year></pub-date>
        <pub-date pub-type="epub"><day>3</day><month>12</month><year>2020</year></pub-date>
        <permissions><license><p>See <ext-link xlink:href="http://creativecommons.org/licenses/by/4.0/">this</ext-link>.</p></license></permissions>
        <related-article related-article-type="retraction-forward"/><kwd-group><kwd>Akt</kwd></kwd-group>`,
    });
    expect(meta).toEqual({
      pmid: "8",
      pmcid: "PMC7",
      doi: "10.1000/x",
      date: "2020-12-03",
      keywords: ["Akt"],
      licence: "http://creativecommons.org/licenses/by/4.0/",
      retracted: true,
      fullText: false,
    });
  });

  it.each([
    [id("doi", "10.1000/x") + id("pmid", "8") + id("pmcid", "PMC7"), "PMC7"],
    [id("doi", "10.1000/x") + id("pmid", "8"), "8"],
    [id("doi", "10.1000/x"), "10.1000/x"],
    ["", "sample"],
  ])("names %s %s", async (meta, expected) => {
    expect((await readOne({ meta })).id).toBe(expected);
  });

  it("reads prefixed articles in a wrapper, and numbers those without an id", async () => {
    const article = '<metadata><j:article xmlns:j="urn:j"><j:body><j:p>Text.</j:p></j:body></j:article></metadata>';
    const { documents } = await readXml(readJats, `<OAI-PMH>${article}${article}</OAI-PMH>`);
    expect(documents).toMatchObject([
      { id: "sample", text: "Text." },
      { id: "sample-2", text: "Text." },
    ]);
  });
});

describeShared("readJats on real files", () => {
  it("reads every article, with all the prose of its body", { timeout: 120_000 }, async () => {
    const articles = [];
    for (const { name, xml } of sharedXmlFiles("jats")) {
      const { documents, errors } = await readXml(readJats, xml, name);
      expect(errors).toEqual([]);
      const sources = xml.split(/<article[\s>]/).slice(1);
      expect(documents, name).toHaveLength(sources.length);
      for (const [index, document] of documents.entries()) {
        expect(document.id, name).toMatch(/^(PMC\d+|\d+|10\..+)$/);
        expect(document.sections[0].type, name).toBe("title");
        expect(layoutFaults(document), name).toEqual([]);
        const body = /<body.*?<\/body>/s.exec(sources[index])?.[0] ?? "";
        const prose = body.replace(/<(ref-list|alt-text|permissions|\w+-citation)\b.*?<\/\1>|<[^>]*>/gs, "|");
        const phrases = prose.match(/(?:[a-z]+ ){8}[a-z]+/g) ?? [];
        expect(
          phrases.filter((phrase) => !document.text.includes(phrase)),
          name,
        ).toEqual([]);
      }
      articles.push(...documents);
    }
    expect(articles).toHaveLength(209);
    expect(articles.filter(({ meta }) => !meta.fullText)).toHaveLength(3);
  });
});
