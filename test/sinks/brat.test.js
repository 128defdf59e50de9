import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { annotate, socs3 } from "../helpers/annotate.js";
import { scratchFolder } from "../helpers/cli.js";
import { readAll } from "../helpers/reading.js";
import { writeAll } from "../helpers/writing.js";

const textOf = (...path) => readFileSync(join(...path), "utf8");
const binding = annotate("SOS1 binds GRB2 (Ash).", {
  id: "d2",
  entities: [["SOS1", { norms: ["rs12"], note: "check" }], ["GRB2", { type: "Gene product" }], "Ash"],
  events: ["Binding binds Theme:T1 Theme2:T2"],
  relations: [["PPI Arg1:T1 Arg2:T2", { properties: { IsDirect: "Direct" } }], "Complex Arg1:T1 Arg2:T2 Arg3:T3"],
  equivalences: [["T2", "T3"]],
});

test("a document is a text and an .ann file, and the configuration declares all that they use", async () => {
  const folder = scratchFolder();
  const { warnings } = await writeAll([socs3({ outer: { negated: true } }), binding], "brat", folder);
  expect(readdirSync(folder).sort()).toEqual([
    "annotation.conf",
    "d1.ann",
    "d1.txt",
    "d2.ann",
    "d2.txt",
    "visual.conf",
  ]);
  expect(textOf(folder, "d2.ann").split("\n")).toEqual([
    "T1\tProtein 0 4\tSOS1",
    "T2\tGene_product 11 15\tGRB2",
    "T3\tProtein 17 20\tAsh",
    "T4\tBinding 5 10\tbinds",
    "E1\tBinding:T4 Theme:T1 Theme2:T2",
    "R1\tPPI Arg1:T1 Arg2:T2",
    "*\tEquiv T2 T3",
    "A1\tIsDirect R1 Direct",
    "N1\tReference T1 id:rs12\tSOS1",
    "#1\tAnnotatorNotes T1\tcheck",
    "",
  ]);
  expect(textOf(folder, "d1.ann")).toContain("\tNegation E2\n");
  expect(textOf(folder, "annotation.conf").split("\n").slice(1).filter(Boolean)).toEqual([
    "[entities]",
    "Gene_product",
    "Protein",
    "[relations]",
    "PPI\tArg1:Protein, Arg2:Gene_product",
    "Equiv\tArg1:Gene_product|Protein, Arg2:Gene_product|Protein, <REL-TYPE>:symmetric-transitive",
    "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
    "[events]",
    "Binding\tTheme*:Gene_product|Protein",
    "Negative_regulation\tCause?:Protein, Theme?:Phosphorylation",
    "Phosphorylation\tTheme?:Protein",
    "[attributes]",
    "IsDirect\tArg:PPI, Value:Direct",
    "Negation\tArg:<EVENT>",
    "Species\tArg:Protein, Value:9606",
    "Speculation\tArg:<EVENT>",
  ]);
  expect(textOf(folder, "visual.conf")).toMatch(/\[labels\]\n[^]*\[drawing\]\n[^]*\nProtein\tbgColor:#/);
  expect(warnings).toEqual([
    expect.stringMatching(/events.score, relations that have not two arguments.*marks and spaces/),
  ]);
  expect((await readAll(folder)).ids).toEqual(["d1", "d2"]);
});

test("a second run keeps the first one's types declared, and leaves a curator's configuration alone", async () => {
  const folder = scratchFolder({ "visual.conf": "[labels]\n" });
  await writeAll([socs3()], "brat", folder);
  const { warnings } = await writeAll([binding], "brat", folder);
  expect(textOf(folder, "annotation.conf")).toMatch(/\nBinding\t[^]*\nPhosphorylation\t/);
  expect(textOf(folder, "visual.conf")).toBe("[labels]\n");
  expect(warnings[0]).toMatch(/visual.conf is not litmill's/);
});

test("an archive refuses a second document of one id", async () => {
  const path = join(scratchFolder(), "out.tgz");
  const { errors } = await writeAll([socs3(), { ...binding, id: "d1" }], "brat", path);
  expect(errors).toMatchObject([{ place: { documentId: "d1" } }]);
  expect([...readFileSync(path).subarray(0, 2)]).toEqual([0x1f, 0x8b]);
  expect((await readAll(path)).documents).toMatchObject([{ text: socs3().text }]);
});

test("`from` brat reads the .ann file where .a1 files lie too", async () => {
  const folder = scratchFolder({ "a.txt": "Akt", "a.a1": "", "a.ann": "T1\tProtein 0 3\tAkt\r\nA1\tLevel T1 L2\r\n" });
  expect((await readAll(folder, { from: "brat" })).documents[0].entities).toMatchObject([
    { properties: { Level: "L2" } },
  ]);
});

test("a note or property that is not text is written as JSON", async () => {
  const folder = scratchFolder();
  const document = annotate("Akt", { entities: [["Akt", { note: [5], properties: { Level: 2 } }]] });
  expect((await writeAll([document], "brat", folder)).errors).toEqual([]);
  expect(textOf(folder, "d1.ann")).toContain("A1\tLevel T1 2\n#1\tAnnotatorNotes T1\t[5]\n");
});
