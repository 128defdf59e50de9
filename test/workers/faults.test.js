import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { extract } from "../../src/index.js";
import { packagePath } from "../../src/package-root.js";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";

const FAULTY = ["--require", packagePath("test", "helpers", "worker-faults.cjs")];
const SENTENCE = "STAT3 binds JAK2.";

/** PubMed XML with a record a line from the second line on, whose ids count from 1. */
function pubmed(texts) {
  const records = texts.map(
    (text, index) =>
      `<PubmedArticle><MedlineCitation><PMID>${index + 1}</PMID><Article><ArticleTitle>${text}</ArticleTitle></Article></MedlineCitation></PubmedArticle>\n`,
  );
  return `<PubmedArticleSet>\n${records.join("")}</PubmedArticleSet>\n`;
}

function start(args, texts) {
  const cwd = scratchFolder({ "in.xml": pubmed(texts) });
  const env = { ...process.env, TELL_OF_LOOP: "1" };
  const child = spawn(process.execPath, [...FAULTY, BINARY, "extract", "in.xml", "-q", ...args], { cwd, env });
  onTestFinished(() => child.kill("SIGKILL"));
  return child;
}

/** JSON Lines are made in the workers, and PubTator from documents that they send back. */
const PATHS = [
  ["bytes", "jsonl", (stdout) => parseJsonLines(stdout).map(({ id }) => id)],
  ["objects", "pubtator", (stdout) => stdout.match(/^\d+(?=\|t\|)/gm)],
];

test.each(PATHS)("as %s, a document that kills or stalls its worker costs only itself", async (path, to, idsOf) => {
  const faults = path === "bytes" ? ["THROW", "UNCAUGHT", "EXIT", "HEAP"] : ["THROW", "EXIT"];
  const texts = [...faults.flatMap((fault) => [SENTENCE, `FAULT_${fault}`]), SENTENCE];
  const cwd = scratchFolder({ "in.xml": pubmed(texts) });
  const { status, stdout, stderr } = await litmill(["extract", "in.xml", "--to", to, "-j", "2", "--errors", "failed"], {
    cwd,
    nodeArgs: [...FAULTY, "--max-old-space-size=200"],
  });
  const expected = {
    THROW: ["BAD_DOCUMENT", "thrown on purpose"],
    UNCAUGHT: ["WORKER_CRASHED", "its worker crashed (thrown on purpose)"],
    EXIT: ["WORKER_CRASHED", "its worker crashed (worker exited with code: 7)"],
    HEAP: ["TOO_LARGE", "its worker ran out of memory"],
  };
  expect(status).toBe(1);
  expect(idsOf(stdout)).toEqual(texts.flatMap((text, index) => (text === SENTENCE ? `${index + 1}` : [])));
  expect(parseJsonLines(readFileSync(join(cwd, "failed"), "utf8"))).toMatchObject(
    faults.map((fault, index) => {
      const [code, cause] = expected[fault];
      return { file: "in.xml", line: 2 * index + 3, document: `${2 * index + 2}`, code, cause };
    }),
  );
  expect(stderr).toContain(`${texts.length} in = ${faults.length + 1} written + 0 filtered + ${faults.length} failed`);
});

test("a document that loops for ever is given up, and its only worker replaced", async () => {
  // Its length makes it a batch by itself. The others need a hundredth of the limit.
  const input = pubmed([`FAULT_LOOP ${"and ".repeat(300)}`, SENTENCE, SENTENCE]);
  const { status, stdout, stderr } = await litmill(["extract", "-q", "-j", "1", "--document-timeout", "3"], {
    input,
    nodeArgs: FAULTY,
  });
  expect([status, stderr]).toEqual([1, "litmill: stdin:2: document 1: it took longer than the limit of 3 s\n"]);
  expect(parseJsonLines(stdout).map(({ id, entities }) => `${id}: ${entities.length}`)).toEqual(["2: 2", "3: 2"]);
});

test("time for which the process is suspended does not count", async () => {
  const child = start(["--document-timeout", "2"], [`FAULT_LOOP ${"and ".repeat(300)}`]);
  await once(child.stderr, "data");
  child.kill("SIGSTOP");
  await setTimeout(2100);
  const resumed = performance.now();
  child.kill("SIGCONT");
  expect(String(await once(child.stderr, "data"))).toContain("took longer");
  expect(performance.now() - resumed).toBeGreaterThan(500);
});

test("workers that cannot start end the run, and no document is blamed", async () => {
  const options = { input: SENTENCE, nodeArgs: FAULTY, env: { FAULT_AT_START: "THROW" } };
  expect(await litmill(["extract", "--document-timeout", "1"], options)).toEqual({
    status: 2,
    stdout: "",
    stderr: "litmill: a worker could not start (thrown on purpose)\n",
  });
});

test("Ctrl-C does not wait for a worker that loops", async () => {
  const child = start([], ["FAULT_LOOP"]);
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
});

test.each([0, -1, NaN, "5"])("a timeout of %j is refused", (documentTimeout) => {
  expect(() => extract({ documentTimeout })).toThrow("the document timeout must be a number of seconds above 0");
});
