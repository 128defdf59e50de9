import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import {
  findModel,
  loadModels,
  loadVectors,
  readDescription,
  shippedModels,
} from "../../src/model/storage/model-folder.js";
import { WordVectors } from "../../src/model/storage/vectors.js";
import { packagePath } from "../../src/package-root.js";
import { readWord2vec } from "../../src/sources/word2vec.js";
import { scratchFolder } from "../helpers/cli.js";
import { expectRefusalOf, fuzz } from "../helpers/fuzz.js";

const DAMAGE = {
  emptied: () => "",
  "cut short": (bytes) => bytes.subarray(0, bytes.length >> 1),
  "changed in the middle": (bytes) => bytes.with(bytes.length >> 1, bytes[bytes.length >> 1] ^ 1),
};

function copyOf(name) {
  const models = scratchFolder();
  for (const part of [name, "vectors.safetensors"]) {
    cpSync(packagePath("models", part), join(models, part), { recursive: true });
  }
  return join(models, name);
}

describe.each(Object.keys(DAMAGE))("%s", (how) => {
  test.each(["model.json", "weights.safetensors", "../vectors.safetensors"])("%s is named as damaged", async (name) => {
    const folder = copyOf("genia");
    const file = join(folder, name);
    writeFileSync(file, DAMAGE[how](readFileSync(file)));
    await expect(loadModels([folder])).rejects.toMatchObject({
      ...{ code: "BAD_MODEL", place: { file } },
      reason: expect.stringMatching(/^the model is damaged: /),
    });
  });
});

test("gzipped weights load, and are named if they are damaged", async () => {
  const folder = copyOf("parts");
  const plain = join(folder, "weights.safetensors");
  const packed = gzipSync(readFileSync(plain), { level: 1 });
  rmSync(plain);
  writeFileSync(`${plain}.gz`, packed);
  expect(await loadModels([folder])).toMatchObject([{ name: "parts" }]);
  writeFileSync(`${plain}.gz`, DAMAGE["cut short"](packed));
  await expect(loadModels([folder])).rejects.toThrow(/safetensors\.gz: the model is damaged/);
});

test("every shipped model has a checksum of its description", async () => {
  for (const name of shippedModels()) expect((await readDescription(findModel(name))).checksum).toHaveLength(64);
});

test.each(["txm-entities", "genia"])("a mutant of %s's description is refused, or means the same", async (name) => {
  const original = await readDescription(findModel(name));
  const meaning = ({ kind, architecture, schema, labels, rules }) => ({ kind, architecture, schema, labels, rules });
  const folder = scratchFolder();
  // Without the card, which most mutations would fall in.
  await fuzz(JSON.stringify({ ...original, data: [], training: {}, scores: [] }), 150, async (bytes) => {
    writeFileSync(join(folder, "model.json"), bytes);
    const read = await readDescription(folder).catch((error) => expectRefusalOf(error, folder));
    if (read?.checksum) expect(meaning(read)).toEqual(meaning(original));
  });
});

test.each([
  [{ mention: 0.9, consensus: 0, abbreviation: 1 }, undefined],
  [{ mention: "0.9", consensus: 0.5 }, /"mention" must be a number from 0 to 1/],
  [{ mention: 45, consensus: 0.5 }, /"mention" must be a number from 0 to 1/],
  [{ consensus: 0.5 }, /"mention" must be a number/],
  [{ mention: 0.5, consensus: 0.5, abreviation: 0.5 }, /unknown threshold "abreviation"/],
])("the thresholds may be edited: %j", async (thresholds, fault) => {
  const edited = { ...(await readDescription(findModel("proteins"))), name: "ours", thresholds };
  const reading = readDescription(scratchFolder({ "model.json": JSON.stringify(edited) }));
  await (fault ? expect(reading).rejects.toThrow(fault) : expect(reading).resolves.toEqual(edited));
});

const VECTORS = new Map([
  ["kinase", Float32Array.of(8.625, 10)],
  ["κb", Float32Array.of(-0.5, 2)],
]);

test("a mutant of a safetensors file is a whole table, or is named as damaged", async () => {
  const path = join(scratchFolder(), "vectors.safetensors");
  await fuzz(WordVectors.from(VECTORS).encode(), 300, async (bytes) => {
    writeFileSync(path, bytes);
    const vectors = await loadVectors(path).catch((error) => expectRefusalOf(error, path));
    if (vectors) expect(vectors.width).toBe(2);
  });
});

test.each([
  ["text", ([word, vector]) => [`${word} ${vector.join(" ")}\n`]],
  ["binary", ([word, vector]) => [`${word} `, vector.buffer, "\n"]],
])("a mutant of word2vec's %s format gives vectors of one width, or an error that names it", async (_kind, entry) => {
  const path = join(scratchFolder(), "vectors");
  const content = Buffer.concat(["2 2\n", ...[...VECTORS].flatMap(entry)].map((piece) => Buffer.from(piece)));
  await fuzz(content, 150, async (bytes) => {
    writeFileSync(path, bytes);
    const vectors = [...((await readWord2vec(path).catch((error) => expectRefusalOf(error, path)))?.values() ?? [])];
    for (const vector of vectors)
      expect([vector.length, vector.every(Number.isFinite)]).toEqual([vectors[0].length, true]);
  });
});
