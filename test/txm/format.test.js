import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { decodeXML } from "entities";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { litmill, scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";
import { tagged } from "../helpers/tagged.js";
import { writeAll } from "../helpers/writing.js";

const hasXmllint = !spawnSync("xmllint", ["--version"]).error;
if (!hasXmllint && process.env.CI) throw new Error("xmllint is missing, and in CI its tests must run");
if (!hasXmllint) console.warn("Skipped, since xmllint is not on the PATH: validation against the TXM schema");

/** As the paper's listings have it: one document, coarse tokens, and identifiers without a prefix. */
const LISTING = `<document id="paper"><text><p><s><w id="A0">Cdt1(193-447)</w> <w id="A14">binds</w> <w id="A20">L5</w><w id="A22">.</w></s></p>
<p annotated="false"><s><w id="A24">Methods</w></s></p></text><standoff><ents>
<ent id="e1" type="Protein" norm="NP_112190" species="9606" sw="A0" ew="A0" eo="-9">Cdt1</ent>
<ent id="e2" type="Fragment" norm="" sw="A0" ew="A0" so="5" eo="-1">193-447</ent>
<ent id="e3" type="InteractionWord" norm="" sw="A14" ew="A14">binds</ent>
<ent id="e4" type="Protein" norm="NP_000960 (gen)" species="9606 (gen)" conf="100" sw="A20" ew="A20">L5</ent>
</ents><relations><relation type="ppi" id="r1" IsProven="Proven" IsDirect="Direct" IsPositive="Positive">
<argument ref="e1"></argument><argument ref="e4"></argument><attribute name="InteractionWordEntity" ref="e3"/>
</relation></relations></standoff></document>`;

const readText = (xml, size) => readAll(byteStream(xml, size));
const roundTrip = async (document) => (await readText((await writeAll([document], "txm")).text)).documents[0];

test.each([
  ["as it is", LISTING, Infinity],
  ["a byte at a time", LISTING, 1],
  ["with a BOM and CRLF", `\ufeff${LISTING.replaceAll("\n", "\r\n")}`, Infinity],
])("reads the paper's listings %s", async (_how, xml, size) => {
  const { documents, errors } = await readText(xml, size);
  expect(errors).toEqual([]);
  expect(documents[0]).toMatchObject({
    text: "Cdt1(193-447) binds L5.\nMethods",
    skipped: [{ start: 24, end: 31 }],
    entities: [
      { text: "Cdt1", start: 0, end: 4, norms: ["refseq:NP_112190"], species: "9606" },
      { text: "193-447", start: 5, end: 12 },
      { text: "binds" },
      { text: "L5", norms: ["refseq:NP_000960 (gen)"], species: "9606 (gen)", score: 1 },
    ],
    relations: [
      { type: "PPI", properties: { IsProven: "Proven" }, attributes: [{ name: "InteractionWordEntity", ref: "e3" }] },
    ],
  });
});

test("writes boundaries inside a token as offsets, and retokenising keeps every entity", async () => {
  const [document] = (await readText(LISTING)).documents;
  expect((await writeAll([document], "txm")).text).toContain('sw="A0" ew="A0" so="5" eo="-1">193-447</ent>');
  const retokenised = await roundTrip({ ...document, tokens: undefined });
  expect(retokenised.tokens).toHaveLength(12);
  expect({ ...retokenised, tokens: document.tokens }).toEqual(document);
});

function full() {
  const document = tagged("𝛼 <b> & {Protein h{Gene MLH1}} binds {Tissue T and B cells}.\r\n\tNot read. {Disease x}", {
    meta: { pmid: "1", mesh: ["a & b"], retracted: false },
    sections: [{ type: "results", start: 0, end: 9, path: ["One", "Two"] }],
  });
  const [protein, gene, cells] = document.entities;
  Object.assign(protein, {
    norms: ["gene:4292", "refseq:"],
    species: "9606",
    score: 0.573,
    normSource: "lexicon:a",
    speciesSource: "rule:prefix",
  });
  const fragments = [
    { start: cells.start, end: cells.start + 1 },
    { start: cells.end - 5, end: cells.end },
  ];
  Object.assign(cells, { fragments, discontinuous: true, text: "T cells" });
  const notRead = document.text.indexOf("Not");
  document.skipped = [{ start: notRead, end: document.text.length }];
  document.relations = [
    {
      ...{
        id: "R1",
        type: "TE",
        args: [
          { role: "Arg1", ref: protein.id },
          { role: "Place", ref: cells.id },
        ],
      },
      ...{ properties: { IsPositive: "Negative", Curator: '"me"' }, propertySource: "rule:properties" },
      attributes: [
        { name: "Before", ref: gene.id, argument: protein.id },
        { name: "Word", ref: gene.id, source: "rule:a" },
      ],
    },
  ];
  return document;
}

test("a round trip keeps all that the format holds", async () => {
  expect((await writeAll([full()], "txm")).warnings).toEqual([]);
  expect({ ...(await roundTrip(full())), tokens: undefined, sentences: undefined }).toEqual(full());
});

test("for any text and spans, stripping the tags gives the text, and reading gives the spans", async () => {
  const character = fc.constantFrom(...'aB1 .\n\r\t<&"é\u200b', "𝛼", ". The ");
  const cases = fc.tuple(
    fc.array(character, { maxLength: 30 }),
    fc.array(fc.tuple(fc.nat(32), fc.nat(32)), { maxLength: 4 }),
  );
  const holds = fc.asyncProperty(cases, async ([pieces, ends]) => {
    const all = [...pieces, "z"];
    const text = all.join("");
    const entities = ends.map((pair, index) => {
      const [start, end] = pair.sort((a, b) => a - b).map((count) => all.slice(0, count).join("").length);
      return { id: `T${index}`, type: "Protein", start, end, text: text.slice(start, end) };
    });
    const { text: xml } = await writeAll([{ format: 1, id: "d", text, entities }], "txm");
    expect(decodeXML(/<text>(.*)<\/text>/s.exec(xml)[1].replace(/<[^>]*>/g, ""))).toBe(text);
    expect((await readText(xml)).documents[0]).toMatchObject({ text, entities });
  });
  await fc.assert(holds, { seed: 5, numRuns: 150 });
});

test.each([
  ['sw="A14"', 'sw="A15"', /e3 refers to the word A15/],
  ['so="5"', 'so="4"', /the offsets of "193-447" point at "\(193-447"/],
  ['so="5"', 'so="five"', /the so of <ent> e2 is "five"/],
  ['ref="e3"', 'ref="e9"', /an attribute of r1 refers to e9/],
  ['<w id="A22">', '<w id="A20">', /two words have the id A20/],
])("%s as %s is reported, and costs only its document", async (right, wrong, message) => {
  const { ids, errors } = await readText(
    `<txm format="1">${LISTING.replace(right, wrong)}${LISTING.replace("paper", "next")}</txm>`,
  );
  expect(ids).toEqual(["next"]);
  expect(errors.map((error) => error.message)).toEqual([expect.stringMatching(message)]);
  expect(errors[0].place.documentId).toBe("paper");
});

test("a later format is refused", async () => {
  const { ids, errors } = await readText(`<txm format="2">${LISTING}</txm>`);
  expect([ids, errors[0].reason]).toEqual([[], "it has format 2, and this release reads format 1: update litmill"]);
});

test.skipIf(!hasXmllint)(
  "the schema takes what is written, by the recipes too, and refuses a dangling reference",
  async () => {
    const validate = (input) =>
      execFileSync("xmllint", ["--noout", "--nonet", "--schema", packagePath("schemas", "txm.xsd"), "-"], {
        input,
        stdio: "pipe",
      });
    const { text } = await writeAll([full(), ...(await readText(LISTING)).documents], "txm");
    validate(text);
    expect(() => validate(text.replace('sw="A14"', 'sw="A15"'))).toThrow(/keyref/);
    for (const recipe of ["ppi", "tissue-expression"]) {
      validate((await litmill(["run", recipe, packagePath("examples", "article.nxml")])).stdout);
    }
  },
);

test("what lies in an unannotated paragraph is not scored", async () => {
  const [gold] = (await readText(LISTING)).documents;
  const stray = { id: "T9", type: "Protein", start: 24, end: 31, text: "Methods" };
  const folder = scratchFolder({ "gold.xml": LISTING });
  const input = JSON.stringify({ ...gold, skipped: undefined, entities: [...gold.entities, stray] });
  const { stdout } = await litmill(["evaluate", join(folder, "gold.xml"), "--task", "entities", "--json"], { input });
  expect(JSON.parse(stdout).total).toMatchObject({ f: 100, answer: 4 });
});
