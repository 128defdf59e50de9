// Makes an ensemble of models that were trained apart: join-models.js OUT MODEL...
// Run it from the root. It links to the shipped vectors,
// and takes its summary and credits from OUT/about.json if that is there.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ensembleOf } from "../src/model/model.js";
import { loadModels, type ModelCard, readDescription, saveModel } from "../src/model/storage/model-folder.js";

const [out, ...folders] = process.argv.slice(2);
const aboutFile = join(out, "about.json");
const about = existsSync(aboutFile) ? (JSON.parse(readFileSync(aboutFile, "utf8")) as ModelCard) : {};
const members = (await Promise.all(folders.map(readDescription))).map(({ training }) => training);
const ensemble = ensembleOf(await loadModels(folders), basename(out));
await saveModel(out, ensemble, { ...about, training: { members }, scores: [] }, "models/vectors.safetensors");
