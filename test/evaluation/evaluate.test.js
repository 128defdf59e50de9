import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { evaluate } from "../../src/evaluation/evaluate.js";
import { scratchFolder } from "../helpers/cli.js";
import { annotated, countsOf } from "./annotated.js";

// The first character takes two string indices, and one offset in files.
const TEXT = "𝛼 cells grew. Akt binds Bad. It then slowly but surely induces Akt.";
const A1 = "T1\tProtein 14 17\tAkt\nT2\tProtein 24 27\tBad\n";
const A2 = "T3\tBinding 18 23\tbinds\nE1\tBinding:T3 Theme:T1 Theme2:T2\n";
const FAR_FALSE_ALARM = "T4\tRegulation 55 62\tinduces\nE2\tRegulation:T4 Theme:T2\n";

const goldFolder = () =>
  scratchFolder({ "a.txt": TEXT, "a.a1": A1, "a.a2": A2, "b.txt": TEXT, "b.a1": A1, "b.a2": A2 });
const jsonl = (...documents) => Readable.from(documents.map((document) => `${JSON.stringify(document)}\n`));

async function evaluateKeepingErrors(gold, predicted, options) {
  const errors = [];
  const { total } = await evaluate(gold, predicted, { ...options, onError: ({ message }) => errors.push(message) });
  return { counts: countsOf(total), errors };
}

describe("standoff predictions", () => {
  const countsFor = async (predicted, task = "ge11") =>
    countsOf((await evaluate(goldFolder(), predicted, { task })).total);

  test.each([
    ["alone", { "a.a2": A2 }],
    ["with their text", { "a.a2": A2, "a.txt": TEXT }],
    ["with their own entities", { "a.a2": A2.replace("T2", "T7"), "a.a1": A1.replace("T2", "T7") }],
    ["as Windows saves them", { "run/a.A2": `\ufeff${A2.replaceAll("\n", "\r\n\r\n")}` }],
  ])("can be .a2 files %s", async (_, files) => {
    expect(await countsFor(scratchFolder(files))).toBe("1/2 1/1");
  });

  test("can be an archive, in a file or a stream", async () => {
    const archive = execFileSync("tar", ["-czf", "-", "-C", scratchFolder({ "a.a2": A2, "b.a2": "" }), "."]);
    expect(await countsFor(join(scratchFolder({ "run.tar.gz": archive }), "run.tar.gz"))).toBe("1/2 1/1");
    expect(await countsFor(Readable.from(archive))).toBe("1/2 1/1");
  });

  test("get no credit for the entities that they take from gold", async () => {
    expect(await countsFor(scratchFolder({ "a.a2": A2 }), "entities")).toBe("0/4 0/0");
  });

  test("are not taken from beside a JSONL file of the same name", async () => {
    const folder = scratchFolder({ "a.a2": A2, "a.jsonl": JSON.stringify({ id: "a", text: TEXT }) });
    expect(await countsFor(join(folder, "a.jsonl"))).toBe("0/2 0/0");
  });

  test("with a bad line lose that document only", async () => {
    const predicted = scratchFolder({ "a.a2": `${A2}E2\tBinding:T9\n`, "b.a2": A2 });
    expect(await evaluateKeepingErrors(goldFolder(), predicted, { task: "ge11" })).toEqual({
      counts: "1/2 1/1",
      errors: [expect.stringContaining(`${join(predicted, "a.a2")}:3: document a: `)],
    });
  });
});

describe("a ChemProt table", () => {
  const lines = "T1 CHEMICAL Aspirin; T2 GENE COX2; R1 CPR:4 Arg1:T1 Arg2:T2";
  const gold = () => jsonl(...["11", "12"].map((id) => annotated("Aspirin inhibits COX2.", lines, id)));
  const table = (content) => join(scratchFolder({ "run.tsv": content }), "run.tsv");

  test.each([
    "11\tCPR:4\tArg1:T1\tArg2:T2\n",
    "\ufeff11\tcpr:4\targ1:t1\targ2:t2\t\r\n\r\n",
    'PMID;Group;Chemical;Gene\n"11";"CPR:4";"Arg1:T1";"Arg2:T2"',
  ])("%j finds one relation, and nothing in the document that it does not name", async (content) => {
    const { total, documents } = await evaluate(gold(), table(content), { task: "cp17" });
    expect(countsOf(total)).toBe("1/2 1/1");
    expect(documents).toEqual({ gold: 2, withoutPrediction: [], withoutGold: [] });
  });

  test("with bad lines loses those only", async () => {
    const content = "11\tCPR:4\tArg1:T1\tArg2:T9\n11\tCPR:4\tT1\n11\tCPR:4\tArg1:T1\tArg2:T2\n";
    expect(await evaluateKeepingErrors(gold(), table(content), { task: "cp17" })).toEqual({
      counts: "1/2 1/1",
      errors: [
        expect.stringContaining("run.tsv:1: document 11: gold has no entity T9"),
        expect.stringContaining("run.tsv:2: expected four columns"),
      ],
    });
  });

  test("in a folder must be the only one", async () => {
    const row = "11\tCPR:4\tArg1:T1\tArg2:T2\n";
    const run = evaluate(gold(), scratchFolder({ "1.tsv": row, "2.tsv": row }), { task: "cp17" });
    await expect(run).rejects.toThrow("2.tsv: it is a second table");
  });

  test("for other documents is refused", async () => {
    const run = evaluate(gold(), table("99\tCPR:4\tArg1:T1\tArg2:T2\n"), { task: "cp17" });
    await expect(run).rejects.toThrow("gold has 11, 12 and the predictions 99");
  });
});

describe("analyses", () => {
  const analyse = (options) =>
    evaluate(goldFolder(), scratchFolder({ "a.a2": A2 + FAR_FALSE_ALARM }), { task: "ge11", ...options });

  test("mistakes come with their sentences", async () => {
    expect((await analyse({ mistakes: true })).mistakes).toEqual([
      {
        kind: "false alarm",
        document: "a",
        type: "Regulation",
        item: 'Regulation "induces" (Theme: "Bad")',
        offset: 24,
        sentence: "Akt binds Bad. It then slowly but surely induces Akt.",
      },
      {
        kind: "miss",
        document: "b",
        type: "Binding",
        item: 'Binding "binds" (Theme: "Akt", Theme: "Bad")',
        offset: 14,
        sentence: "Akt binds Bad.",
      },
    ]);
  });

  test("distance counts the tokens between the farthest parts", async () => {
    const { byDistance } = await analyse({ distance: true, binWidth: 1 });
    const filled = byDistance.filter(({ gold, answer }) => gold + answer > 0);
    expect(filled.map((bin) => `${bin.tokens}: ${countsOf(bin)}`)).toEqual(["1: 1/2 1/1", "6: 0/0 0/1"]);
    expect(byDistance.at(-1).tokens).toBe("8+");
  });

  test("another system is scored on the same gold", async () => {
    const other = goldFolder();
    const { comparisons } = await analyse({ against: [other] });
    expect(comparisons).toMatchObject([{ name: other, difference: -50, total: { f: 100 } }]);
  });

  test.each([
    [{ resamples: 5 }, "resamples must be a whole number of at least 100"],
    [{ binWidth: NaN }, "bin width must be a whole number"],
    [{ task: "entities", distance: true }, "distances are for events and relations"],
    [{ mode: "task3" }, "the gold holds nothing that ge11 (task3) scores"],
  ])("%j is refused", async (options, message) => {
    await expect(analyse(options)).rejects.toThrow(message);
  });
});
