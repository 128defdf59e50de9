// Scores shipped models on documents that they were not trained on: accuracy.js [MODEL...] [--precision P] [--record]
// --record also writes the figures into each model.json.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { type Document, evaluate, type EvaluateOptions, read, writeJsonl } from "../src/index.js";
import {
  findModel,
  type ModelDescription,
  readDescription,
  SHIPPED_VECTORS,
} from "../src/model/storage/model-folder.js";
import { printTable, runExtract, scratchPath, sharedData } from "./support.js";
import { txmCorpus } from "./txm/support.js";

interface Trial {
  model: string;
  data: string;
  gold: string;
  extract: string[];
  scorings: EvaluateOptions[];
}

function changeDescription(folder: string, change: (description: ModelDescription) => void): void {
  const file = join(folder, "model.json");
  const description = JSON.parse(readFileSync(file, "utf8")) as ModelDescription;
  change(description);
  writeFileSync(file, `${JSON.stringify(description, null, 2)}\n`);
}

/** A copy of `proteins` that writes the type which it learned from BC2GM, in place of its own. */
function proteinsWritingGene(): string {
  const folder = scratchPath("proteins-gene");
  cpSync(findModel("proteins"), folder, { recursive: true });
  changeDescription(folder, (description) => {
    delete description.checksum;
    description.vectors.file = "vectors.safetensors";
    if (description.kind === "entities") description.labels.written = ["GENE"];
  });
  cpSync(SHIPPED_VECTORS, join(folder, "vectors.safetensors"));
  return folder;
}

/** The tagger that `pathway-entities` starts from has met a sentence of this abstract, in BC2GM. */
async function pc13Unseen(): Promise<string> {
  const file = scratchPath("pc13-unseen.jsonl");
  const unseen = read(sharedData("pc13", "devel")).filter(({ id }: Document) => id !== "PMID-8386592");
  await pipeline(unseen, writeJsonl(file));
  return file;
}

const devel = (task: string): string => sharedData(task, "devel");

const given = (model: string, task: string, modes = ["primary"]): Trial => ({
  model,
  data: `${task.toUpperCase()} devel, entities given`,
  gold: devel(task),
  extract: ["--model", model, "--given-entities"],
  scorings: modes.map((mode) => ({ task, mode })),
});
const raw = (model: string, task: string, gold = devel(task)): Trial => ({
  model,
  data: `${task.toUpperCase()} devel, raw text`,
  gold,
  extract: ["--model", model],
  scorings: [{ task }],
});
const tagging = (model: string, data: string, gold: string, rules = {}, folder = model): Trial => ({
  model,
  data,
  gold,
  extract: ["--model", folder],
  scorings: [{ task: "entities", ...rules }],
});

const ANY_TYPE = { ignoreTypes: true };
const TRIALS: Trial[] = [
  given("genia", "ge11", ["primary", "task2", "task3"]),
  given("genia", "ge09"),
  given("genia", "ge13"),
  raw("genia", "ge11"),
  given("genia-ensemble", "ge11"),
  raw("genia-ensemble", "ge11"),
  ...Object.entries({ epigenetics: "epi11", infections: "id11", parts: "rel11", cancer: "cg13" }).flatMap(
    ([model, task]) => [given(model, task), raw(model, task)],
  ),
  given("pathways", "pc13"),
  raw("pathways", "pc13", await pc13Unseen()),
  tagging("proteins", "GE11 devel", devel("ge11")),
  tagging("proteins", "BC2GM test", sharedData("bc2gm", "test"), ANY_TYPE),
  tagging(
    "proteins",
    "BC2GM test, by its unwritten GENE type",
    sharedData("bc2gm", "test"),
    ANY_TYPE,
    proteinsWritingGene(),
  ),
  tagging("infection-entities", "ID11 devel, all but proteins", devel("id11"), {
    types: ["Chemical", "Organism", "Regulon-operon", "Two-component-system"],
  }),
  tagging("cancer-entities", "CG13 devel", devel("cg13")),
  tagging("pathway-entities", "PC13 devel", await pc13Unseen()),
  ...Object.entries({
    "BC5CDR test": ["bc5cdr", "DrugCompound", "Disease"],
    "NCBI Disease test": ["ncbi-disease", "Disease"],
    "AnatEM test": ["anatem", "Tissue"],
    "JNLPBA test": ["jnlpba", "Protein", "Gene", "mRNAcDNA", "CellLine", "CellType"],
    "LINNAEUS test": ["linnaeus", "Species"],
    "GNormPlus test, genes": ["gnormplus", "GOMOP"],
    "NLM-Gene test, genes": ["nlm-gene", "GOMOP"],
    "tmVar 3 test, variants": ["tmvar3", "Mutant"],
    "GENIA complexes in GE09 devel": ["genia-term", "Complex"],
    "GENIA domains in GE09 devel": ["genia-term", "Fragment"],
  }).map(([data, [corpus, ...types]]) => tagging("txm-entities", data, txmCorpus(`${corpus}-test`), { types })),
  {
    ...given("ppi", "ge09"),
    data: "protein pairs of GE09 devel",
    gold: txmCorpus("ge09-pairs-test"),
    scorings: [{ task: "relations", mode: "unordered" }],
  },
];

const { values: flags, positionals: wanted } = parseArgs({
  options: { record: { type: "boolean" }, precision: { type: "string", default: "fp32" } },
  allowPositionals: true,
});
const chosen = TRIALS.filter(({ model }) => wanted.length === 0 || wanted.includes(model));

const round = (percent: number): number => Math.round(percent * 100) / 100;
const results = [];
for (const { model, data, gold, extract, scorings } of chosen) {
  const { output } = runExtract([gold, ...extract, "--device", "cpu", "--precision", flags.precision]);
  for (const scoring of scorings) {
    const { task, mode, total, intervals } = await evaluate(gold, output, { ...scoring, bootstrap: true });
    const [precision, recall, f] = [total.precision, total.recall, total.f].map(round);
    const score = { data, task: mode === "primary" ? task : `${task} ${mode}`, precision, recall, f };
    results.push({ model, score, interval: intervals!.f });
  }
}

printTable(
  ["Model", "Data", "Task", "P", "R", "F", "95% interval"],
  results.map(({ model, score: { data, task, precision, recall, f }, interval }) => [
    `\`${model}\``,
    data,
    task,
    ...[precision, recall, f].map((percent) => percent.toFixed(1)),
    interval.map((percent) => percent.toFixed(1)).join("–"),
  ]),
);

const changes = [];
for (const { model, score } of results) {
  const { scores = [] } = await readDescription(findModel(model));
  const recorded = scores.find(({ data, task }) => data === score.data && task === score.task);
  if (recorded && recorded.f !== score.f) changes.push({ model, ...score, change: score.f - recorded.f });
}
if (changes.length > 0) {
  printTable(
    ["Model", "Data", "Task", "F against model.json"],
    changes
      .sort((a, b) => a.change - b.change)
      .map(({ model, data, task, change }) => [`\`${model}\``, data, task, change.toFixed(2)]),
  );
}

if (flags.record) {
  for (const name of new Set(results.map(({ model }) => model))) {
    const scores = results.filter(({ model }) => model === name).map(({ score }) => score);
    changeDescription(findModel(name), (description) => {
      const validation = (description.scores ?? []).filter(({ data }) => data.startsWith("validation"));
      description.scores = [...scores, ...validation];
    });
  }
}
