// Each way in which a run can end early, into each kind of sink.
import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { partsIn, statusOf } from "../helpers/parts.js";
import { jsonLines, readAll, tarOf } from "../helpers/reading.js";
import { rowsIn } from "../helpers/store.js";

const STACK = /^\s+at /m;
/** Text that gzip cannot shrink much. */
const noise = (seed, bytes) => createHash("shake256", { outputLength: bytes }).update(`${seed}`).digest("hex");
const paper = (number) => ({ id: `d${number}`, text: noise(number, 100) });
const papers = (count) => Array.from({ length: count }, (_, number) => paper(number));

/** These appear only when whole. */
const FILES = [
  ["jsonl", "out.jsonl"],
  ["jsonl", "out.jsonl.gz"],
  ["bioc-xml", "out.xml"],
  ["brat", "out.tar.gz"],
];
/** These grow by whole documents. */
const COLLECTIONS = [
  ["standoff", "out"],
  ["brat", "out"],
  ["sqlite", "out.db"],
];

/** The ids in an output. A folder must hold all files of each document, and no others. */
async function idsIn(path, to) {
  if (to === "sqlite") {
    expect(rowsIn(path, "PRAGMA integrity_check")).toEqual([["ok"]]);
    return rowsIn(path, "SELECT id FROM documents JOIN records ON document = key ORDER BY key").flat();
  }
  const { ids, errors } = await readAll(path);
  expect(errors).toEqual([]);
  if (path.endsWith("out")) {
    const extensions = to === "brat" ? ["ann", "txt"] : ["a1", "a2", "txt"];
    const names = readdirSync(path).filter((name) => !name.endsWith(".conf"));
    expect(names.sort()).toEqual(ids.flatMap((id) => extensions.map((extension) => `${id}.${extension}`)).sort());
  }
  return ids;
}

function start(args, options) {
  const child = spawn(process.execPath, [BINARY, ...args], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin?.on("error", () => {});
  return child;
}

describe("a disk that fills", () => {
  /** The limit on a file's size lets the small documents through, and not the large one after them. */
  async function fill(cwd, command, ...flags) {
    const limited = ["-c", 'ulimit -f 2000 && exec "$@"', "sh", process.execPath, BINARY, command, ...flags];
    const running = promisify(execFile)("/bin/sh", limited, { cwd });
    const large = { ...paper(3), [command === "convert" ? "text" : "note"]: noise(3, 2 ** 21) };
    running.child.stdin.on("error", () => {}).end(jsonLines(...papers(3), large, paper(4)));
    const { code, stderr } = await running.catch((error) => error);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^litmill: out\S*: cannot write: [^\n]+\n$/)]);
  }

  test.each([...FILES.map((sink) => ["convert", ...sink]), ["extract", ...FILES[0]]])(
    "under %s --to %s leaves the earlier %s as it was",
    async (command, to, out) => {
      const cwd = scratchFolder({ [out]: "earlier" });
      await fill(cwd, command, "--to", to, "--out", out);
      expect([readdirSync(cwd), readFileSync(join(cwd, out), "utf8")]).toEqual([[out], "earlier"]);
    },
  );

  test.each(COLLECTIONS)("under --to %s leaves whole documents", async (to, out) => {
    const cwd = scratchFolder();
    await fill(cwd, "convert", "--to", to, "--out", out);
    expect(await idsIn(join(cwd, out), to)).toEqual(["d0", "d1", "d2"]);
  });

  test("under a shard leaves its part missing", async () => {
    const cwd = scratchFolder({ "in.jsonl": jsonLines(paper(0), { ...paper(1), note: noise(1, 2 ** 21) }) });
    await fill(cwd, "convert", "in.jsonl", "--shard", "0/1", "--out", "out", "--quiet");
    expect([partsIn(join(cwd, "out")), readdirSync(join(cwd, "out", ".litmill", "work"))]).toEqual([[], []]);
    expect(await statusOf("out", { cwd })).toMatchObject({ done: 0, missing: 1 });
  });

  test.runIf(existsSync("/dev/full"))("under stdout or --errors ends the run, but not under the log", async () => {
    const cwd = scratchFolder({ "in.jsonl": jsonLines({ id: "bad" }, ...papers(3)) });
    const full = openSync("/dev/full", "w");
    const results = start(["convert", "in.jsonl"], { cwd, stdio: ["ignore", full, "pipe"] });
    const [stderr, exit] = await Promise.all([text(results.stderr), once(results, "exit")]);
    expect([exit[0], stderr]).toEqual([2, expect.stringMatching(/stdout: cannot write: no space left on device\n$/)]);
    expect(await litmill(["convert", "in.jsonl", "--errors", "/dev/full"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/\/dev\/full: cannot write: no space left on device\n$/),
    });
    const log = start(["convert", "in.jsonl", "--out", "out.jsonl"], { cwd, stdio: ["ignore", "ignore", full] });
    expect((await once(log, "exit"))[0]).toBe(1);
    expect(await idsIn(join(cwd, "out.jsonl"))).toEqual(["d0", "d1", "d2"]);
  });
});

describe("an input that is cut short", () => {
  const cut = (bytes) => bytes.subarray(0, Math.floor(bytes.length * 0.6));
  const archive = () => tarOf(Object.fromEntries(papers(200).map((one) => [`${one.id}.jsonl`, jsonLines(one)])));

  test.each([
    ["in.jsonl.gz", "convert", "jsonl", "out.jsonl"],
    ["in.jsonl.gz", "extract", "jsonl", "out.jsonl.gz"],
    ["in.tar", "convert", "standoff", "out"],
    ["in.tar.gz", "convert", "sqlite", "out.db"],
    ["in.tar.gz", "extract", "bioc-xml", "out.xml"],
  ])("%s costs %s --to %s only what lies past the cut", async (name, command, to, out) => {
    const plain = name.includes(".tar") ? await archive() : Buffer.from(jsonLines(...papers(200)));
    const cwd = scratchFolder({
      [name]: cut(name.endsWith(".gz") ? gzipSync(plain) : plain),
      "next.jsonl": jsonLines(paper("next")),
    });
    const args = [command, name, "next.jsonl", "--to", to, "--out", out, "--errors", "errors.jsonl"];
    const { status, stderr } = await litmill(args, { cwd });
    const ids = await idsIn(join(cwd, out), to);
    const kept = ids.length - 1;
    expect(kept).toBeGreaterThan(100);
    expect(ids.sort()).toEqual([...papers(kept), paper("next")].map(({ id }) => id).sort());
    expect(parseJsonLines(readFileSync(join(cwd, "errors.jsonl"), "utf8"))).toMatchObject([
      { file: expect.stringContaining(name), code: "BAD_INPUT", cause: expect.stringContaining("cut short") },
    ]);
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining(`${kept + 2} in = ${kept + 1} written + 0 filtered + 1`),
    ]);
    expect(stderr).not.toMatch(STACK);
  });
});

test.each([
  ["convert", "bioc-xml"],
  ["convert", "pretty"],
  ["extract", "jsonl"],
])("a closed pipe ends %s --to %s quietly, though its input goes on", async (command, to) => {
  const child = start([command, "--to", to]);
  const [stderr, exit] = [text(child.stderr), once(child, "exit")];
  const feeding = setInterval(() => child.stdin.write(jsonLines(paper(1))), 20);
  onTestFinished(() => clearInterval(feeding));
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect([await exit, await stderr]).toEqual([[0, null], ""]);
});

describe("Ctrl-C", () => {
  async function interrupt(command, to, out) {
    const cwd = scratchFolder();
    const child = start([...command.split(" "), "--to", to, "--out", out, "--errors", "errors.jsonl"], { cwd });
    // The report of the bad record shows that the run is under way.
    child.stdin.write(jsonLines(...papers(50), { id: "bad" }, ...papers(2000).slice(50)));
    await once(child.stderr, "data");
    const stderr = text(child.stderr);
    child.kill("SIGINT");
    expect([await once(child, "exit"), await stderr]).toEqual([
      [130, null],
      expect.stringMatching(/^litmill: interrupted after [^\n]*\n$/),
    ]);
    expect(parseJsonLines(readFileSync(join(cwd, "errors.jsonl"), "utf8"))).toMatchObject([{ document: "bad" }]);
    return cwd;
  }

  test.each([...FILES.slice(1).map((sink) => ["convert", ...sink]), ["run extract", ...FILES[0]]])(
    "leaves no file of %s --to %s as %s",
    async (command, to, out) => expect(readdirSync(await interrupt(command, to, out))).toEqual(["errors.jsonl"]),
  );

  test.each(COLLECTIONS)("leaves whole documents under --to %s", async (to, out) => {
    const ids = await idsIn(join(await interrupt("convert", to, out), out), to);
    expect(ids.length).toBeGreaterThan(0);
    expect(ids.sort()).toEqual(
      papers(ids.length)
        .map(({ id }) => id)
        .sort(),
    );
  });
});
