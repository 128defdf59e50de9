import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { annotated } from "../evaluation/annotated.js";
import { litmill, scratchFolder } from "../helpers/cli.js";

const TEXT = "Akt binds Bad.";
const A1 = "T1\tProtein 0 3\tAkt\nT2\tProtein 10 13\tBad\n";
const A2 = "T3\tBinding 4 9\tbinds\nE1\tBinding:T3 Theme:T1 Theme2:T2\n";
const LINES = "T1 Protein Bad; T2 Protein Akt; E1 Binding [binds] Theme:T1 Theme2:T2";
const record = (id, lines = LINES, text = TEXT) => `${JSON.stringify(annotated(text, lines, id))}\n`;

async function evaluate(args, { files, input } = {}) {
  const gold = ["a", "b"].flatMap((id) => [
    [`gold/${id}.txt`, TEXT],
    [`gold/${id}.a1`, A1],
    [`gold/${id}.a2`, A2],
  ]);
  const cwd = scratchFolder({ ...Object.fromEntries(gold), ...files });
  return { cwd, ...(await litmill(["evaluate", ...args.split(" ")], { cwd, input })) };
}

test("prints a table, and says on stderr what was not scored", async () => {
  const files = { "run/a.a2": `${A2}T4\tAcetylation 4 9\tbinds\nE2\tAcetylation:T4 Theme:T1\n`, "run/c.a2": A2 };
  const { status, stdout, stderr } = await evaluate("gold run --task ge11", { files });
  expect(stdout.split("\n")).toEqual([
    "ge11 (primary), 2 documents",
    "class    gold  found  answers  correct  precision  recall      F",
    "Binding     2      1        1        1     100.00   50.00  66.67",
    "TOTAL       2      1        1        1     100.00   50.00  66.67",
    "",
  ]);
  expect(stderr.split("\n")).toEqual([
    "litmill: no usable prediction for 1 of 2 gold documents, counted as misses: b",
    "litmill: no gold for 1 of the predicted documents, not scored: c",
    "litmill: left out of the predictions, as no part of ge11: 1 × Acetylation event",
    "",
  ]);
  expect(status).toBe(0);
});

test("reads JSONL from stdin and prints JSON", async () => {
  const { status, stdout, stderr } = await evaluate("gold --task ge11 --json", { input: record("a") + record("b") });
  expect(JSON.parse(stdout)).toMatchObject({
    total: { precision: 100, recall: 100, f: 100 },
    classes: { Binding: { gold: 2, f: 100 } },
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test("scores the rest and exits 1 when some predictions are bad", async () => {
  const input = `${record("a", LINES, `${TEXT} More.`)}{"id":\n${record("b")}`;
  const { status, stdout, stderr } = await evaluate("gold - --task ge11 --json", { input });
  expect(JSON.parse(stdout).total.recall).toBe(50);
  expect(stderr).toContain("litmill: stdin:2: ");
  expect(stderr).toContain('document a: in the predictions, the text has " More." at offset 14');
  expect(status).toBe(1);
});

test("points out types that cannot match", async () => {
  const input = record("a", "T1 Gene Akt") + record("b", "");
  const { stderr } = await evaluate("gold --task entities --types Protein,Gene,Cel", { input });
  expect(stderr).toContain("no type in common: gold has Protein, the predictions Gene; --ignore-types");
  expect(stderr).toContain("neither side has the type Cel\n");
});

test("runs every analysis at once", async () => {
  const args = "gold run --task ge11 --mistakes --bootstrap --against gold --distance-svg distance.svg";
  const { cwd, status, stdout } = await evaluate(args, { files: { "run/a.a2": A2, "run/b.a2": "" } });
  expect(stdout).toContain('miss in b at 0: Binding "binds" (Theme: "Akt", Theme: "Bad")\n  Akt binds Bad.\n');
  expect(stdout).toContain("95% intervals: precision 0.00 to 100.00");
  expect(stdout).toContain("Against gold (F 100.00): -33.33, 95% interval -100.00 to 0.00, p = 1.0");
  expect(stdout).toMatch(/^0-4 +2 +1 +1 +1 /m);
  expect(readFileSync(join(cwd, "distance.svg"), "utf8")).toMatch(/^<svg .*>run<\/text>.*>gold<\/text>/s);
  expect(status).toBe(0);
});

test.each([
  [
    "gold --task ge11",
    "stdin: no usable prediction has the id of a gold document: gold has a, b and the predictions z",
  ],
  ["gold absent --task ge11", "absent: no such file"],
  ["absent gold --task ge11", "absent: no such file"],
  ["- - --task ge11", "only one of the inputs can be stdin"],
  ["gold gold", "required option '--task"],
  ["gold gold --task ge11 --distance-svg absent/chart.svg", "absent/chart.svg: cannot write"],
])("evaluate %s exits 2", async (args, message) => {
  const { status, stdout, stderr } = await evaluate(args, { input: record("z") });
  expect(stderr).toContain(message);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
});
