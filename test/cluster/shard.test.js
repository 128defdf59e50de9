import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { identitiesIn, merged, partsIn, pubmedXml, range, remadeIn, runShards, statusOf } from "../helpers/parts.js";
import { jsonLines, readAll } from "../helpers/reading.js";

const baseline = (count) =>
  Object.fromEntries(
    range(1, count + 1).map((n) => [`in/n${n}.xml.gz`, gzipSync(pubmedXml(range(n * 10, n * 10 + 5)))]),
  );
const records = (count) => jsonLines(...range(0, count).map((number) => ({ text: `STAT${number} binds JAK2.` })));

test("a rerun with another N makes only the parts that are missing, new or changed", async () => {
  const cwd = scratchFolder(baseline(6));
  const [out, args] = [join(cwd, "out"), ["convert", "in", "--out", "out"]];
  await litmill([...args, "--shard", "1/2"], { cwd });
  expect(partsIn(out)).toEqual(["000001-n2.jsonl", "000003-n4.jsonl", "000005-n6.jsonl"]);
  expect(await litmill(["status", "out"], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(
      /^out: 6 parts: 3 done, 0 failed, 3 missing\nmissing {2}000000-n1.jsonl\n[^]*\n15 in = 15 written/,
    ),
  });

  let before = identitiesIn(out);
  await runShards(3, args, { cwd });
  expect(remadeIn(out, before)).toEqual(["000000-n1.jsonl", "000002-n3.jsonl", "000004-n5.jsonl"]);
  expect((await litmill(["status", "out"], { cwd })).status).toBe(0);

  before = identitiesIn(out);
  writeFileSync(join(cwd, "in", "n2.xml.gz"), gzipSync(pubmedXml([7])));
  writeFileSync(join(cwd, "in", "n7.xml"), pubmedXml([8]));
  rmSync(join(out, "000002-n3.jsonl"));
  truncateSync(join(out, "000003-n4.jsonl"), 10);
  expect(await statusOf(out)).toMatchObject({ done: 3, missing: 3, unplannedFiles: 1 });
  await litmill([...args, "--shard", "1/1"], { cwd });
  expect(remadeIn(out, before)).toEqual(["000001-n2.jsonl", "000002-n3.jsonl", "000003-n4.jsonl", "000006-n7.jsonl"]);
  expect(merged(out)).toBe((await litmill(["convert", "in"], { cwd })).stdout);
});

test("one file is sliced among tasks that start together, and another N finds the slices done", async () => {
  const cwd = scratchFolder({ "big.jsonl": records(50) });
  const [out, args] = [join(cwd, "out"), ["segment", "big.jsonl", "--out", "out", "--gzip"]];
  await runShards(3, args, { cwd });
  expect(partsIn(out)).toEqual([1, 2, 3].map((slice) => `000000-big.${slice}of3.jsonl.gz`));
  const single = await litmill(["segment", "big.jsonl"], { cwd });
  expect((await readAll(out)).documents).toEqual(parseJsonLines(single.stdout));
  const before = identitiesIn(out);
  await runShards(2, args, { cwd });
  expect(remadeIn(out, before)).toEqual([]);
  const other = await litmill(["convert", ...args.slice(1), "--shard", "0/1"], { cwd });
  expect(other.stderr).toContain("3 to make (3 as its configuration has changed)");
});

test("parts are made again when a model's content changes, but not for other workers", async () => {
  const cwd = scratchFolder({ "in.jsonl": records(6) });
  for (const name of ["proteins", "vectors.safetensors"]) {
    cpSync(packagePath("models", name), join(cwd, "models", name), { recursive: true });
  }
  const args = ["extract", "in.jsonl", "--model", "models/proteins"];
  const shard = async (...flags) =>
    (await litmill([...args, "--out", "out", "--shard", "0/1", ...flags], { cwd })).stderr;
  expect(await shard("-j", "1", "--stats", "stats.json")).toContain("1 to make");
  expect(JSON.parse(readFileSync(join(cwd, "stats.json"), "utf8"))).toMatchObject({
    read: 6,
    written: 6,
    unfinished: 0,
  });
  expect(merged(join(cwd, "out"))).toContain('"text":"JAK2"');
  expect(await shard("-j", "2")).toContain("0 to make");

  const file = join(cwd, "models", "proteins", "model.json");
  const model = JSON.parse(readFileSync(file, "utf8"));
  const thresholds = JSON.parse(
    JSON.stringify(model.thresholds, (_key, value) => (typeof value === "number" ? 1 : value)),
  );
  writeFileSync(file, JSON.stringify({ ...model, thresholds }));
  expect(await shard()).toContain("1 to make");
  expect(merged(join(cwd, "out"))).not.toContain('"text":"JAK2"');
});

test("parts are made again when a lexicon's content changes, or a recipe's", async () => {
  const recipe = `import { normalize } from "litmill"; export default { stages: (context) => [normalize(context)] };`;
  const cwd = scratchFolder({ "in.jsonl": records(1), "mine.mjs": recipe });
  const env = { LITMILL_LEXICONS: join(cwd, "lexicons") };
  const install = (name) => cpSync(packagePath("lexicons", `${name}.lexicon`), join(cwd, "lexicons", "mine.lexicon"));
  const shard = async () =>
    (await litmill(["run", "mine.mjs", "in.jsonl", "-o", "out", "--shard", "0/1"], { cwd, env })).stderr;
  install("chebi");
  await shard();
  install("chebi");
  expect(await shard()).toContain("0 to make");
  install("starter-genes");
  expect(await shard()).toContain("1 to make");
  appendFileSync(join(cwd, "mine.mjs"), "\n");
  expect(await shard()).toContain("1 to make");
});

test("the extract recipe leaves parsing and serialising to the workers, for each part", async () => {
  const spy = `import { WorkerStage } from "${pathToFileURL(packagePath("dist", "src", "workers", "stage.js"))}";
    const { passBytes } = WorkerStage.prototype;
    WorkerStage.prototype.passBytes = function (handlers) {
      console.log("bytes");
      passBytes.call(this, handlers);
    };`;
  const cwd = scratchFolder({ ...baseline(2), "spy.mjs": spy });
  const args = ["run", "extract", "in", "--out", "out", "--gzip", "--shard", "0/1"];
  expect(await litmill(args, { cwd, nodeArgs: ["--import", "./spy.mjs"] })).toMatchObject({
    status: 0,
    stdout: "bytes\nbytes\n",
  });
});

test("stdin is dealt out to stdout by record, and kept as a file for a folder of parts", async () => {
  const [cwd, input] = [scratchFolder(), `${records(7)}{}\n`];
  const [even, odd] = await runShards(2, ["convert"], { input });
  const idsOf = ({ stdout }) => parseJsonLines(stdout).map(({ id }) => id);
  expect([even.status, idsOf(even)]).toEqual([0, ["stdin-1", "stdin-3", "stdin-5", "stdin-7"]]);
  expect([odd.status, idsOf(odd)]).toEqual([1, ["stdin-2", "stdin-4", "stdin-6"]]);

  await runShards(2, ["convert", "--out", "out"], { cwd, input });
  expect(merged(join(cwd, "out"))).toBe((await litmill(["convert"], { input })).stdout);
  expect((await litmill(["convert", "--out", "out", "--shard", "0/1"], { cwd, input })).stderr).toContain("0 to make");
});

test("status merges the counts and failures, and only a file that could not be opened is tried again", async () => {
  const whole = gzipSync(pubmedXml(range(100, 400)));
  const cwd = scratchFolder({ ...baseline(1), "in/n2.xml.gz": whole.subarray(0, -8), "in/n3.jsonl": '{"id":"x"}\n' });
  symlinkSync("../elsewhere.xml", join(cwd, "in", "n4.xml"));
  const [out, args] = [join(cwd, "in", "out"), ["select", "in", "--query", "11 OR 12 OR 123", "--out", "in/out"]];
  expect((await runShards(2, args, { cwd })).map(({ status }) => status)).toEqual([1, 1]);

  const { status, stdout } = await litmill(["status", out, "--errors", "errors.jsonl"], { cwd });
  expect([status, stdout]).toEqual([1, expect.stringContaining("4 parts: 1 done, 3 failed, 0 missing")]);
  expect(stdout).toMatch(/^failed {3}000001-n2.jsonl {2}1 failure, from in\/n2.xml.gz: the gzip data is cut short/m);
  expect(stdout).toMatch(/\n308 in = 3 written \+ 302 filtered \+ 3 failed\n$/);
  expect(parseJsonLines(readFileSync(join(cwd, "errors.jsonl"), "utf8"))).toMatchObject([
    { file: "in/n2.xml.gz", code: "BAD_INPUT" },
    { file: "in/n3.jsonl", line: 1, document: "x", code: "BAD_DOCUMENT" },
    { file: "in/n4.xml", cause: "no such file or directory" },
  ]);
  const before = identitiesIn(out);
  await litmill([...args, "--shard", "0/1"], { cwd });
  expect(remadeIn(out, before)).toEqual(["000003-n4.jsonl"]);
});

test("the parts of other inputs stay, and status works when the input is gone", async () => {
  const cwd = scratchFolder(baseline(2));
  const shard = (input) => litmill(["convert", input, "--out", "out", "--shard", "0/1"], { cwd });
  await shard("in/n1.xml.gz");
  expect((await shard("in/n2.xml.gz")).stderr).toContain("out also has 1 part of other inputs");
  expect(await statusOf("out", { cwd })).toMatchObject({ done: 1, otherParts: 1 });
  rmSync(join(cwd, "in"), { recursive: true });
  expect(await statusOf("out", { cwd })).toMatchObject({
    done: 2,
    inputFault: expect.stringContaining("no such file"),
  });
});

test("SIGTERM, even twice, keeps the finished parts and nothing of the one under way", async () => {
  const recipe = `export default { stages: ({ signal }) => [async function* (documents) {
    for await (const document of documents) {
      if (document.id === "22") {
        signal.addEventListener("abort", () => process.kill(process.pid, "SIGTERM"));
        console.log("waiting");
        await (await import("node:timers/promises")).setTimeout(100_000, null, { signal });
      }
      yield document;
    }
  }] };`;
  const cwd = scratchFolder({ ...baseline(3), "slow.mjs": recipe });
  const child = spawn(process.execPath, [BINARY, "run", "slow.mjs", "in", "-o", "out", "--shard", "0/1"], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([143, null]);
  expect([partsIn(join(cwd, "out")), readdirSync(join(cwd, "out", ".litmill", "work"))]).toEqual([
    ["000000-n1.jsonl"],
    [],
  ]);
  expect(await statusOf("out", { cwd })).toMatchObject({ done: 1, missing: 2 });
});

test("of two tasks on one part, the later makes it, and the earlier says why it stops", async () => {
  const recipe = `import { execFileSync } from "node:child_process";
    export default { stages: () => [async function* (documents) {
      for await (const document of documents) {
        const env = { IS_LATER: "yes" };
        if (document.id === "12" && !process.env.IS_LATER) execFileSync(process.execPath, process.argv.slice(1), { env });
        yield document;
      }
    }] };`;
  const cwd = scratchFolder({ ...baseline(1), "twice.mjs": recipe });
  const { status, stderr } = await litmill(["run", "twice.mjs", "in", "-o", "out", "--shard", "0/1"], { cwd });
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining("000000-n1.jsonl: another task has taken this part over"),
  ]);
  expect(parseJsonLines(merged(join(cwd, "out"))).map(({ id }) => Number(id))).toEqual(range(10, 15));
  expect(await statusOf("out", { cwd })).toMatchObject({ done: 1, missing: 0 });
});

test("a folder refuses parts of another format, and marks of a later release", async () => {
  const cwd = scratchFolder(baseline(1));
  const shard = (...flags) => litmill(["convert", "in", "--out", "out", "--shard", "0/1", ...flags], { cwd });
  await shard();
  expect(await shard("--to", "tsv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("made with --to jsonl"),
  });
  writeFileSync(join(cwd, "out", ".litmill", "done", "000000-n1.json"), '{"format":2}');
  expect(await shard()).toMatchObject({ status: 2, stderr: expect.stringContaining("update litmill") });
});

test.each([
  ["convert in --shard 3/2", "--shard is written I/N"],
  ["convert in --shard 0/2 --out all.jsonl", "--out is a folder"],
  ["convert in --shard 0/2 --out in", "another folder than the input"],
  ["convert in absent --shard 0/2 --out out", "absent: no such file"],
  ["convert in --gzip", "--gzip is for a folder of parts"],
  ["select in --sample 3 --shard 0/2", "cannot be sharded"],
  ["select in --sort date --shard 0/2 --out out", "cannot be sharded"],
  ["extract in --model nope --shard 0/2 --out out", "neither a shipped model"],
  ["run nightly mTOR --slurm --out out", "only a recipe that is a list of stages"],
  ["run extract in --slurm", "--slurm needs --out FOLDER"],
  ["run extract in --slurm --out out --sbatch=--array=1-3", "litmill makes the array"],
  ["run extract in --slurm --out out --sbatch=--mem=1G\nid", "on one line"],
  ["run extract in --tasks 3", "need --slurm"],
  ["status in", "no run with --shard"],
])("%j is refused, and writes nothing", async (line, message) => {
  const cwd = scratchFolder(baseline(2));
  // Without a PATH, no slip here can reach a real sbatch.
  const { status, stdout, stderr } = await litmill(line.split(" "), { cwd, env: { PATH: "" } });
  expect([status, stdout, stderr, readdirSync(cwd)]).toEqual([2, "", expect.stringContaining(message), ["in"]]);
  expect(stderr).toMatch(/^litmill: [^\n]*\n$/);
});
