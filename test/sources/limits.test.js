import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../helpers/cli.js";
import { lexiconOf } from "../helpers/lexicons.js";
import { byteStream, jsonLines, readAll } from "../helpers/reading.js";

const MIB = 2 ** 20;
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const bioc = (id, passages = '{"offset":0,"text":"x"}') => `{"id":"${id}","passages":[${passages}]}`;
const FRAMES = {
  jsonl: (middle) => `{"id":"1","text":"x"}\n${middle}\n{"id":"3","text":"x"}\n`,
  "bioc-json": (middle) => `{"documents":[${bioc(1)},\n${middle},\n${bioc(3)}]}`,
  pubtator: (middle) => `1|t|x\n\n2|t|${middle}\n\n3|t|x\n`,
  medline: (middle) => `PMID- 1\n\nPMID- 2\nAB  - ${middle}\n\nPMID- 3\n`,
  csv: (middle) => `id,text\n1,x\n2,${middle}\n3,x\n`,
};
const between = (from, middle) => readAll(byteStream(FRAMES[from](middle), 65_536), { from });

test.each([
  ["jsonl", "a long text", () => `{"text":"${"a".repeat(16 * MIB + 1)}"}`, "16,777,216 characters"],
  ["jsonl", "deep lists", () => `{"text":"x","more":${nested(100_000)}}`, "200 deep"],
  ["bioc-json", "deep lists", () => bioc(2, nested(100_000)), "200 deep"],
  ["bioc-json", "many values", () => bioc(2, `${"{},".repeat(1_000_000)}{}`), "2,000,000 values"],
  [
    "bioc-json",
    "far quotations",
    () =>
      bioc(2, Array(1000).fill('{"offset":0,"annotations":[{"text":"a","locations":[{"offset":9e6,"length":1}]}]}')),
    "16,777,216 characters",
  ],
  ["pubtator", "many long mentions", () => "a".repeat(MIB) + `\n2\t0\t${MIB}\ta\tGene`.repeat(65), "all mentions"],
  ["pubtator", "a long line", () => "a".repeat(16 * MIB), "16 MiB"],
  ["medline", "many lines", () => "\n  a".repeat(500_000), "500,000 lines"],
  ["medline", "long lines", () => `\n  ${"a".repeat(MIB)}`.repeat(16), "16 MiB"],
  ["csv", "a long cell", () => "a".repeat(16 * MIB), "16 MiB"],
  ["csv", "a long cell that has more lines", () => `"a\n${"a".repeat(16 * MIB)}\n9,""no row""\nb"`, "16 MiB"],
])("in %s, a document with %s costs only itself", async (from, _what, middle, limit) => {
  const { ids, errors } = await between(from, middle());
  expect(ids).toEqual(["1", "3"]);
  expect(errors).toMatchObject([
    { code: "TOO_LARGE", reason: expect.stringContaining(limit), place: { file: "stream", line: expect.any(Number) } },
  ]);
});

test.each([
  [{ "a.txt": "x", "a.ann": "#\n".repeat(500_001) }, /a\.ann: .*500,000 lines/],
  [{ "a.in": "S1 x", "GENE.eval": "|\n".repeat(2_000_001) }, /GENE\.eval: .*2,000,000 lines/],
  [{ "a.txt": "x", "a.ann": `T1\tA 0 1\nE1\tA:T1${" Theme:T1".repeat(201)}` }, /E1 .* 200 arguments/],
])("annotation files are refused past their limit: %#", async (files, message) => {
  const { errors } = await readAll(scratchFolder(files));
  expect(errors).toMatchObject([{ code: "TOO_LARGE", message: expect.stringMatching(message) }]);
});

test.each([
  ["200 levels", "<a>".repeat(200)],
  ["16,777,216 characters", " ".repeat(17 * MIB)],
])("MeSH XML is refused past %s", async (limit, content) => {
  await expect(lexiconOf({ "desc.xml": `<DescriptorRecordSet>${content}` })).rejects.toThrow(limit);
});

test("a record at the limits is read", async () => {
  const { ids, errors } = await between("jsonl", `{"id":2,"text":"${"a".repeat(16 * MIB)}","more":${nested(199)}}`);
  expect([ids, errors]).toEqual([["1", "2", "3"], []]);
});

test("a table whose overlong cell never ends says that the rest is not read", async () => {
  const { ids, errors } = await between("csv", `"${"a".repeat(16 * MIB)}`);
  expect([ids, errors.map(({ reason }) => reason)]).toEqual([
    ["1"],
    [expect.stringContaining("16 MiB"), expect.stringContaining("the rest is not read")],
  ]);
});

test.each([
  ["200,000 elements", "<br>".repeat(200_000)],
  ["1,000 attributes", `<p ${Array.from({ length: 1001 }, (_, at) => `a${at}`).join(" ")}>`],
  ["200 deep", `<template>${"<div>".repeat(300)}`],
])("a page is refused past %s", async (limit, body) => {
  const { errors } = await readAll(byteStream(`<html><body>${body}`), { from: "html" });
  expect(errors).toMatchObject([{ code: "TOO_LARGE", reason: expect.stringContaining(limit) }]);
});

test.each([
  ["a bad byte", Buffer.from(bioc("\xff"), "latin1"), /not UTF-8/],
  ["a missing comma", Buffer.from('{"id":"2" "passages":[]}'), /malformed JSON/],
  ["no object", Buffer.from('"a [text]"'), /must be a JSON object/],
])("in a JSON collection, %s costs one document", async (_what, middle, reason) => {
  const [head, tail] = FRAMES["bioc-json"]("@").split("@");
  const { ids, errors } = await readAll(byteStream(Buffer.concat([Buffer.from(head), middle, Buffer.from(tail)])));
  expect(ids).toEqual(["1", "3"]);
  expect(errors).toMatchObject([{ reason: expect.stringMatching(reason), place: { line: 2 } }]);
});

const span = { type: "A", start: 0, end: 1 };
test.each([
  [{ sections: [{ ...span, path: "Results" }] }, '"path" must be a list of strings'],
  [{ entities: [{ ...span, properties: "x" }] }, '"properties" must be an object'],
  [{ entities: [{ ...span, fragments: [{ start: 0, end: 2 }] }] }, 'must enclose its "fragments"'],
  [{ events: [{ type: "A", trigger: { ...span, id: 1 } }] }, 'the "id" of a trigger'],
  [{ relations: [{ type: "A", attributes: {} }] }, '"attributes" must be a list'],
  [{ conceptRelations: [{ type: "A", concepts: ["a"] }] }, 'needs two "concepts"'],
  [{ equivalenceType: 1 }, '"equivalenceType" must be a string'],
])("a record with %j is refused where it is read", async (fields, reason) => {
  const { errors } = await readAll(byteStream(jsonLines({ text: "ab", ...fields })));
  expect(errors).toMatchObject([{ reason: expect.stringContaining(reason), place: { line: 1 } }]);
});

test.each([
  ["pubtator", "1|t|x\n1\t\t5\t6\n", /needs a type and two identifiers/],
  ["ddi", '<document><sentence text="x"><entity id="" charOffset="0-0"/></sentence></document>', /has no id/],
])("%s gives no annotation with an empty name", async (from, content, reason) => {
  expect(await readAll(byteStream(content), { from })).toMatchObject({
    documents: [],
    errors: [{ reason: expect.stringMatching(reason) }],
  });
});

test.each([
  ["T1\tProtein 0 3\tRaf\n", "Raf binds."],
  ["T1\tProtein 1 4\tRaf\n", "\ufeffRaf binds."],
])("a byte order mark is text only where the offsets count it: %j", async (ann, text) => {
  const folder = scratchFolder({ "a.txt": "\ufeffRaf binds.", "a.ann": ann });
  expect((await readAll(join(folder, "a.txt"))).documents).toMatchObject([{ text, entities: [{ text: "Raf" }] }]);
});
