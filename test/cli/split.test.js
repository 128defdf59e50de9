import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { litmill, scratchFolder } from "../helpers/cli.js";
import { jsonLines, readAll } from "../helpers/reading.js";

const papers = Array.from({ length: 50 }, (_, number) => ({ id: `p${number}`, text: "Text." }));

async function split(records, ...options) {
  const out = join(scratchFolder(), "parts");
  const { status, stderr } = await litmill(["split", "--out", out, ...options], { input: jsonLines(...records) });
  if (status !== 0) return stderr;
  const parts = readdirSync(out).map(async (name) => [name, (await readAll(join(out, name))).ids.sort()]);
  return Object.fromEntries(await Promise.all(parts));
}

test("splits 64:16:20, by the seed and not by the order of the input", async () => {
  const parts = await split(papers);
  expect(["train", "devtest", "test"].map((name) => parts[`${name}.jsonl`].length)).toEqual([32, 8, 10]);
  expect(new Set(Object.values(parts).flat()).size).toBe(50);
  expect(await split(papers.toReversed())).toEqual(parts);
  expect(await split(papers, "--seed", "2")).not.toEqual(parts);
});

test("the sections of a paper stay in one fold", async () => {
  const sections = [1, 2, 3, 4].flatMap((paper) =>
    ["00-TIAB", "01-Results"].map((part) => ({ id: `PMC-${paper}-${part}`, text: "Text." })),
  );
  const folds = await split(sections, "--folds", "4", "--to", "txm");
  expect(Object.keys(folds)).toEqual(["fold-1.xml", "fold-2.xml", "fold-3.xml", "fold-4.xml"]);
  for (const [first, second] of Object.values(folds)) expect(second).toBe(first.replace("00-TIAB", "01-Results"));
});

test("too few papers, or a bad ratio, is an error", async () => {
  expect(await split(papers.slice(0, 2))).toMatch(/too few papers/);
  expect(await split(papers, "--ratio", "80:x")).toMatch(/two or three numbers/);
});
