import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { compactKey } from "../../src/lexicon/keys.js";
import { Lexicons } from "../../src/lexicon/lexicons.js";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { lexiconOf, UPSTREAM } from "../helpers/lexicons.js";

const idsOf = (lexicons, category, name) => lexicons.find(category, compactKey(name)).map(({ id }) => id);

test.each([
  ["tabs", "id\tname\tsynonyms\nlab:1\tZK-9\tZed|Zed nine\n"],
  ["a BOM, CRLF, capitals and blank lines", "\ufeffID\tName\tSynonyms\r\n\r\nlab:1\tZK-9\tZed|Zed nine\r\n\r\n"],
  [
    "a spreadsheet's semicolons, title and empty row",
    'Our lines;;\nid;name;synonyms\n"lab:1";"ZK-9";"Zed|Zed nine"\n;;\n',
  ],
])("a table with %s", async (_how, table) => {
  const { lexicons } = await lexiconOf({ "lines.csv": table }, { type: "CellLine" });
  expect(["ZK9", "zed nine", "other"].map((name) => idsOf(lexicons, "cellline", name))).toEqual([
    ["lab:1"],
    ["lab:1"],
    [],
  ]);
});

test("every name of a lexicon of many blocks is found", async () => {
  const numbers = Array.from({ length: 5000 }, (_, number) => number);
  const { lexicons } = await lexiconOf({
    "many.tsv": `id\tname\n${numbers.map((n) => `chebi:${n}\tné${n}\n`).join("")}`,
  });
  expect(numbers.filter((n) => idsOf(lexicons, "chemical", `né${n}`).join() !== `chebi:${n}`)).toEqual([]);
});

test.each([
  ["cut short", (bytes) => bytes.subarray(0, -5), /damaged/],
  ["changed", (bytes) => bytes.fill(7, bytes.length - 9, bytes.length - 8), /damaged \(its checksum is wrong\)/],
  ["of a later format", (bytes) => bytes.fill(2, 16, 17), /has format 2/],
])("a lexicon that is %s is refused by name", async (_how, spoil, message) => {
  const { path } = await lexiconOf();
  writeFileSync(path, spoil(readFileSync(path)));
  expect(() => new Lexicons([path])).toThrow(message);
  const { status, stderr } = await litmill(["normalize", "--lexicon", path], { input: '{"text":"a"}' });
  expect([status, stderr.includes(path)]).toEqual([2, true]);
});

test("build installs a lexicon, reports a bad row with its line, and list shows it beside the shipped ones", async () => {
  const env = { LITMILL_LEXICONS: scratchFolder() };
  const table = join(scratchFolder({ "ours.tsv": "id\tname\ngene:1\tZAP1\nno id\tZAP2\n" }), "ours.tsv");
  const built = await litmill(["lexicon", "build", table], { env });
  expect([built.status, built.stderr]).toEqual([1, expect.stringMatching(/ours.tsv:3.*has a space/)]);
  const listed = parseJsonLines((await litmill(["lexicon", "list", "--json"], { env })).stdout);
  expect(listed.map(({ name }) => name)).toEqual(["ours", "chebi", "starter-genes", "taxonomy"]);
  expect(listed[0].categories.gene.concepts).toBe(1);
});

test("download builds from the service's files, and a failed one leaves what was installed", async () => {
  const files = new Map([
    ["/gene/DATA/GENE_INFO/Mammalia/Mus_musculus.gene_info.gz", gzipSync(UPSTREAM.gene_info)],
    [`/xmlmesh/desc${new Date().getUTCFullYear()}.gz`, gzipSync(UPSTREAM["desc.xml"])],
  ]);
  const server = createServer(({ url }, response) =>
    response.writeHead(files.has(url) ? 200 : 404).end(files.get(url)),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const [folder, url] = [scratchFolder(), `http://127.0.0.1:${server.address().port}/`];
  const env = {
    LITMILL_LEXICONS: folder,
    LITMILL_NCBI_FILES_URL: url,
    LITMILL_MESH_FILES_URL: url,
    NO_PROXY: "127.0.0.1",
  };

  expect((await litmill(["lexicon", "download", "mouse-genes", "mesh"], { env })).status).toBe(0);
  for (const [path, bytes] of files) files.set(path, bytes.subarray(0, 40));
  expect((await litmill(["lexicon", "download", "mouse-genes"], { env })).status).toBe(2);
  expect(readdirSync(folder)).toEqual(["mesh.lexicon", "mouse-genes.lexicon"]);
  const lexicons = new Lexicons(readdirSync(folder).map((name) => join(folder, name)));
  onTestFinished(() => lexicons.close());
  expect([idsOf(lexicons, "gene", "Zap1"), idsOf(lexicons, "tissue", "liver")]).toEqual([
    ["gene:1", "gene:11"],
    ["mesh:D000007"],
  ]);
});
