// Packs a word2vec file into the table that the shipped models share: pack-vectors IN.vec OUT.safetensors
import { writeFile } from "node:fs/promises";
import { WordVectors } from "../src/model/storage/vectors.js";
import { readWord2vec } from "../src/sources/word2vec.js";

const [input, output] = process.argv.slice(2);
await writeFile(output, WordVectors.from(await readWord2vec(input)).encode());
