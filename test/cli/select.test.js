import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { jsonLines } from "../helpers/reading.js";
import { sectioned } from "../helpers/selecting.js";

describe("litmill select", () => {
  const input = jsonLines(
    { id: "a", text: "Akt binds.", meta: { date: "2020", publicationTypes: ["Letter"] } },
    { id: "b", text: "Akt binds.", meta: { date: "2020", publicationTypes: ["Review"] } },
    { id: "c", text: "Nothing.", meta: { date: "2021" } },
    { id: "d", text: "Nothing.", meta: { date: "2022" } },
    { id: "e", deleted: true },
  );

  it("tells what it dropped and why, unless it is quiet", async () => {
    const args = ["select", "--query", "akt", "--years", "2020-", "--skip-pub-type", "review"];
    const { status, stdout, stderr } = await litmill(args, { input });
    expect({ status, ids: parseJsonLines(stdout).map(({ id }) => id) }).toEqual({ status: 0, ids: ["a", "e"] });
    expect(stderr).toContain("dropped 2 not matching the query, 1 by publication type");
    expect(await litmill([...args, "--quiet"], { input })).toEqual({ status: 0, stdout, stderr: "" });
  });

  it("selects the example article by a preset", async () => {
    const { stdout } = await litmill(["select", packagePath("examples", "article.nxml"), "--preset", "ppi"]);
    expect(parseJsonLines(stdout)[0].selection.terms.map(({ term }) => term)).toContain("phosphorylation");
  });

  it("writes skipped spans in code points, after sorting too", async () => {
    const record = { ...sectioned(["title", "x rose."], ["methods", "Gels."]), text: "𝛼 rose.\nGels." };
    const args = ["select", "--skip-sections", "methods,table", "--sort", "date"];
    const { stdout } = await litmill(args, { input: jsonLines(record) });
    expect(parseJsonLines(stdout)).toMatchObject([{ ...record, skipped: [{ start: 8, end: 13 }] }]);
  });

  it.each([
    [["--query", "akt AND (bad"], "this ( is never closed\n  akt AND (bad\n          ^"],
    [["--query", "akt", "--query", "bad"], "only once"],
    [["--sample", "ten"], "whole number"],
  ])("refuses %j", async (args, message) => {
    const { status, stdout, stderr } = await litmill(["select", ...args], { input });
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain(message);
  });

  it("sorts more text than its heap could hold, and leaves no file", { timeout: 120_000 }, async () => {
    const folder = scratchFolder();
    const records = Array.from({ length: 1000 }, (_, n) => ({
      text: "x".repeat(80_000),
      meta: { date: `${1000 + n}` },
    }));
    const { status, stdout } = await litmill(["select", "--sort", "date"], {
      input: jsonLines(...records),
      env: { TMPDIR: folder },
      nodeArgs: ["--max-old-space-size=48"],
    });
    expect(status).toBe(0);
    expect(parseJsonLines(stdout).map(({ meta }) => meta)).toEqual(records.map(({ meta }) => meta).reverse());
    expect(readdirSync(folder)).toEqual([]);
  });
});
