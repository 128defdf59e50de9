// Papers in, tissue expression out: what the curators of the ITI TXM corpus marked, in its XML.
import { curate, type StageRecipe } from "litmill";
import { CURATION_OPTIONS, modelOptions, type ModelValues } from "./lib/model-options.js";

export default {
  description: "find tissue expression, with identifiers and details",
  to: "txm",
  options: CURATION_OPTIONS,
  stages: (context, values) => [curate({ ...context, ...modelOptions(values), scheme: "te" })],
} satisfies StageRecipe<ModelValues>;
