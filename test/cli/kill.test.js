import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { litmill, scratchFolder } from "../helpers/cli.js";
import { partsIn } from "../helpers/parts.js";
import { jsonLines } from "../helpers/reading.js";
import { binding, rowsIn } from "../helpers/store.js";

const DYING = ["--require", packagePath("test", "helpers", "die-at-write.cjs")];
const papers = (from, count) =>
  jsonLines(...Array.from({ length: count }, (_, at) => binding(from + at, "JAK2", `STAT${at % 3}`)));

/** All that an output holds. A store's totals would show a document that was counted twice. */
const CONTENTS = {
  jsonl: (path) => readFileSync(path, "utf8"),
  standoff: (path) => readdirSync(path).map((name) => [name, readFileSync(join(path, name), "utf8")]),
  sqlite: (path) => [
    rowsIn(path, "PRAGMA integrity_check"),
    rowsIn(path, "SELECT id, json FROM documents JOIN records ON document = key ORDER BY id"),
    rowsIn(
      path,
      "SELECT id, papers, affirmed, (SELECT count(*) FROM evidence WHERE statement = key) FROM statements ORDER BY id",
    ),
  ],
};

/** Each point is a run of its own, killed at that step, and then a rerun. `look` gives what the output holds. */
async function killAndRerun(args, points, look, checkKilled) {
  const cwd = scratchFolder({ "in/a.jsonl": papers(100, 12), "in/b.jsonl": papers(200, 12) });
  const run = (out, step) =>
    litmill(["convert", "in", ...args, "--out", join(out, "out")], { cwd, nodeArgs: DYING, env: { DIE_AT: step } });
  const steps = Number(/(\d+) steps/.exec((await run("whole", "never")).stderr)[1]);
  const whole = look(join(cwd, "whole", "out"));
  expect(JSON.stringify(whole)).toMatch(/100[^]*211/);

  const step = fc.noBias(fc.integer({ min: 1, max: steps }));
  const [chosen] = fc.sample(fc.uniqueArray(step, { minLength: points, maxLength: points }), { seed: 50, numRuns: 1 });
  async function tryPoint(step) {
    const out = join(cwd, `at-${step}`, "out");
    expect((await run(`at-${step}`, step)).status, `step ${step}`).toBeNull();
    if (existsSync(out)) checkKilled(out, whole);
    expect((await run(`at-${step}`)).status, `step ${step}`).toBe(0);
    expect([readdirSync(join(out, "..")), look(out)], `step ${step}`).toEqual([["out"], whole]);
  }
  await Readable.from(chosen).forEach(tryPoint, { concurrency: 2 });
}

test.each(["jsonl", "standoff", "sqlite"])(
  "kill -9 at 20 seeded points of a run --to %s loses and doubles nothing",
  (to) =>
    killAndRerun(["--to", to], 20, CONTENTS[to], (out, whole) => {
      if (to === "jsonl") expect(CONTENTS.jsonl(out)).toBe(whole);
      if (to === "standoff")
        expect(whole).toEqual(expect.arrayContaining(CONTENTS.standoff(out).filter(([name]) => name[0] !== ".")));
    }),
);

test.each(["jsonl", "standoff", "sqlite"])("nor at 30 of a shard --to %s, where each part in sight is whole", (to) => {
  // Reading a store leaves these files beside it.
  const look = (out) =>
    partsIn(out)
      .filter((name) => !/-(wal|shm)$/.test(name))
      .map((name) => [name, CONTENTS[to](join(out, name))]);
  return killAndRerun(["--to", to, "--shard", "0/1"], 30, look, (out, whole) =>
    expect(whole).toEqual(expect.arrayContaining(look(out))),
  );
});
