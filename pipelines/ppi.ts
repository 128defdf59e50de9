// Papers in, protein interactions out: what the curators of the ITI TXM corpus marked, in its XML.
import { curate, type StageRecipe } from "litmill";
import { CURATION_OPTIONS, modelOptions, type ModelValues } from "./lib/model-options.js";

export default {
  description: "find protein interactions, with identifiers and details",
  to: "txm",
  options: CURATION_OPTIONS,
  stages: (context, values) => [curate({ ...context, ...modelOptions(values), scheme: "ppi" })],
} satisfies StageRecipe<ModelValues>;
