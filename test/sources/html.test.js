import { expect, test } from "vitest";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";

const filler = (topic, count) =>
  `<p>The ${topic} was measured in three lines, in triplicate, and on two days.</p>`.repeat(count);
const PAGE = `<!DOCTYPE html>
<html><head><title>SOS1 binds GRB2 | Journal of Tests</title>
<meta name="citation_title" content="SOS1 binds GRB2"><meta name="citation_doi" content="doi:10.1000/a">
<meta name="citation_publication_date" content="2020/3/9"><meta name="citation_journal_title" content="Journal of Tests">
<link rel="canonical" href="https://example.org/articles/PMC77/"><script>var FURNITURE = 1;</script></head>
<body><nav><a href="/">FURNITURE home</a></nav><div class="sidebar"><h2>FURNITURE</h2><p>Related FURNITURE, and more of it, for you to read.</p></div>
<div id="paper"><h1>SOS1 binds GRB2</h1>
<section><h2>Abstract</h2><p>Loss of <i>Pten</i> raises Ca<sup>2+</sup> influx in
  NF-&kappa;B cells.</p></section>
<p>Much is known of p53<sup><a href="#B12">12</a></sup>, and little of the rest.</p>
<div><h2>2. Results</h2><div><h3>Binding</h3>${filler("binding", 25)}
<figure><img src="a.png"><figcaption><h4>Figure 1</h4><p>Partners of BRCA1.</p></figcaption></figure>
<table><caption>Levels.</caption><tr><th>MYC<th>MAX<tr><td>4<td>17</table></div></div>
<div><h2>Methods</h2><p>Cells were grown.<p>Then they were lysed.</div>
<div><h2>References</h2><ol><li>Roe J. FURNITURE in cells, mice, and men. J Tests 2011.</li></ol></div>
</div><footer><p>FURNITURE, all rights reserved.</p></footer></body></html>`;

const linesByType = ({ text, sections }) =>
  sections.map(({ type, path = [], start, end }) => [
    [type, ...path].join("/"),
    ...new Set(text.slice(start, end).split("\n")),
  ]);

test("a page gives its article in sections, without navigation or references", async () => {
  const [document] = (await readAll(byteStream(PAGE, 100))).documents;
  expect(document).toMatchObject({
    id: "PMC77",
    meta: {
      pmcid: "PMC77",
      doi: "10.1000/a",
      title: "SOS1 binds GRB2",
      date: "2020-03-09",
      journal: "Journal of Tests",
    },
  });
  expect(linesByType(document)).toEqual([
    ["title", "SOS1 binds GRB2"],
    ["abstract", "Loss of Pten raises Ca2+ influx in NF-κB cells."],
    ["introduction", "Much is known of p53 [12], and little of the rest."],
    ["results/2. Results", "2. Results"],
    [
      "results/2. Results/Binding",
      "Binding",
      "The binding was measured in three lines, in triplicate, and on two days.",
    ],
    ["caption/2. Results/Binding", "Figure 1", "Partners of BRCA1."],
    ["caption/2. Results/Binding", "Levels."],
    ["table/2. Results/Binding", "MYC | MAX", "4 | 17"],
    ["methods/Methods", "Methods", "Cells were grown.", "Then they were lysed."],
  ]);
});

test("capitals, CRLF and a BOM change nothing", async () => {
  const saved = `\ufeff${PAGE.replace(/<\/?\w+/g, (tag) => tag.toUpperCase()).replaceAll("\n", "\r\n")}`;
  expect((await readAll(byteStream(saved))).documents).toEqual((await readAll(byteStream(PAGE))).documents);
});

test("a folder's fragments are read; a saved page's parts and an empty page are not", async () => {
  const folder = scratchFolder({
    "a.htm": "<h1>Akt</h1><p>Akt phosphorylates Bad.",
    "a_files/frame.html": PAGE,
    "empty.html": "<!doctype html><title>Loading</title><div id=app></div>",
  });
  expect(await readAll(folder)).toMatchObject({
    documents: [{ id: "a", text: "Akt\nAkt phosphorylates Bad." }],
    errors: [],
    warnings: [expect.stringContaining("no article text")],
  });
});

test.each([
  ["<!doctype html><div id=app></div>", /no article text/],
  [`<html>${"<div>".repeat(300)}Akt`, /nested more than 200/],
])("a page that cannot be read says why", async (page, reason) => {
  expect((await readAll(byteStream(page))).errors).toMatchObject([{ reason: expect.stringMatching(reason) }]);
});

test("floats that only a class marks are captions and tables, and no heading is lost for its id", async () => {
  const jump = '<div class="goto"><a href="#" role="button">Go to:</a></div>';
  const page = `<!doctype html><title>Akt</title><div class="content"><h1>Akt</h1>
<div class="sec">${jump}<h2>Results</h2><div class="sec"><h3 id="related-genes">Related genes</h3>${filler("level", 12)}
<div class="fig block"><div class="figure"><a href="/big"><img src="a.png"></a></div>
<div style="display: none"><a href="/big">Open</a></div>
<div><div><a href="/f1">Fig. 1.</a></div><div class="caption"><p>Akt in the nucleus.</p></div></div></div>
<div class="table-wrap"><h3>Table 1.</h3><div class="caption"><p>Levels.</p></div>
<div><table><thead><tr><th>MYC<th>MAX<tbody><tr><td>4<td>17</table></div></div>
<p>Bad fell (<a href="#B7">7</a><a href="#B8"></a>–<a href="#B9">9</a>).</p></div></div>
<div class="sec">${jump}<h2>Methods</h2><section id="growth-media"><h3 id="media">Media</h3><p>We used DMEM.</p></section></div></div>`;
  const [document] = (await readAll(byteStream(page))).documents;
  expect(linesByType(document).map(([type, ...lines]) => `${type}: ${lines.at(-1)}`)).toEqual([
    "title: Akt",
    "results/Results: Results",
    "results/Results/Related genes: The level was measured in three lines, in triplicate, and on two days.",
    "caption/Results/Related genes: Akt in the nucleus.",
    "caption/Results/Related genes: Levels.",
    "table/Results/Related genes: 4 | 17",
    "results/Results/Related genes: Bad fell (7–9).",
    "methods/Methods: Methods",
    "methods/Methods/Media: We used DMEM.",
  ]);
  expect(document.text).not.toMatch(/Go to|Open/);
});
