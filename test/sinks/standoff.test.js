import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { standoffAnnotations } from "../../src/sinks/standoff-lines.js";
import { writeStandoff } from "../../src/sinks/standoff.js";
import { parseStandoff } from "../../src/sources/standoff.js";
import { scratchFolder } from "../helpers/cli.js";
import { readAll } from "../helpers/reading.js";
import { describeShared, sharedData } from "../helpers/shared.js";

async function write(folder, documents) {
  const errors = [];
  await pipeline(documents.values(), writeStandoff(folder, { onError: (error) => errors.push(error) }));
  return errors;
}

test("every kind of line is written, with valid ids and one trigger for a span and type", () => {
  const trigger = { start: 4, end: 9, text: "binds" };
  const theme = (ref) => [{ role: "Theme", ref }];
  const { a1, a2 } = standoffAnnotations({
    text: "Raf binds MEK tails.",
    entities: [
      { id: "raf", type: "Gene product", start: 0, end: 3 },
      { id: "T1", type: "Protein", start: 10, end: 13 },
      { id: "T7", type: "Entity", start: 14, end: 19, secondary: true },
    ],
    equivalences: [["raf", "T1"]],
    events: [
      { id: "first", type: "Binding", trigger, args: theme("raf"), negated: true, speculated: true },
      { id: "E1", type: "Binding", trigger, args: theme("T1"), negated: false },
      { id: "E5", type: "Regulation", trigger: { ...trigger, id: "T7" }, args: theme("first") },
    ],
    relations: [
      {
        id: "p0",
        type: "PPI",
        args: [
          { role: "Arg1", ref: "raf" },
          { role: "Arg2", ref: "T1" },
        ],
      },
    ],
  });
  expect(a1).toBe("T2\tGene_product 0 3\tRaf\nT1\tProtein 10 13\tMEK\n");
  expect(a2.split("\n")).toEqual([
    "T7\tEntity 14 19\ttails",
    "T3\tBinding 4 9\tbinds",
    "T4\tRegulation 4 9\tbinds",
    "E2\tBinding:T3 Theme:T2",
    "E1\tBinding:T3 Theme:T1",
    "E5\tRegulation:T4 Theme:E2",
    "M1\tNegation E2",
    "M2\tSpeculation E2",
    "R1\tPPI Arg1:T2 Arg2:T1",
    "*\tEquiv T2 T1",
    "",
  ]);
});

test("any span of any text is one line, and reads back as the same characters", () => {
  const texts = fc.string({ unit: fc.constantFrom("a", "1", ";", "κ", "𝛼", " ", "\t", "\r", "\n", "\u2028") });
  const survives = fc.property(texts, texts, texts, (before, mention, after) => {
    const text = before + mention + after;
    const entities = [{ id: "T1", type: "P", start: before.length, end: before.length + mention.length }];
    const { a1 } = standoffAnnotations({ text, entities });
    expect(a1).toMatch(/^T1\t[^\t\r\n]+\t[^\t\r\n\u2028]*\n$/);
    expect(parseStandoff({ id: "a", text, given: a1 }).entities[0].text.replace(/\s/g, "")).toBe(
      mention.replace(/\s/g, ""),
    );
  });
  fc.assert(survives, { seed: 1, numRuns: 300 });
});

test("no id leaves the folder or meets another, and each reads back", async () => {
  const parent = scratchFolder();
  const ids = ["../up", "..", join(parent, "absolute"), "a\\b", "10.1/x", "10.1%2Fx", "README", "κ B", "a\nb"];
  const errors = await write(
    join(parent, "out"),
    [...ids, "x".repeat(300)].map((id) => ({ id, text: id })),
  );
  expect(errors).toMatchObject([{ reason: expect.stringContaining("file name") }]);
  expect(readdirSync(parent)).toEqual(["out"]);
  expect((await readAll(join(parent, "out"))).ids.sort()).toEqual(ids.toSorted());
});

test("another text under a used id is refused, unless it revises an article; a deletion removes its files", async () => {
  const folder = scratchFolder();
  const revision = (id, text) => ({ id, text, meta: { pmid: id } });
  const errors = await write(folder, [
    { id: "notes", text: "One." },
    { id: "notes", text: "Two." },
    { id: "notes", text: "One.", entities: [{ id: "T1", type: "P", start: 0, end: 3 }] },
    revision("5", "Old."),
    revision("5", "New."),
    revision("6", "Withdrawn."),
    { id: "6", text: "", deleted: true },
    { id: "7", text: "", relations: [{ id: "R1", type: "PPI", args: [{ role: "Arg1", ref: "T9" }] }] },
  ]);
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^document notes: .*holds another text/),
    expect.stringMatching(/^document 7: R1 refers to T9/),
  ]);
  expect(readdirSync(folder).sort()).toEqual(["5.a1", "5.a2", "5.txt", "notes.a1", "notes.a2", "notes.txt"]);
  const content = (name) => readFileSync(join(folder, name), "utf8");
  expect(["5.txt", "notes.txt", "notes.a1"].map(content)).toEqual(["New.", "One.", "T1\tP 0 3\tOne\n"]);
});

describeShared("corpora written as standoff", () => {
  test.each(["ge13", "cg13", "id11"])("%s reads back the same", async (corpus) => {
    const { documents } = await readAll(sharedData(corpus, "devel"));
    const folder = scratchFolder();
    expect(await write(folder, documents)).toEqual([]);
    expect((await readAll(folder)).documents).toEqual(documents);
  });
});
