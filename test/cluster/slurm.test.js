import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { identitiesIn, merged, partsIn, pubmedXml, range, remadeIn, statusOf } from "../helpers/parts.js";

const SCRIPT = packagePath("scripts", "loopback-slurm.sh");
const MANUAL = readFileSync(packagePath("docs", "cluster.md"), "utf8");
const PROGRAMS = ["munged", "slurmctld", "slurmd", "sbatch"];
const hasSlurm = PROGRAMS.every(
  (name) => spawnSync("sh", ["-c", `PATH=$PATH:/usr/sbin command -v ${name}`]).status === 0,
);
if (!hasSlurm && process.env.CI) throw new Error("Slurm is missing, and in CI its tests must run");
if (!hasSlurm) console.warn(`Skipped, since they need ${PROGRAMS.join(", ")}: the tests on Slurm`);

const titleOf = (pmid) =>
  `IL-${pmid % 30} induces the expression of CD${pmid} in ${"resting ".repeat(pmid % 7)}B cells.`;
const baseline = (files) =>
  Object.fromEntries(
    range(1, files + 1).map((n) => [`in/n${n}.xml.gz`, gzipSync(pubmedXml(range(n * 100, n * 100 + 30), titleOf))]),
  );

/** Preloaded in the tasks: while the file `stall` exists, they wait with the named parts written but not yet in place. */
const STALL = `
  const [fs, promises] = [require("node:fs"), require("node:fs/promises")];
  const { rename } = promises;
  promises.rename = (from, to) => {
    const part = /00000[23]-n\\d\\.jsonl$/.exec(to)?.[0];
    if (!part || !fs.existsSync("stall")) return rename(from, to);
    fs.writeFileSync("stalled-" + part, process.env.SLURMD_NODENAME);
    const alive = setInterval(() => {}, 1000);
    return new Promise((_resolve, reject) => process.once("SIGTERM", () => reject(new Error(clearInterval(alive)))));
  };
  require("node:module").syncBuiltinESMExports();`;

test("planning needs no GPU, and without sbatch the message says what to do", async () => {
  const cwd = scratchFolder(baseline(1));
  expect(
    await litmill(["run", "extract", "in", "--out", "out", "--slurm", "--device", "cuda"], { cwd, env: { PATH: "" } }),
  ).toMatchObject({
    status: 2,
    stderr: "litmill: sbatch is not on the PATH; submit from a login node, or use --shard\n",
  });
});

describe.runIf(hasSlurm)("on a Slurm cluster of two nodes", () => {
  // .ci/run has started one. Otherwise these tests do, and never use the cluster that the machine may belong to.
  const given = process.env.LITMILL_TEST_SLURM;
  let env;
  let folder;
  beforeAll(() => {
    folder = given ?? mkdtempSync(join(tmpdir(), "litmill-slurm-"));
    env = { SLURM_CONF: join(folder, "slurm.conf") };
    if (!given) execFileSync("bash", [SCRIPT, "start", folder]);
  });
  afterAll(() => {
    if (given) return;
    execFileSync("bash", [SCRIPT, "stop", folder]);
    rmSync(folder, { recursive: true });
  });

  const slurm = (program, ...args) =>
    execFileSync(program, args, { env: { ...process.env, ...env }, encoding: "utf8" });
  const until = (holds) => vi.waitUntil(holds, { timeout: 100_000, interval: 100 });
  const drained = () => until(() => slurm("squeue", "--noheader") === "");
  const logsIn = (out) => readdirSync(join(out, ".litmill", "logs")).sort();

  test("with one task killed and one pre-empted midway, a resubmission completes what a single process gives", async () => {
    const cwd = scratchFolder({ ...baseline(6), "stall.cjs": STALL, stall: "" });
    const out = join(cwd, "out");
    const submit = (tasks) =>
      litmill(["run", "extract", "in", "--out", "out", "--slurm", "--tasks", tasks, "--sbatch=--no-requeue"], {
        cwd,
        env: { ...env, NODE_OPTIONS: `--require ${JSON.stringify(join(cwd, "stall.cjs"))}` },
      });
    const first = await submit("2");
    const id = first.stdout.trim();
    expect(first).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(`job ${id} has 2 tasks for 6 of 6 parts`),
    });

    const stalled = ["000002-n3.jsonl", "000003-n4.jsonl"].map((part) => join(cwd, `stalled-${part}`));
    await until(() => stalled.every((file) => existsSync(file) && readFileSync(file).length > 0));
    expect(stalled.map((file) => readFileSync(file, "utf8")).sort()).toEqual(["node1", "node2"]);
    expect(await statusOf(out, { env })).toMatchObject({ done: 2, missing: 4, job: { id, tasks: 2 } });
    expect(await submit("2")).toMatchObject({ status: 2, stderr: expect.stringContaining("still has 2 tasks") });
    slurm("scancel", "--signal=KILL", "--full", `${id}_0`);
    slurm("scancel", `${id}_1`);
    await drained();
    expect(partsIn(out)).toEqual(["000000-n1.jsonl", "000001-n2.jsonl"]);
    expect(readFileSync(join(out, ".litmill", "logs", `${id}_1.log`), "utf8")).toContain("litmill: interrupted after");

    rmSync(join(cwd, "stall"));
    const before = identitiesIn(out);
    const again = (await submit("6")).stdout.trim();
    const single = await litmill(["extract", "in"], { cwd });
    await drained();
    expect(logsIn(out).filter((name) => !name.startsWith(`${id}_`))).toEqual(
      [2, 3, 4, 5].map((task) => `${again}_${task}.log`),
    );
    expect(remadeIn(out, before)).toHaveLength(4);
    expect(merged(out)).toBe(single.stdout);
    const events = parseJsonLines(single.stdout).flatMap((document) => document.events).length;
    expect(events).toBeGreaterThan(180);
    expect(await statusOf(out, { env })).toMatchObject({ done: 6, totals: { read: 180, written: 180, events } });
    expect(readdirSync(join(out, ".litmill", "work"))).toEqual([]);
    expect(await submit("3")).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("nothing is submitted"),
    });
  });

  test("a user's recipe gets stdin, its options and its cores, and what the user wrote stays text", async () => {
    const odd = `it's "$(touch bad)" \`touch bad\` %j;\n#SBATCH --hold`;
    const cwd = join(scratchFolder({ [`${odd}/keep`]: "" }), odd);
    const recipe = `export default { options: { note: { type: "string" } }, stages: ({ workers }, { note }) => [
      async function* (documents) { for await (const one of documents) yield { ...one, note, workers }; },
    ] };`;
    writeFileSync(join(cwd, `${odd}.mjs`), recipe);
    const args = [
      "run",
      `${odd}.mjs`,
      "--note",
      odd,
      "--out",
      `-${odd}`,
      "--slurm",
      "--tasks",
      "2",
      "--sbatch",
      "-c 1 -t 5",
    ];
    expect((await litmill(args, { cwd, env, input: pubmedXml([1, 2, 3]) })).status).toBe(0);
    await drained();
    const out = join(cwd, `-${odd}`);
    expect(parseJsonLines(merged(out))).toMatchObject(["1", "2", "3"].map((id) => ({ id, note: odd, workers: 1 })));
    expect([logsIn(out).length, existsSync(join(cwd, "bad"))]).toEqual([2, false]);
  });

  test("the manual's command runs, and with --wait tells whether a task failed", async () => {
    const cwd = scratchFolder({ "baseline/a.xml": pubmedXml([1]), "baseline/b.xml": "" });
    const [, line, directives] = /^litmill (run extract .* --slurm) --sbatch='(.*)'$/m.exec(MANUAL);
    // These nodes have one core, and no account of their memory.
    const args = [...line.split(" "), `--sbatch=${directives}`, "--sbatch=--cpus-per-task=1 --mem=0 --wait"];
    expect((await litmill(args, { cwd, env })).status).toBe(1);
    expect(await statusOf("parts", { cwd, env })).toMatchObject({ done: 1, failed: 1, missing: 0 });
  });

  test("what Slurm refuses is told in its words", async () => {
    const args = ["run", "extract", "in", "--out", "out", "--slurm", "--sbatch=--partition=absent"];
    expect(await litmill(args, { cwd: scratchFolder(baseline(1)), env })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^litmill: Slurm took no job: .*invalid partition/),
    });
  });
});
