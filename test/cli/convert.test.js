import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { jsonLines, tarOf } from "../helpers/reading.js";

const CORPUS = {
  "in/a.txt": "Akt binds.",
  "in/a.a1": "T1\tProtein 0 3\tAkt\n",
  "in/a.a2": "T2\tBinding 4 9\tbinds\nE1\tBinding:T2 Theme:T1\n",
  "in/figure.png": "\0",
};

function start(args, cwd) {
  const child = spawn(process.execPath, [BINARY, "convert", ...args], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.on("error", () => {});
  return child;
}

test("standoff goes to JSON Lines and back, with a summary on stderr", async () => {
  const cwd = scratchFolder(CORPUS);
  const there = await litmill(["convert", "in"], { cwd });
  expect(there.stderr).toMatch(
    /^litmill: 1 document, 1 entity, 1 event, 0 failed, 1 other file skipped, [\d.]+ s; 1 in = 1 written \+ 0 filtered \+ 0 failed\n$/,
  );
  const back = await litmill(["convert", "--to", "standoff", "--out", "out", "--quiet"], { cwd, input: there.stdout });
  expect([there.status, back]).toEqual([0, { status: 0, stdout: "", stderr: "" }]);
  for (const name of ["a.txt", "a.a1", "a.a2"])
    expect(readFileSync(join(cwd, "out", name), "utf8")).toBe(CORPUS[`in/${name}`]);
});

test("stdin may be a compressed archive", async () => {
  const { stdout } = await litmill(["convert", "-"], { input: gzipSync(await tarOf(CORPUS)) });
  expect(parseJsonLines(stdout)).toMatchObject([{ id: "a", events: [{ type: "Binding" }] }]);
});

test("a bad document is reported even when quiet, the rest are written, and the status is 1", async () => {
  const input = jsonLines({ id: "a", text: "" }, { id: "b" }, { id: "c", text: "" });
  const { status, stdout, stderr } = await litmill(["convert", "--quiet"], { input });
  expect([status, parseJsonLines(stdout).map(({ id }) => id)]).toEqual([1, ["a", "c"]]);
  expect(stderr).toMatch(/^litmill: stdin:2: document b: "text" is missing[^\n]*\n$/);
});

test.each([
  [["in", "missing.txt"], /^litmill: missing.txt: no such file or directory\n$/],
  [["in", "--from", "xml"], /choose from jats, pubmed/],
  [["in", "--to", "xml"], /choose from jsonl, standoff/],
  [["in", "--to", "standoff"], /needs --out FOLDER/],
  [["in", "--out", "results/"], /add --to standoff/],
  [["in", "--out", "in"], /^litmill: in: cannot write: .*directory\n$/],
  [["in", "--to", "standoff", "--out", "in/a.txt"], /^litmill: in\/a.txt: cannot write/],
  [["in/figure.png", "--out", "out.jsonl"], /binary[^]*no document could be read/],
])("%j cannot run, and writes nothing", async (args, message) => {
  const cwd = scratchFolder(CORPUS);
  const { status, stdout, stderr } = await litmill(["convert", ...args], { cwd });
  expect([status, stdout, readdirSync(cwd)]).toEqual([2, "", ["in"]]);
  expect(stderr).toMatch(message);
});

test("a file can be converted onto itself", async () => {
  const cwd = scratchFolder({ "a.jsonl": jsonLines({ text: "Akt." }) });
  await litmill(["convert", "a.jsonl", "--out", "a.jsonl"], { cwd });
  expect(readFileSync(join(cwd, "a.jsonl"), "utf8")).toBe(jsonLines({ format: 1, id: "a-1", text: "Akt." }));
});

test.runIf(existsSync("/dev/full"))("a full disk ends the run with its cause", async () => {
  const result = await litmill(["convert", "--out", "/dev/full"], { input: "Akt." });
  expect(result).toMatchObject({ status: 2, stderr: "litmill: /dev/full: cannot write: no space left on device\n" });
});

test("a record leaves while stdin is open, and a closed pipe ends the run quietly", async () => {
  const child = start([]);
  const stderr = text(child.stderr);
  child.stdin.write(jsonLines({ id: "a", text: "" }));
  expect(String((await once(child.stdout, "data"))[0])).toContain('"id":"a"');
  await once(child.stdout.destroy(), "close");
  child.stdin.write(jsonLines({ id: "b", text: "" }));
  expect([(await once(child, "exit"))[0], await stderr]).toEqual([0, ""]);
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s ends a run that waits for input, and leaves no file", async (signal, status) => {
  const cwd = scratchFolder();
  const child = start(["--out", "out.jsonl"], cwd);
  // The report of the second record shows that the run is under way.
  child.stdin.write(jsonLines({ text: "" }, {}));
  await once(child.stderr, "data");
  const stderr = text(child.stderr);
  child.kill(signal);
  expect([(await once(child, "exit"))[0], readdirSync(cwd)]).toEqual([status, []]);
  expect(await stderr).toMatch(/^litmill: interrupted after [^\n]*\n$/);
});
