import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { runJob } from "../../src/cli/job.js";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { pubmedXml } from "../helpers/parts.js";
import { jsonLines } from "../helpers/reading.js";
import { inventedMany } from "../helpers/services/catalogue.js";
import { startServices } from "../helpers/services/server.js";

const SENTENCE = "IL-4 induces the expression of CD23.";
const INPUT = {
  "in/a.jsonl": jsonLines({ id: "a", text: SENTENCE }, { id: "b", text: 7 }, { id: "c", deleted: true }),
  "in/b.xml": pubmedXml([1, 2], (pmid) => (pmid === 1 ? "It rained." : "<i>")),
  "in/c.xml": "",
  "in/figure.png": "\0",
};
const errorsIn = (cwd) => parseJsonLines(readFileSync(join(cwd, "errors.jsonl"), "utf8"));

test.each([
  ["convert in", "3 written + 0 filtered"],
  ["select in --query CD23", "2 written + 1 filtered"],
  ["select in --sort date --top 1", "2 written + 1 filtered"],
  ["extract in", "3 written + 0 filtered"],
  ["run events in", "2 written + 1 filtered"],
])("%s accounts for every document, and lists the failures", async (line, outcome) => {
  const cwd = scratchFolder(INPUT);
  const { status, stdout, stderr } = await litmill([...line.split(" "), "--errors", "errors.jsonl"], { cwd });
  expect([status, stderr]).toEqual([1, expect.stringContaining(`; 6 in = ${outcome} + 3 failed\n`)]);
  expect(parseJsonLines(stdout)).toHaveLength(Number(outcome[0]));
  const cause = (words) => expect.stringContaining(words);
  expect(errorsIn(cwd)).toEqual([
    { format: 1, file: "in/a.jsonl", line: 2, document: "b", code: "BAD_DOCUMENT", cause: cause('"text" is missing') },
    { format: 1, file: "in/b.xml", line: 3, document: "2", code: "BAD_DOCUMENT", cause: cause("malformed XML") },
    { format: 1, file: "in/c.xml", line: null, document: null, code: "BAD_INPUT", cause: cause("empty") },
  ]);
});

test.each(["extract", "run extract"])("the summary of %s names the device that was chosen", async (command) => {
  const { stderr } = await litmill(command.split(" "), { input: SENTENCE, env: { CUDA_VISIBLE_DEVICES: "" } });
  expect(stderr).toMatch(/ s on cpu; 1 in = 1 written/);
});

test("a document that the sink refuses is failed, not written", async () => {
  const cwd = scratchFolder();
  const input = jsonLines({ id: "x".repeat(300), text: "" }, { id: "y", text: "" });
  const { stderr } = await litmill(["convert", "--to", "standoff", "-o", "out", "--errors", "errors.jsonl"], {
    cwd,
    input,
  });
  expect(stderr).toContain("2 in = 1 written + 0 filtered + 1 failed");
  expect(errorsIn(cwd)).toMatchObject([{ document: "x".repeat(300) }]);
});

test("fetch and the nightly recipe account for theirs too", async () => {
  const { env, articles, requests } = await startServices({ articles: inventedMany(3) });
  const cwd = scratchFolder({ "ids.txt": `${articles[0].pmid}\n5\nno id\n` });
  const fetched = await litmill(["fetch", "--source", "pubmed", "--ids", "ids.txt"], { cwd, env });
  expect(fetched.stderr).toContain("3 in = 1 written + 0 filtered + 2 failed");
  requests.length = 0;
  const nightly = "run nightly kinase --source pubmed --select absent --out out --errors errors.jsonl";
  expect((await litmill(nightly.split(" "), { cwd, env })).stderr).toContain(
    "3 in = 0 written + 3 filtered + 0 failed",
  );
  expect(errorsIn(cwd)).toEqual([]);
});

test("what a user's own stage drops without a word counts as filtered", async () => {
  const recipe = `export default { options: { keep: { type: "string" } }, stages: (_context, { keep }) => [
    async function* (documents) { for await (const one of documents) if (one.id === keep) yield one; },
  ] };`;
  const cwd = scratchFolder({ ...INPUT, "mine.mjs": recipe });
  const { stdout, stderr } = await litmill(["run", "mine.mjs", "in", "--keep", "1"], { cwd });
  expect(parseJsonLines(stdout)).toMatchObject([{ id: "1" }]);
  expect(stderr).toContain("6 in = 1 written + 2 filtered + 3 failed");
});

test("a document that a command loses in silence is told of, with status 1", async () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    process.exitCode = undefined;
  });
  await runJob({ quiet: true, isAccounted: true }, async ({ context }) => {
    context.onRead(2);
    context.onWritten({ id: "a", text: "" });
  });
  expect([process.exitCode, write.mock.calls.join()]).toEqual([1, expect.stringContaining("2 in ≠ 1 written")]);
});

test.each([
  ["convert in/a.jsonl --errors in/a.jsonl", "would replace an input"],
  ["convert in --out in/a.jsonl --errors in/a.jsonl", "another file than --out"],
  ["convert in --from nope --errors in/a.jsonl", "unknown input format"],
])("%s is refused, and leaves that file alone", async (line, message) => {
  const cwd = scratchFolder(INPUT);
  expect(await litmill(line.split(" "), { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
  expect(readFileSync(join(cwd, "in", "a.jsonl"), "utf8")).toBe(INPUT["in/a.jsonl"]);
});
