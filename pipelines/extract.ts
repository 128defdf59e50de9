// Every document in, the same documents out with their entities and events: `litmill extract` as a recipe,
// which a Slurm cluster can run.
import { extract, type StageRecipe } from "litmill";
import { MODEL_OPTIONS, modelOptions, type ModelValues } from "./lib/model-options.js";

export default {
  description: "find entities, events and relations",
  options: MODEL_OPTIONS,
  stages: (context, values) => [extract({ ...context, ...modelOptions(values) })],
} satisfies StageRecipe<ModelValues>;
