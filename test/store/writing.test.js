import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { connect } from "../../src/store/driver.js";
import { queryStore } from "../../src/store/search.js";
import { annotate, socs3 } from "../helpers/annotate.js";
import { scratchFolder } from "../helpers/cli.js";
import { add, asPaper, binding, deletion, execIn, rowsIn, STAT3_PAPERS, storeOf } from "../helpers/store.js";

const EVERYTHING = { limit: Infinity, evidence: Infinity };
const tablesIn = (file) => rowsIn(file, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name").flat();
const sizesOf = (file) => tablesIn(file).map((name) => [name, rowsIn(file, `SELECT count(*) FROM ${name}`)[0][0]]);
const wordsIn = async (file, query) => (await queryStore(file, query)).map(({ words }) => words);

test("a revision replaces the rows of its document, and deleting all documents leaves no row", async () => {
  const file = await storeOf([binding(9, "SOS1", "GRB2"), ...STAT3_PAPERS]);
  await add(file, [binding(9, "SOS1", "CRK")]);
  expect(await wordsIn(file, { entities: ["SOS1"] })).toEqual(["binding of CRK and SOS1"]);
  expect(await wordsIn(file, { entities: ["GRB2"] })).toEqual([]);
  await add(file, ["9", "unknown", ...STAT3_PAPERS.map(({ id }) => id)].map(deletion));
  expect(sizesOf(file).filter(([, rows]) => rows > 0)).toEqual([]);
  expect(readdirSync(dirname(file))).toContain("results.db");
});

test("after any history, the store holds what its last versions alone would give", async () => {
  const name = fc.constantFrom("Akt", "AKT", ["PKB", { norms: ["gene:207"] }], ["Akt1", { norms: ["gene:207"] }]);
  const version = fc.record({ name, pmid: fc.nat(2), negated: fc.boolean(), speculated: fc.boolean() });
  const step = fc.tuple(fc.constantFrom("a", "b", "c", "d"), fc.option(version, { freq: 4 }));
  const contentOf = async (file, query) =>
    (await queryStore(file, { ...EVERYTHING, ...query }))
      .map(({ evidence, ...rest }) => ({ ...rest, documents: evidence.map(({ document }) => document).sort() }))
      .sort((a, b) => a.id.localeCompare(b.id));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 14, size: "max" }), async (steps) => {
    const history = steps.map(([id, v]) =>
      v
        ? binding(v.pmid, v.name, "Bad", { id, event: { negated: v.negated, speculated: v.speculated } })
        : deletion(id),
    );
    const last = [...new Map(history.map((document) => [document.id, document])).values()];
    const [revised, fresh] = [
      await storeOf(history, { onWarning() {} }),
      await storeOf(last.filter(({ deleted }) => !deleted)),
    ];
    expect(sizesOf(revised)).toEqual(sizesOf(fresh));
    // The filter makes the query count for itself, where the first reads the stored totals.
    expect(await contentOf(revised)).toEqual(await contentOf(fresh, { since: "1900" }));
  });
  await fc.assert(property, { numRuns: 25, seed: 6 });
});

test("the abstract and the full text of a paper are one paper", async () => {
  const file = await storeOf([binding(7, "SOS1", "GRB2"), binding(7, "SOS1", "GRB2", { id: "PMC7" })]);
  expect(await queryStore(file)).toMatchObject([{ papers: 1, affirmed: 2 }]);
  await add(file, [deletion("7")]);
  expect(await queryStore(file)).toMatchObject([{ papers: 1, affirmed: 1, evidence: [{ document: "PMC7" }] }]);
});

test("a replay or a revision makes nothing new but what it adds", async () => {
  const file = await storeOf([socs3(asPaper(1)), binding(2, "SOS1", "GRB2")]);
  await sleep(5);
  const addedSince = new Date().toISOString();
  const retitled = socs3(asPaper(1, { title: "Now with a title" }));
  await add(file, [retitled, binding(2, "SOS1", "GRB2")]);
  expect(await wordsIn(file, { addedSince })).toEqual([]);
  await add(file, [binding(2, "SOS1", "CRK"), socs3(asPaper(3))]);
  expect(await queryStore(file, { addedSince })).toMatchObject([
    { words: expect.stringContaining("SOCS3"), papers: 1, otherPapers: 1, evidence: [{ pmid: "3" }] },
    { words: "binding of CRK and SOS1", papers: 1, otherPapers: 0 },
  ]);
});

test("a bad document is reported, and keeps its earlier version and the others", async () => {
  const circular = annotate("A raises it.", { id: "1", events: ["Regulation raises Theme:E1"] });
  const errors = [];
  const file = await storeOf([binding(1, "SOS1", "GRB2"), circular, binding(2, "SOS1", "GRB2")], {
    onError: ({ message }) => errors.push(message),
  });
  expect(errors).toEqual([expect.stringMatching(/^document 1: .*E1/)]);
  expect(await queryStore(file)).toMatchObject([{ papers: 2 }]);
});

test("a write that fails halfway leaves the earlier version whole", async () => {
  const file = await storeOf([binding(1, "SOS1", "GRB2")]);
  const before = await queryStore(file);
  const trap = "CREATE TRIGGER trap BEFORE INSERT ON evidence BEGIN SELECT raise(FAIL, 'no room'); END";
  execIn(file, trap);
  await expect(add(file, [binding(1, "SOS1", "CRK")])).rejects.toMatchObject({
    code: "WRITE_FAILED",
    message: `${file}: cannot write: no room`,
  });
  expect(await queryStore(file)).toEqual(before);
});

test("a reader in the middle of a transaction does not hold up the writer, and keeps its view", async () => {
  const file = await storeOf([binding(1, "SOS1", "GRB2")]);
  const reader = connect(file, { readOnly: true });
  reader.exec("BEGIN");
  const count = () => reader.prepare("SELECT count(*) FROM documents").pluck().get();
  expect(count()).toBe(1);
  const seen = [];
  const onWritten = () => seen.push(rowsIn(file, "SELECT papers FROM statements")[0][0]);
  await add(file, [binding(2, "SOS1", "GRB2"), binding(3, "SOS1", "GRB2")], { onWritten });
  expect([seen, count()]).toEqual([[2, 3], 1]);
  reader.close();
});

test("another text under an id that no database gave replaces the first, with one warning", async () => {
  const warnings = [];
  const papers = [binding(1, "SOS1", "GRB2"), binding(1, "SOS1", "CRK")];
  const notes = ["A1", "A2", "A3"].map((name) => binding(5, name, "B1", { id: "notes" }));
  await storeOf([...papers, ...notes], { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining("document notes replaces another text")]);
});

test("a NUL cuts no id or sentence short, and stays in the record", async () => {
  const papers = ["a\0b", "a\0c"].map((id, index) => binding(index + 1, "SOS\u00001", "GRB2", { id }));
  const file = await storeOf(papers);
  const [{ evidence }] = await queryStore(file, { entities: ["SOS\u00001"] });
  expect(evidence.map(({ sentence }) => sentence)).toEqual(Array(2).fill("SOS\uFFFD1 binds GRB2."));
  expect(rowsIn(file, "SELECT json FROM records").map(([json]) => JSON.parse(json).id)).toEqual(["a\0b", "a\0c"]);
});

test("odd metadata is kept in the record, and stops nothing", async () => {
  const meta = { pmid: 12, title: { en: "A title" }, date: "Spring 2020" };
  const file = await storeOf([binding(1, "𝛼-actin", "GRB2", { meta, event: { source: ["x"] }, mine: [1] })]);
  expect(rowsIn(file, "SELECT pmid, title, date, last_day FROM documents")).toEqual([
    ["12", null, "Spring 2020", "2020-12-31"],
  ]);
  const record = JSON.parse(rowsIn(file, "SELECT json FROM records")[0][0]);
  expect(record).toMatchObject({ meta, mine: [1], entities: [{ end: 7 }, { start: 14 }] });
});

test.each([
  ["a text file", (file) => writeFileSync(file, "Some notes.\n".repeat(20)), "it is no SQLite store"],
  ["another's database", (file) => execIn(file, "CREATE TABLE t (a)"), "another program"],
  [
    "a later format",
    (file) => add(file, []).then(() => execIn(file, "PRAGMA user_version = 2")),
    "has format 2, and this release reads format 1: update litmill",
  ],
])("%s is refused, and left as it is", async (_what, make, words) => {
  const file = join(scratchFolder(), "results.db");
  await make(file);
  const bytes = readFileSync(file);
  expect(() => add(file, STAT3_PAPERS)).toThrow(words);
  await expect(queryStore(file)).rejects.toMatchObject({ code: "BAD_INPUT", message: expect.stringContaining(words) });
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test("a store of format 1 opens, and new papers merge with its statements", async () => {
  const file = join(scratchFolder(), "results.db");
  execIn(file, readFileSync(new URL("format-1.sql", import.meta.url), "utf8"));
  await add(file, [
    socs3(asPaper(19)),
    socs3(asPaper(20)),
    binding(21, "IκBα", "NF-κB p65"),
    { ...STAT3_PAPERS[5], ...asPaper(22) },
  ]);
  expect((await queryStore(file)).map(({ words, papers }) => [words, papers])).toEqual([
    ["negative regulation by SOCS3 of [phosphorylation of STAT3]", 3],
    ["binding of IκBα and NF-κB p65", 2],
    ["PPI between JAK2 and STAT3", 2],
  ]);
});

test("the manual names every table and column, and its SQL runs", async () => {
  const manual = readFileSync(new URL("../../docs/store.md", import.meta.url), "utf8");
  const file = await storeOf(STAT3_PAPERS);
  for (const table of tablesIn(file)) {
    const row = manual.split("\n").find((line) => line.startsWith(`| \`${table}\``)) ?? "";
    const columns = rowsIn(file, `SELECT name FROM pragma_table_info('${table}')`).flat();
    expect([table, columns.filter((name) => !row.includes(`\`${name}\``))]).toEqual([table, []]);
  }
  const examples = /```sql\n([^]*?)```/.exec(manual)[1].split(";\n").filter(Boolean);
  expect(examples.map((sql) => rowsIn(file, sql).length > 0)).toEqual([true, true]);
});

test("once its sink has finished, the store's file holds everything, without its log", async () => {
  const file = await storeOf(STAT3_PAPERS);
  copyFileSync(file, `${file}.copy`);
  expect(rowsIn(`${file}.copy`, "SELECT count(*) FROM documents")).toEqual([[STAT3_PAPERS.length]]);
});
