import { expect, test } from "vitest";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";
import { describeShared, sharedData } from "../helpers/shared.js";

const infons = (values) =>
  Object.entries(values)
    .map(([key, value]) => `<infon key="${key}">${value}</infon>`)
    .join("");
const annotation = (id, offset, length, text, values = { type: "Gene" }) =>
  `<annotation id="${id}">${infons(values)}<location offset="${offset}" length="${length}"/><text>${text}</text></annotation>`;
const passage = (offset, text, values = {}, inner = "") =>
  `<passage>${infons(values)}<offset>${offset}</offset><text>${text}</text>${inner}</passage>`;
const collection = (...documents) =>
  `<collection><source/>${documents.map((content, at) => `\n<document><id>${at + 1}</id>${content}</document>`).join("")}</collection>`;
const readXml = (...documents) => readAll(byteStream(collection(...documents), 7));

test.each([
  ["code points", 6, 10],
  ["UTF-8 bytes", 10, 15],
  ["UTF-16 units", 7, 11],
])("offsets in %s point at the same words", async (_unit, second, start) => {
  const { documents } = await readXml(
    passage(0, "𝛼 κ a") + passage(second, "β a a a", {}, annotation(1, start, 1, "a")),
  );
  expect(documents).toMatchObject([{ text: "𝛼 κ a\nβ a a a", entities: [{ start: 11, end: 12 }] }]);
});

test("passages that touch, or each begin at 0, move apart with their annotations and ids", async () => {
  const link = '<relation><node refid="1"/><node refid="1"/></relation>';
  const { documents } = await readXml(
    passage(0, "Akt", {}, annotation(1, 0, 3, "Akt")) +
      passage(3, "Bad") +
      passage(0, "Raf", {}, annotation(1, 0, 3, "Raf") + link),
  );
  expect(documents[0]).toMatchObject({
    text: "Akt\nBad\nRaf",
    entities: [{ id: "1" }, { id: "T1", start: 8, text: "Raf" }],
    relations: [
      {
        args: [
          { role: "Arg1", ref: "T1" },
          { role: "Arg2", ref: "T1" },
        ],
      },
    ],
  });
});

test("PMC's infons give ids and sections, and no stage reads the references", async () => {
  const { documents } = await readXml(
    passage(0, "Akt", { type: "front", "article-id_pmc": "1", "article-id_pmid": "22", year: "2020" }) +
      passage(4, "Results", { type: "title_1" }) +
      passage(12, "It binds.", { type: "paragraph" }) +
      passage(22, "A blot.", { type: "fig_caption" }) +
      passage(30, "Roe 2011", { type: "ref" }),
  );
  expect(documents[0].meta).toEqual({ pmid: "22", pmcid: "PMC1", title: "Akt", date: "2020" });
  expect(documents[0].sections.map(({ type }) => type)).toEqual([
    "title",
    "results",
    "results",
    "caption",
    "references",
  ]);
  expect(documents[0].sections[2].path).toEqual(["Results"]);
  expect(documents[0].skipped).toEqual([{ start: 30, end: 38 }]);
});

test("identifiers get prefixes, in mentions and in each tool's concept relations", async () => {
  const mentions =
    annotation(1, 0, 5, "TNF-a", { type: "Gene", identifier: "7124" }) +
    annotation(2, 9, 4, "mice", { type: "Species", identifier: "10090", name: "mouse" });
  const links = [
    { type: "Association", entity1: "7124", entity2: "D003409", novel: "No" },
    { type: "Association", role1: "Gene|7124", role2: "Disease|MESH:D003409", score: "0.5" },
    { relation: "CID", Chemical: "D003042", Disease: "D003409" },
  ].map((values) => `<relation>${infons(values)}</relation>`);
  const [document] = (await readXml(passage(0, "TNF-α in mice", {}, mentions) + links.join(""))).documents;
  expect(document.entities).toMatchObject([
    { text: "TNF-α", norms: ["gene:7124"] },
    { norms: ["ncbitaxon:10090"], properties: { name: "mouse" } },
  ]);
  expect(document.conceptRelations).toEqual([
    { type: "Association", concepts: ["gene:7124", "mesh:D003409"], novel: false },
    { type: "Association", concepts: ["gene:7124", "mesh:D003409"], score: 0.5 },
    { type: "CID", concepts: ["mesh:D003042", "mesh:D003409"] },
  ]);
});

test("a bad document is named and costs only itself; what a record cannot hold is a warning", async () => {
  const { ids, errors, warnings } = await readXml(
    passage(0, "Akt binds", {}, annotation(1, 0, 3, "Raf")),
    passage(0, "Akt") + '<relation id="R"><node refid="9"/></relation>',
    passage("x", "Akt"),
    passage(10 ** 12, "Akt"),
    passage(0, "Akt", {}, "<annotation><text>topic</text></annotation>"),
  );
  expect(ids).toEqual(["5"]);
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^stream:2: document 1: the offsets of "Raf"/),
    expect.stringMatching(/^stream:3: document 2: the relation R refers to "9"/),
    expect.stringMatching(/^stream:4: document 3: a passage has no offset/),
    expect.stringMatching(/^stream:5: document 4: .*limit/),
  ]);
  expect(warnings).toEqual(["stream: read without annotations that have no location"]);
});

const inJson = (id) => ({ id, passages: [{ offset: 0, text: "κ" }] });

test.each([
  ["a collection", JSON.stringify({ source: "", infons: {}, documents: [inJson(1), inJson(2)] }, null, 2)],
  ["a list of collections", JSON.stringify([{ documents: [inJson(1)] }, { documents: [inJson(2)] }])],
  ["a list of documents", JSON.stringify([inJson(1), inJson(2)])],
  ["a document a line", `\ufeff${JSON.stringify(inJson(1))}\r\n\r\n${JSON.stringify(inJson(2))}\r\n`],
  ["PubTator 3's export", JSON.stringify({ PubTator3: [inJson(1), inJson(2)] })],
])("JSON as %s", async (_shape, json) => {
  expect(await readAll(byteStream(json, 5))).toMatchObject({ ids: ["1", "2"], errors: [] });
});

test("JSON that is cut or broken gives the documents before the fault, and its line", async () => {
  const start = `{"documents":[\n${JSON.stringify(inJson(1))},\n{"id":"2"},\n`;
  for (const [end, reason] of [
    ['{"id":"3","pass', /truncated/],
    ["{'id':3}]}", /malformed JSON/],
  ]) {
    const { ids, errors } = await readAll(byteStream(start + end));
    expect(ids).toEqual(["1"]);
    expect(errors).toMatchObject([
      { place: { line: 3, documentId: "2" }, reason: expect.stringContaining('needs "passages"') },
      { place: { line: 4 }, reason: expect.stringMatching(reason) },
    ]);
  }
});

test("a record with a field of BioC's is still a record", async () => {
  const { documents } = await readAll(byteStream('{"text":"Akt","passages":[1]}\n'));
  expect(documents).toMatchObject([{ text: "Akt", passages: [1] }]);
});

test("a corpus in two formats side by side is read once", async () => {
  const folder = scratchFolder({
    "Dev.BioC.XML": collection(passage(0, "Akt")),
    "Dev.PubTator": "1|t|Akt\n",
    "Test.PubTator": "2|t|Bad\n",
  });
  expect(await readAll(folder)).toMatchObject({
    ids: ["1", "2"],
    warnings: [expect.stringContaining("copy of Dev.BioC.XML")],
  });
});

describeShared("real BioC", () => {
  test("BioRED is the same as BioC and as PubTator", async () => {
    const readPart = async (name) => (await readAll(sharedData("biored", "devel", name))).documents;
    const lessIds = (documents) =>
      JSON.parse(JSON.stringify(documents, (key, value) => (key === "id" ? undefined : value)));
    const documents = await readPart("Dev.BioC.XML");
    expect(documents).toHaveLength(100);
    expect(lessIds(documents)).toEqual(lessIds(await readPart("Dev.PubTator")));
  });

  test("the format's sample is the same in XML and JSON", async () => {
    const [xml, json] = await Promise.all(
      ["xml", "json"].map((end) => readAll(sharedData("bioc", "format-samples", `everything.${end}`))),
    );
    expect(xml.documents[1].entities.map(({ text }) => text)).toEqual(["bc", "测试"]);
    expect(json.documents).toEqual(xml.documents);
  });

  test("the method passages have their published count, though some offsets are far out", async () => {
    const { documents, errors } = await readAll(sharedData("psi-mi-passages"), { from: "bioc-xml" });
    expect([errors, documents.length, documents.flatMap(({ entities = [] }) => entities).length]).toEqual([
      [],
      30,
      370,
    ]);
  });
});
