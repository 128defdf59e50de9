import type { Command } from "commander";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { heatMaps } from "../evaluation/analyses/heat-maps.js";
import { attentionMaps } from "../model/attention-maps.js";
import { loadRuntime } from "../model/onnx/runtime.js";
import { findModel, loadModels } from "../model/storage/model-folder.js";
import { read } from "../sources/read.js";
import { collect } from "./option-values.js";

export function define(program: Command): void {
  program
    .command("attention")
    .description("draw a model's attention on one sentence as SVG heat maps, to stdout")
    .argument("<INPUT>", "a document with its entities; for an event model, with its triggers too")
    .requiredOption("-m, --model <name|folder>", "a model whose architecture has attention")
    .option("--id <id>", "which document (default: the first)")
    .option("--mention <text>", "a mention that the sentence or pair must have (repeatable)", collect)
    .action(async (input: string, flags: { model: string; id?: string; mention?: string[] }) => {
      const [model] = await loadModels([findModel(flags.model)]);
      const wanted = ({ id, deleted }: Document): boolean => !deleted && id === (flags.id ?? id);
      const document = (await read(input).find(wanted)) as Document | undefined;
      if (!document) throw new LitmillError("BAD_INPUT", `it has no document ${flags.id ?? "at all"}`, { file: input });
      process.stdout.write(heatMaps(await attentionMaps(model, loadRuntime(), document, flags.mention ?? [])));
    });
}
