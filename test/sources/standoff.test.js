import { join } from "node:path";
import { expect, test } from "vitest";
import { walkStandoff } from "../../src/sources/standoff-files.js";
import { parseStandoff } from "../../src/sources/standoff.js";
import { scratchFolder } from "../helpers/cli.js";
import { readAll } from "../helpers/reading.js";

const text = "Raf (RAF1) may not bind the tail of MEK.";
const given = "T1\tProtein 0 3\tRaf\nT2\tProtein 5 9\tRAF1\nT3\tProtein 36 39\tMEK\n";
const annotations = [
  "*\tEquiv T1 T2",
  "M1\tNegation E7",
  "E7\tBinding:T4 Theme:T1  Theme2:T3 Site2:T5 ",
  "M2\tSpeculation E7",
  "E2\tBinding:T4 ",
  "T4\tBinding 19 23\tbind",
  "T5\tEntity 28 32\ttail",
  "R1\tProtein-Component Arg1:T3 Arg2:T5\t",
].join("\n");

test("ids, roles and the order of lines are kept", () => {
  const trigger = { id: "T4", start: 19, end: 23, text: "bind" };
  const args = (...pairs) => pairs.map((pair) => ({ role: pair.split(":")[0], ref: pair.split(":")[1] }));
  expect(parseStandoff({ id: "PMID-7", text, given, annotations })).toEqual({
    format: 1,
    id: "PMID-7",
    meta: { pmid: "7" },
    text,
    entities: [
      { id: "T1", type: "Protein", start: 0, end: 3, text: "Raf" },
      { id: "T2", type: "Protein", start: 5, end: 9, text: "RAF1" },
      { id: "T3", type: "Protein", start: 36, end: 39, text: "MEK" },
      { id: "T5", type: "Entity", start: 28, end: 32, text: "tail", secondary: true },
    ],
    equivalences: [["T1", "T2"]],
    events: [
      {
        id: "E7",
        type: "Binding",
        trigger,
        args: args("Theme:T1", "Theme2:T3", "Site2:T5"),
        negated: true,
        speculated: true,
      },
      { id: "E2", type: "Binding", trigger, args: [] },
    ],
    relations: [{ id: "R1", type: "Protein-Component", args: args("Arg1:T3", "Arg2:T5") }],
  });
});

test("a brat file gives primary entities, attributes as modifiers, and identifiers", () => {
  const ann = `${given}T4\tBinding 19 23\tbind\nE1\tBinding:T4 Theme:T1\nA1\tNegation E1\nA2\tToReview T1\nN1\tReference T1 gene:5894\tRAF1\n#1\tAnnotatorNotes T1\tcheck\n`;
  const { entities, events } = parseStandoff({ id: "a", text, given: ann });
  expect(entities.map(({ id, secondary, norms }) => [id, secondary, norms])).toEqual([
    ["T1", undefined, ["gene:5894"]],
    ["T2", undefined, undefined],
    ["T3", undefined, undefined],
  ]);
  expect(events).toMatchObject([{ id: "E1", negated: true }]);
});

test.each([
  ["T4\tBinding 19 99\tbind", /does not lie in the text/],
  ["T4\tBinding 20 24\tbind", /the offsets of "bind" point at "ind "/],
  ["T4\tBinding\tbind", /expected a type, a start and an end/],
  ["T1\tBinding 19 23\tbind", /T1 is used twice/],
  ["E1\tBinding:T9 Theme:T1", /trigger T9 of E1 is not defined/],
  ["E1\tBinding:T1", /its trigger T1 is a Protein/],
  ["M1\tNegation E9", /E9, which is not defined/],
  ["hello", /no standoff id/],
])("the line %j is refused with its place", (line, reason) => {
  const parse = () => parseStandoff({ id: "a", text, given, annotations: `\n${line}`, annotationsFile: "a.a2" });
  expect(parse).toThrow(/^a\.a2:2: document a: /);
  expect(parse).toThrow(reason);
});

test("a folder gives a document for each text, whatever the line ends and letter case", async () => {
  const folder = scratchFolder({
    "a.txt": text,
    "a.a1": given,
    "a.a2": annotations,
    "a.json": JSON.stringify({ text }),
    "B.TXT": `\ufeff${text}`,
    "B.A1": `\ufeff${given.replaceAll("\n", "\r\n")}`,
    "B.a2": annotations.replaceAll("\n", "\r\n\r\n"),
    "README.txt": "About",
    LICENSE: "Terms",
  });
  const { documents, errors, skipped } = await readAll(folder);
  expect(documents).toEqual(["B", "a"].map((id) => parseStandoff({ id, text, given, annotations })));
  expect([errors.length, skipped.length]).toEqual([0, 3]);
});

test("naming any or all of a document's files reads it once; as text, it has no annotations", async () => {
  const folder = scratchFolder({ "a.txt": text, "a.a1": given, "a.a2": annotations });
  const paths = (...names) => names.map((name) => join(folder, name));
  for (const names of [["a.txt"], ["a.a2"], ["a.a1", "a.a2", "a.txt"]]) {
    expect((await readAll(paths(...names))).documents).toEqual([parseStandoff({ id: "a", text, given, annotations })]);
  }
  expect((await readAll(folder, { from: "text" })).documents).toEqual([{ format: 1, id: "a", text }]);
});

test("annotations without their text are a fault to read, but can be walked", async () => {
  const folder = scratchFolder({ "a.a2": annotations, "b.txt": text, "b.a1": given, "b.a2": "", "c.txt": "Plain." });
  const { ids, errors } = await readAll(folder);
  expect(ids).toEqual(["b", "c"]);
  expect(errors).toMatchObject([{ reason: "its text, a.txt, is not beside it" }]);

  const groups = [];
  for await (const group of walkStandoff(folder)) groups.push(group);
  expect(groups).toEqual([
    { id: "a", annotations, annotationsFile: join(folder, "a.a2") },
    expect.objectContaining({ id: "b", text, given, annotations: "" }),
  ]);
});
