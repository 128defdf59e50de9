// Scores the shipped models on documents that they were not trained on. --record also writes the
// figures into each model.json.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, type EvaluateOptions } from "../src/evaluation/evaluate.js";
import { findModel, type ModelDescription, SHIPPED_VECTORS } from "../src/model/storage/model-folder.js";
import { printTable, runExtract, scratchPath, sharedData } from "./support.js";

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
    description.vectors.file = "vectors.safetensors";
    if (description.kind === "entities") description.labels.written = ["GENE"];
  });
  cpSync(SHIPPED_VECTORS, join(folder, "vectors.safetensors"));
  return folder;
}

const givenProteins = (task: string, modes: string[]): Trial => ({
  model: "genia",
  data: `${task.toUpperCase()} devel, proteins given`,
  gold: sharedData(task, "devel"),
  extract: ["--given-entities"],
  scorings: modes.map((mode) => ({ task, mode })),
});
const tagging = (data: string, gold: string, model = "proteins"): Trial => ({
  model: "proteins",
  data,
  gold,
  extract: ["--model", model],
  scorings: [{ task: "entities", ignoreTypes: true }],
});

const TRIALS: Trial[] = [
  givenProteins("ge11", ["primary", "task2", "task3"]),
  givenProteins("ge09", ["primary"]),
  givenProteins("ge13", ["primary"]),
  { ...givenProteins("ge11", ["primary"]), data: "GE11 devel, raw text through proteins", extract: [] },
  tagging("GE11 devel", sharedData("ge11", "devel")),
  tagging("BC2GM test", sharedData("bc2gm", "test")),
  tagging("BC2GM test, by its unwritten GENE type", sharedData("bc2gm", "test"), proteinsWritingGene()),
];

const round = (percent: number): number => Math.round(percent * 100) / 100;
const results = [];
for (const { model, data, gold, extract, scorings } of TRIALS) {
  const { output } = runExtract([gold, ...extract]);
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

if (process.argv.includes("--record")) {
  for (const name of new Set(results.map(({ model }) => model))) {
    const scores = results.filter(({ model }) => model === name).map(({ score }) => score);
    changeDescription(findModel(name), (description) => {
      const validation = (description.scores ?? []).filter(({ data }) => data.startsWith("validation"));
      description.scores = [...scores, ...validation];
    });
  }
}
