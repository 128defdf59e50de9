import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readIdFile } from "../../../src/sources/services/id-file.js";
import { IdSet } from "../../../src/sources/services/id-set.js";
import { scratchFolder } from "../../helpers/cli.js";
import { invented } from "../../helpers/services/catalogue.js";
import { startServices } from "../../helpers/services/server.js";

const WILEY = "10.1002/(sici)1097-0215(19980717)77:2<215::aid-ijc8>3.0.co;2-x";

async function readIds(content) {
  const errors = [];
  const path = join(scratchFolder({ "ids.txt": content }), "ids.txt");
  const ids = await readIdFile(path, ({ place, reason }) => errors.push(`${place.line}: ${reason}`));
  return { ids, errors };
}

test.each([
  ["one a line", "123\nPMC45\n10.1000/abc\n"],
  ["a BOM, CRLF, blank lines and a comment", "\uFEFF# mine\r\n123\r\n\r\n PMC45 \r\n10.1000/abc"],
  ["other separators and letter case", "123; pmc45,10.1000/ABC"],
  ["labels", "PMID: 123\nPMCID: PMC45.2\ndoi:10.1000/abc\n"],
  ["a spreadsheet's column", '"PubMed ID",\n123.0,\n"PMC45",\n,\n"10.1000/abc",\n'],
  ["columns of ids among others", "Year\tPMID\tPMCID\tDOI\n2019\t123\tPMC9\t\n2020\t\t45\t\n2021\t\t\t10.1000/abc\n"],
  [
    "links",
    "https://pubmed.ncbi.nlm.nih.gov/123/\nhttps://pmc.ncbi.nlm.nih.gov/articles/PMC45/\nhttps://doi.org/10.1000%2Fabc",
  ],
])("a list with %s", async (_name, content) => {
  expect(await readIds(content)).toEqual({ ids: ["123", "PMC45", "10.1000/abc"], errors: [] });
});

test("numbers under a PMCID heading are PMCIDs, and a DOI may hold a semicolon", async () => {
  expect((await readIds(`pmcid\n45\n${WILEY}\n`)).ids).toEqual(["PMC45", WILEY]);
});

test("in a table, a row with separators in its id or an error in its place is reported", async () => {
  const table = 'PMID,Title\n12,345,678,Akt\n#N/A,Bad\n9,"Mice, 2019\nand men"\n';
  expect(await readIds(table)).toEqual({
    ids: ["9"],
    errors: [expect.stringMatching(/^2: /), expect.stringMatching(/^3: "#N\/A"/)],
  });
});

test("a line that is no id, or is ambiguous, is reported, and none of it is used", async () => {
  expect(await readIds("123\nSmith 2019\n12,345,678\n-1\n9\n")).toEqual({
    ids: ["123", "9"],
    errors: [
      '2: "Smith" is not a PMID, PMCID or DOI',
      expect.stringMatching(/^3: .*as plain digits/),
      expect.stringMatching(/^4: "-1"/),
    ],
  });
});

test.each([
  ['PMID,Title\n123,"Open\n', "the table is malformed"],
  ["Dear colleague\n", "not a list of ids"],
  [Buffer.from("\uFEFF123\n", "utf16le"), "not UTF-8"],
])("another kind of file is refused: %#", async (content, words) => {
  await expect(readIds(content)).rejects.toThrow(words);
});

test.each([
  ["pmc", ["PMC5000002", "3", "PMC5000001", "4"]],
  ["europepmc", ["PMC5000002", "3", "PMC5000001", "4"]],
  ["pubmed", ["2", "3", "1", "4"]],
])("%s gives each listed article once and in order, and names the ids that it lacks", async (source, expected) => {
  const articles = [
    invented(1, { inPmc: true }),
    invented(2, { inPmc: true }),
    invented(3),
    invented(4, { doi: WILEY }),
  ];
  const services = await startServices({ articles });
  const ids = ["PMC5000002", "10.5555/STUDY.3", "1", "2", "1", WILEY, "77", "PMC77", "10.5555/none", 'x" OR y'];
  const { ids: found, errors } = await services.fetchAll({ source, ids });
  expect(found).toEqual(expected);
  expect(errors.map((error) => error.replace(/: .* gave no record.*/, ""))).toEqual([
    '"x\\" OR y" is not a PMID, PMCID or DOI',
    "document 77",
    "document PMC77",
    "document 10.5555/none",
  ]);
});

test("an IdSet agrees with a Set", () => {
  const id = fc.tuple(
    fc.constantFrom("", "PMC", "0", "PPR/PPR", "10.1/"),
    fc.oneof(fc.nat(9), fc.nat(5000), fc.maxSafeNat()),
  );
  const agrees = (parts) => {
    const [ids, set] = [new IdSet(), new Set()];
    for (const key of parts.map((part) => part.join(""))) {
      expect([ids.has(key), ids.add(key), ids.size]).toEqual([set.has(key), !set.has(key), set.add(key).size]);
    }
  };
  fc.assert(fc.property(fc.array(id, { minLength: 50, maxLength: 100 }), agrees), { seed: 1, numRuns: 30 });
});
