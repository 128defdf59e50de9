import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { inventedMany } from "../helpers/services/catalogue.js";
import { FAULTS, startServices } from "../helpers/services/server.js";

const idsIn = (text) => parseJsonLines(text).map(({ id }) => id);

async function setUp(count, ...flags) {
  const services = await startServices({ articles: inventedMany(count) });
  const cwd = scratchFolder();
  const args = ["fetch", "kinase", "--source", "pubmed", "--sort", "relevance", "--state", "state", ...flags];
  /** Each run has a rate limit of its own, so the last one's requests are not held against it. */
  function run(step) {
    services.requests.length = 0;
    const nodeArgs = ["--require", packagePath("test", "helpers", "die-at-write.cjs")];
    return litmill(args, { cwd, nodeArgs, env: { ...services.env, DIE_AT: step } });
  }
  const start = () => spawn(process.execPath, [BINARY, ...args], { cwd, env: { ...process.env, ...services.env } });
  return { services, cwd, args, run, start, all: services.articles.map(({ pmid }) => pmid) };
}

test("kill -9 at 20 seeded points, inside writes and commits too, loses and doubles nothing", async () => {
  const { cwd, run, all } = await setUp(9900, "--out", "out.jsonl");
  const steps = fc.sample(fc.noBias(fc.integer({ min: 1, max: 26 })), { seed: 4, numRuns: 20 });
  const texts = [];
  for (const step of steps) {
    expect((await run(step)).status).toBeNull();
    if (readdirSync(cwd).includes("out.jsonl")) texts.push(readFileSync(join(cwd, "out.jsonl"), "utf8"));
  }
  // The killed runs did make progress.
  expect(new Set(texts.map(({ length }) => length)).size).toBeGreaterThan(3);
  expect((await run()).status).toBe(0);
  expect(idsIn(readFileSync(join(cwd, "out.jsonl"), "utf8"))).toEqual(all);
  expect(readdirSync(join(cwd, "state")).sort()).toEqual(["delivered.txt", "lock", "state.json"]);
});

test("half a gzip member is taken back", async () => {
  const { cwd, run, all } = await setUp(5, "--out", "out.jsonl.gz");
  let wasTorn = false;
  for (let step = 9; !wasTorn && step < 20; step++) {
    await run(step);
    try {
      gunzipSync(readFileSync(join(cwd, "out.jsonl.gz")));
    } catch {
      wasTorn = true;
    }
  }
  expect([wasTorn, (await run()).status]).toEqual([true, 0]);
  expect(idsIn(gunzipSync(readFileSync(join(cwd, "out.jsonl.gz"))).toString())).toEqual(all);
});

test("a write that fails halfway, as on a full disk, leaves whole lines, and the next run adds the rest", async () => {
  const { services, cwd, args, run, all } = await setUp(200, "--out", "out.jsonl");
  const limited = ["-c", 'ulimit -f 20 && exec "$@"', "sh", process.execPath, BINARY, ...args];
  await expect(promisify(execFile)("/bin/sh", limited, { cwd, env: services.env })).rejects.toMatchObject({
    code: 2,
    stderr: "litmill: out.jsonl: cannot write: file too large\n",
  });
  expect(readFileSync(join(cwd, "out.jsonl"), "utf8")).toMatch(/^$|\n$/);
  expect((await run()).status).toBe(0);
  expect(idsIn(readFileSync(join(cwd, "out.jsonl"), "utf8"))).toEqual(all);
});

test("a killed run into standoff is completed, and leaves no stray file", async () => {
  const { cwd, run, all } = await setUp(5, "--to", "standoff", "--out", "out");
  await run(16);
  expect(readdirSync(join(cwd, "out")).some((name) => name.endsWith(".partial"))).toBe(true);
  expect((await run()).status).toBe(0);
  expect(readdirSync(join(cwd, "out")).sort()).toEqual(all.flatMap((id) => [`${id}.a1`, `${id}.a2`, `${id}.txt`]));
  expect((await run()).stderr).toMatch(/^litmill: 0 documents/);
});

test("a live run locks the state, and neither a kill nor SIGTERM leaves it locked", async () => {
  const { services, run, start } = await setUp(1, "--out", "out.jsonl");
  for (const [signal, exit] of [
    ["SIGKILL", [null, "SIGKILL"]],
    ["SIGTERM", [143, null]],
  ]) {
    services.fail(/esearch/, FAULTS.silent);
    services.requests.length = 0;
    const child = start();
    await vi.waitUntil(() => services.requests.length > 0, { timeout: 60_000 });
    expect(await run()).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`another run is using this state (process ${child.pid} `),
    });
    child.kill(signal);
    expect(await once(child, "exit")).toEqual(exit);
  }
  expect((await run()).stderr).toMatch(/^litmill: 1 document,/);
});

test("into a pipe, a reader that dies midway gets everything again, and one that lives gets it once", async () => {
  const { run, start, all } = await setUp(2500);
  const child = start();
  let lines = 0;
  for await (const chunk of child.stdout) if ((lines += chunk.toString().split("\n").length - 1) > 1200) break;
  await once(child, "close");
  expect(idsIn((await run()).stdout)).toEqual(all);
  expect(await run()).toMatchObject({ status: 0, stdout: "" });
});
