import type { ModelCard } from "../model/storage/model-folder.js";
import { trainEnsemble } from "./ensemble.js";
import { trainNetwork } from "./network.js";
import { resolveOptions, type TrainOptions } from "./options.js";

/** Trains a model on `inputs`, each of them one corpus, and writes its folder. An interrupted run resumes. */
export async function train(inputs: string[], options: TrainOptions): Promise<ModelCard> {
  const settings = resolveOptions(inputs, options);
  return settings.ensemble > 1 ? trainEnsemble(inputs, settings) : trainNetwork(inputs, settings);
}
