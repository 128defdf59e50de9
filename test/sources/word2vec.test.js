import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { WordVectors } from "../../src/model/storage/vectors.js";
import { readWord2vec } from "../../src/sources/word2vec.js";
import { scratchFolder } from "../helpers/cli.js";

// 8.625 as a float holds the byte of a line feed, and 10 that of a space.
const ENTRIES = [
  ["</s>", [0, 0]],
  ["Kinase", [8.625, 10]],
  ["kinase", [9, 9]],
  ["κB", [-0.5, 2]],
  ["IL-2", [1, 1]],
  ["17", [3, 4]],
];
const EXPECTED = [
  ["kinase", [8.625, 10]],
  ["kappab", [-0.5, 2]],
  ["0", [3, 4]],
];
const TEXT = `6 2\n${ENTRIES.map(([word, vector]) => `${word} ${vector.join(" ")} \n`).join("")}`;
const binary = (after) =>
  Buffer.concat([
    Buffer.from("6 2\n"),
    ...ENTRIES.flatMap(([word, vector]) => [
      Buffer.from(`${word} `),
      Buffer.from(Float32Array.from(vector).buffer),
      Buffer.from(after),
    ]),
  ]);

async function load(name, content, mostWords) {
  const vectors = await readWord2vec(join(scratchFolder({ [name]: content }), name), mostWords);
  return [...vectors].map(([form, vector]) => [form, [...vector]]);
}

test.each([
  ["text", "v.txt", TEXT],
  ["text with a BOM, CRLF and blank lines", "v.vec", `\ufeff${TEXT.replaceAll("\n", "\r\n\r\n")}`],
  ["text with tabs", "v.tsv", TEXT.replaceAll(" ", "\t")],
  ["binary", "v.bin", binary("\n")],
  ["binary without line feeds", "v.bin", binary("")],
  ["gzipped binary", "v.bin.gz", gzipSync(binary("\n"))],
])("reads %s, keeping the first spelling of each one-token form", async (_title, name, content) => {
  expect(await load(name, content)).toEqual(EXPECTED);
});

test("stops at the most words asked for", async () => {
  expect(await load("v.txt", TEXT, 2)).toEqual(EXPECTED.slice(0, 2));
});

test.each([
  ["no header", "kinase 1 2\n", /v\.txt: .*first line must give the number of words/],
  ["a short row", "2 2\nkinase 1 2\nbinds 1\n", /entry 2 of 2 has 1 numbers, not 2/],
  ["a cut binary file", binary("\n").subarray(0, 30), /entry 2 of 6/],
  ["decimal commas", "2 2\nkinase 1,5 2,5\nbinds 1,5 0,5\n", /"kinase" is not all numbers/],
])("refuses %s", async (_title, content, message) => {
  await expect(load("v.txt", content)).rejects.toThrow(message);
});

test("packed vectors are centred, of one length, and survive their file", () => {
  const source = new Map(
    [
      ["a", [11, 10]],
      ["b", [9, 10]],
      ["c", [10, 30]],
      ["d", [10, -10]],
    ].map(([f, v]) => [f, Float32Array.from(v)]),
  );
  const vectors = WordVectors.decode(WordVectors.from(source).encode());
  const matrix = new Float32Array(6);
  ["b", "unknown", "c"].forEach((form, row) => vectors.copy(form, matrix, 2 * row));
  expect([...matrix]).toEqual([-1, 0, 0, 0, 0, 1]);
});
