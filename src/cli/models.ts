import type { Command } from "commander";
import { findModel, type ModelDescription, readDescription, shippedModels } from "../model/storage/model-folder.js";
import { RULE_TYPES } from "../txm/scheme.js";

export function define(program: Command): void {
  program
    .command("models")
    .description("list models with their types, scores, credit and licence")
    .argument("[MODEL...]", "names or folders (default: every shipped model)")
    .option("--json", "print each model.json on one line")
    .action(async (models: string[], { json }: { json?: boolean }) => {
      const folders = (models.length > 0 ? models : shippedModels()).map(findModel);
      const descriptions = await Promise.all(folders.map(readDescription));
      console.log(descriptions.map((model) => (json ? JSON.stringify(model) : card(model))).join(json ? "\n" : "\n\n"));
    });
}

function card(model: ModelDescription): string {
  const rows: [string, string[]][] = [
    ...typeRows(model).map(([label, types]): [string, string[]] => [label, types.length > 0 ? [types.join(", ")] : []]),
    ["scores", (model.scores ?? []).map(({ data, task, f }) => `F ${f.toFixed(1)} (${task}) on ${data}`)],
    ["data", (model.data ?? []).map(({ name, credit, licence }) => `${name}: ${credit}; ${licence}`)],
    ["licence", model.licence === undefined ? [] : [model.licence]],
  ];
  const lines = rows.flatMap(([label, values]) =>
    values.map((value, index) => `  ${(index === 0 ? label : "").padEnd(10)}${value}`),
  );
  return [model.summary === undefined ? model.name : `${model.name}: ${model.summary}`, ...lines].join("\n");
}

function typeRows(model: ModelDescription): [string, string[]][] {
  if (model.kind === "entities") {
    return [
      ["entities", model.labels.written],
      ["by rule", model.rules ? RULE_TYPES : []],
    ];
  }
  const { given, secondary, events, relations, modifiers } = model.schema;
  return [
    ["reads", given],
    ["entities", secondary],
    ["events", events.map(({ type }) => type)],
    ["relations", relations.map(({ type }) => type)],
    ["modifiers", modifiers],
  ];
}
