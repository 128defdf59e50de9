import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { annotate, socs3 } from "../helpers/annotate.js";
import { litmill, scratchFolder } from "../helpers/cli.js";
import { describeShared, sharedData } from "../helpers/shared.js";
import { deletion, startViewer, storeOf } from "../helpers/store.js";

const asJsonl = (...documents) => documents.map((document) => JSON.stringify(document)).join("\n");

/** The data of a page: its scores, if it has any, and then its documents. */
const dataIn = (html) =>
  [...html.matchAll(/^<script type="application\/json".*?">(.*)<\/script>$/gm)].map(([, json]) => JSON.parse(json));

test("a bad document is reported, and the page holds the others", async () => {
  const circular = annotate("It raises.", { id: "bad", events: ["Regulation raises Theme:E1"] });
  const input = asJsonl(socs3({ id: "a" }), circular, deletion("gone"), socs3({ id: "b" }));
  const { status, stdout, stderr } = await litmill(["view"], { input });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^litmill: stdin:2: document bad: /)]);
  expect(dataIn(stdout).map(({ id }) => id)).toEqual(["a", "b"]);
});

test("text without annotations gets a page and a hint", async () => {
  const { status, stderr } = await litmill(["view"], { input: '{"text":"Akt binds Bad."}' });
  expect([status, stderr]).toEqual([0, expect.stringContaining("litmill extract INPUT | litmill view")]);
});

test("--gold shows documents that one side lacks, and reports a prediction on another text once", async () => {
  const cwd = scratchFolder({ "gold.jsonl": asJsonl(...["same", "absent", "changed"].map((id) => socs3({ id }))) });
  const input = asJsonl(socs3({ id: "extra" }), annotate("Other words.", { id: "changed" }), socs3({ id: "same" }));
  const { status, stdout, stderr } = await litmill(["view", "--gold", "gold.jsonl", "-q"], { cwd, input });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^litmill: document changed: in the predictions.*\n$/)]);
  const [scores, ...pages] = dataIn(stdout);
  expect(scores).toMatchObject([
    { task: "entities", missed: 4, falseAlarms: 0 },
    { task: "events", missed: 4, falseAlarms: 0 },
  ]);
  expect(pages.map(({ id, links, note }) => [id, links.map(({ outcome }) => outcome), note?.slice(0, 9)])).toEqual([
    ["same", [undefined, undefined], undefined],
    ["absent", ["missed", "missed"], "No usable"],
    ["changed", ["missed", "missed"], "No usable"],
    ["extra", [undefined, undefined], "Not compa"],
  ]);
});

test.each([
  [["in.jsonl", "--task", "ge11"], "need --gold"],
  [["in.jsonl", "--port", "0"], "--port is for a store"],
  [["in.jsonl", "--gold", "in.jsonl", "--task", "norms"], "use evaluate --mistakes"],
  [["in.jsonl", "--gold", "in.jsonl", "--task", "cp17"], "the gold holds nothing that cp17 scores"],
  [["in.jsonl", "--gold", "other.jsonl"], "no prediction has the id of a gold document"],
  [["in.jsonl", "--gold", "missing.jsonl"], "missing.jsonl"],
])("view %j is refused, and writes no page", async (args, words) => {
  const cwd = scratchFolder({ "in.jsonl": asJsonl(socs3()), "other.jsonl": asJsonl(socs3({ id: "other" })) });
  const result = await litmill(["view", ...args, "--out", "report.html"], { cwd });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect(existsSync(join(cwd, "report.html"))).toBe(false);
});

test("a store that is missing is named as such", async () => {
  const result = await litmill(["view", "result.db"], { cwd: scratchFolder() });
  expect(result).toEqual({
    status: 2,
    stdout: "",
    stderr: "litmill: result.db: cannot read: no such file or directory\n",
  });
});

test("a store is served until Ctrl-C, and takes no options of a report", async () => {
  const file = await storeOf([socs3()]);
  expect(await litmill(["view", file, "--out", `${file}.html`])).toMatchObject({ status: 2 });
  const { child, address } = await startViewer(file);
  expect(await (await fetch(`${address}about`)).json()).toMatchObject({ documents: 1, statements: 1 });
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

describeShared("on a shared task", () => {
  test("the page marks as many misses and false alarms as evaluate counts", async () => {
    const stem = sharedData("ge11", "devel", "PMC-1134658-00-TIAB");
    const changed = readFileSync(`${stem}.a2`, "utf8").replaceAll("Positive_regulation", "Regulation");
    const predicted = scratchFolder({ "PMC-1134658-00-TIAB.a2": changed });
    const { total } = JSON.parse(
      (await litmill(["evaluate", `${stem}.txt`, predicted, "--task", "ge11", "--json"])).stdout,
    );
    const [, { links }] = dataIn(
      (await litmill(["view", predicted, "--gold", `${stem}.txt`, "--task", "ge11"])).stdout,
    );
    const count = (wanted) => links.filter(({ outcome }) => outcome === wanted).length;
    expect(count("missed")).toBeGreaterThan(0);
    expect([count("missed"), count("false alarm")]).toEqual([
      total.gold - total.goldMatched,
      total.answer - total.answerMatched,
    ]);
  });
});
