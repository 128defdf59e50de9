import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";

const readFile = (name, content) => readAll(join(scratchFolder({ [name]: content }), name));
const CLEAN = 'id,text,lab\na,"Akt, a kinase; ""PKB"".\nIt binds.",x\nb,NF-κB,\n';

test.each([
  ["a.csv", CLEAN],
  ["windows.CSV", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["semicolons.csv", 'sep=;\nID;Text;lab\na;"Akt, a kinase; ""PKB"".\nIt binds.";x\nb;NF-κB;'],
  ["tabs.txt", 'id\ttext\tlab\na\t"Akt, a kinase; ""PKB"".\nIt binds."\tx\nb\tNF-κB\n'],
  ["titled.csv", `Abstract,,\n,,\n${CLEAN.replace("\nb", "\n\n,,\nid,text,lab\nb")}\n`],
])("%s gives a document a row", async (name, content) => {
  const { documents, errors } = await readFile(name, content);
  expect([errors, documents]).toEqual([
    [],
    [
      { format: 1, id: "a", meta: { lab: "x" }, text: 'Akt, a kinase; "PKB".\nIt binds.' },
      { format: 1, id: "b", text: "NF-κB" },
    ],
  ]);
});

test("a title and an abstract are two sections, and ids are told in any spelling", async () => {
  const { documents } = await readAll(
    byteStream(
      "PubMed ID\tArticle Title\tAbstract\tDOI\tDate\n11.0\tAkt.\tIt binds.\thttps://doi.org/10.1/a\t01/02/2024\n",
      3,
    ),
  );
  expect(documents).toMatchObject([
    {
      id: "11",
      meta: { pmid: "11", doi: "10.1/a", title: "Akt.", date: "2024" },
      text: "Akt.\nIt binds.",
      sections: [{ type: "title" }, { type: "abstract", start: 5 }],
    },
  ]);
});

test("commas in a single column, and quotation marks in unquoted cells, are text", async () => {
  const texts = ["Akt, a kinase", '"Hot" spots', 'a 5" gel'];
  const { documents } = await readFile("one.csv", ["text", ...texts].join("\n"));
  expect(documents.map(({ id, text }) => [id, text])).toEqual(texts.map((text, at) => [`one-${at + 1}`, text]));
});

test("a bad row is named by its line, and the rest go on", async () => {
  const rows = [
    "id,text",
    'a,"Two\nlines"',
    "b,Akt, a kinase",
    "c,5 \xb5g",
    "d,Fine",
    'e,"Open',
    'f,"Next"',
    "g,Fine",
    'h,"Never closed',
    "i,Lost",
  ];
  const { ids, errors } = await readFile("a.csv", Buffer.from(rows.join("\n"), "latin1"));
  expect(ids).toEqual(["a", "d", "g"]);
  expect(errors.map(({ place, reason }) => `${place.line} ${reason}`)).toEqual([
    expect.stringMatching(/^4 the row has 3 cells, and the header 2/),
    expect.stringMatching(/^5 the text is not UTF-8/),
    expect.stringMatching(/^7 a cell begins with a quotation mark/),
    expect.stringMatching(/^10 .*the rest is not read/),
  ]);
});

test("a table without text is refused if named, and skipped in a folder", async () => {
  const { errors } = await readFile("a.csv", "gene,level\nAKT1,3\n");
  expect(errors).toMatchObject([{ reason: expect.stringMatching(/column named "text" or "abstract".*gene,level/) }]);
  const folder = scratchFolder({ "a.csv": "gene,level\nAKT1,3\n", "b.tsv": "file\ttitle\nx\ty\n", "c.csv": CLEAN });
  expect(await readAll(folder)).toMatchObject({ ids: ["a", "b"], errors: [], skipped: { length: 2 } });
});

test("PubMed's CSV has only titles, which is said", async () => {
  const { documents, warnings } = await readFile("a.csv", '"PMID","Title"\n"11","Akt binds."\n');
  expect(documents).toMatchObject([{ id: "11", text: "Akt binds." }]);
  expect(warnings).toEqual([expect.stringContaining("any text but titles")]);
});

test("prose that begins with a column's name stays one text", async () => {
  expect((await readFile("a.txt", "Abstract\nAkt binds.\n")).ids).toEqual(["a"]);
});

test.each([
  ["2020-03-19T10:00:00", "2020-03-19"],
  ["2020/3/19", "2020-03-19"],
  ["20200319", "2020-03-19"],
  ["19 Mar 2020", "2020-03-19"],
  ["19-Mar-2020", "2020-03-19"],
  ["March 19th, 2020", "2020-03-19"],
  ["19/03/2020", "2020-03-19"],
  ["3/19/2020 0:00", "2020-03-19"],
  ["02.01.2021", "2021-01-02"],
  ["3/3/2020", "2020-03-03"],
  ["03/2020", "2020-03"],
  ["Mar 2020", "2020-03"],
  ["Autumn 2020", "2020"],
  ["2020.0", "2020"],
  ["NA", undefined],
])("the date %s is %s", async (written, date) => {
  const { documents, warnings } = await readFile("a.tsv", `text\tdate\nAkt\t${written}\n`);
  expect([documents[0].meta?.date, warnings]).toEqual([date, []]);
});

test("a date or id that a spreadsheet has spoilt is not guessed, and one warning says so", async () => {
  const rows = ["pmid,text,date", "3.52E+07,a,43909", "3.53E+07,b,01/02/2024", "n/a,c,", "11,d,2020"];
  const { documents, warnings } = await readFile("a.csv", rows.join("\n"));
  expect(documents.map(({ id, meta }) => [id, meta])).toEqual([
    ["a-1", undefined],
    ["a-2", { date: "2024" }],
    ["a-3", undefined],
    ["11", { pmid: "11", date: "2020" }],
  ]);
  expect(warnings).toEqual([
    expect.stringMatching(/no pmid \(such as "3.52E\+07"\), [^(]*no date \(such as "43909"\), .*"01\/02\/2024"\)$/),
  ]);
});

test("a mark for a missing abstract is no text", async () => {
  const { documents } = await readFile("a.csv", "Title,Abstract\nAkt.,[No abstract available]\nBad.,NA\n");
  expect(documents.map(({ text }) => text)).toEqual(["Akt.", "Bad."]);
});
