import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { litmill, parseJsonLines, scratchFolder, withoutPackage } from "../helpers/cli.js";
import { binding, STAT3_PAPERS, storeOf } from "../helpers/store.js";

const input = STAT3_PAPERS.map((paper) => JSON.stringify(paper)).join("\n");

test("--to sqlite makes a store, which query reads as text and as JSON Lines", async () => {
  const cwd = scratchFolder();
  const writing = await litmill(["convert", "--to", "sqlite", "--out", "new/results.db"], { cwd, input });
  expect(writing).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("6 documents") });
  const query = (...args) => litmill(["query", "new/results.db", "--entity", "STAT3", ...args], { cwd });
  expect(await query("--type", "Phosphorylation", "--evidence", "2", "--to", "text")).toEqual({
    status: 0,
    stderr: "",
    stdout: `negative regulation by SOCS3 of [phosphorylation of STAT3]
  4 papers: 3 affirmed, 1 negated, 0 speculated; CONTRADICTED; SOCS3=gene:9021; STAT3=gene:6774
  affirmed    PMID 2, 2021, score 0.80
    SOCS3 inhibited STAT3 phosphorylation.
  negated     PMID 4, RETRACTED, 2025-01-10, score 0.80
    SOCS3 inhibited STAT3 phosphorylation.
  and 2 more sentences
`,
  });
  const { stdout, stderr } = await query("--limit", "2");
  expect(parseJsonLines(stdout).map(({ papers }) => papers)).toEqual([4, 1]);
  expect(stderr).toBe("litmill: more statements match; raise --limit\n");
});

test("an article's text stays text in a terminal and a spreadsheet, and offsets count code points", async () => {
  const file = await storeOf([binding(1, "=SUM(A1)\t\x1b[2J𝛼", "GRB2")]);
  const output = async (format) => (await litmill(["query", file, "--to", format])).stdout;
  expect(await output("text")).not.toContain("\x1b");
  expect(parse(await output("tsv"), { delimiter: "\t", columns: true })).toMatchObject([
    { sentence: expect.stringMatching(/^'=SUM\(A1\).*𝛼 binds GRB2\.$/), pmid: "1", stance: "affirmed" },
  ]);
  const [{ sentence, spans }] = JSON.parse(await output("jsonl")).evidence;
  expect([...sentence].slice(spans[2].start, spans[2].end).join("")).toBe("GRB2");
});

test.each([
  [["--entity", "STAT4"], 'no statement names "STAT4"; the store has STAT3'],
  [["--type", "Phospho"], "the store has only the types Negative_regulation, Phosphorylation"],
  [["--entity", "MYC", "--type", "PPI"], "no statement matches"],
  [["--since", "2030"], "--added-since by arrival"],
])("query %j finds nothing, and says why", async (args, words) => {
  const result = await litmill(["query", await storeOf(STAT3_PAPERS), ...args]);
  expect(result).toEqual({ status: 0, stdout: "", stderr: expect.stringContaining(words) });
});

test.each([
  [["query", "missing.db"], "litmill: missing.db: cannot read: no such file or directory"],
  [["query", "."], "a store is a file"],
  [["query", "in.jsonl"], "litmill: in.jsonl: it is no SQLite store; make one with --to sqlite"],
  [["convert", "in.jsonl", "--to", "sqlite"], "--to sqlite needs --out FILE"],
  [["convert", "in.jsonl", "--to", "sqlite", "--out", "missing.db.gz"], "cannot be compressed"],
  [["convert", "in.jsonl", "--to", "sqlite", "--out", "."], "litmill: .: cannot write"],
])("%j is refused", async (args, words) => {
  const cwd = scratchFolder({ "in.jsonl": input });
  expect(await litmill(args, { cwd })).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  expect(existsSync(join(cwd, "missing.db"))).toBe(false);
});

test("another format never takes the place of a store", async () => {
  const file = await storeOf(STAT3_PAPERS);
  const bytes = readFileSync(file);
  const result = await litmill(["convert", "--to", "jsonl", "--out", file], { input });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("--to sqlite") });
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

test("without the addon, a store gives one line with the fix, and the rest works", async () => {
  const options = { ...withoutPackage("@photostructure/sqlite"), input, cwd: scratchFolder() };
  expect(await litmill(["convert", "--to", "sqlite", "--out", "results.db"], options)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^litmill: SQLite's addon did not load.* npm install .*@photostructure\/sqlite@1\n$/),
  });
  expect(existsSync(join(options.cwd, "results.db"))).toBe(false);
  expect(await litmill(["view", "--out", "report.html"], options)).toMatchObject({ status: 0 });
});
