import type { Schema } from "./events/schema.js";
import { EventTask } from "./events/task.js";
import { type Architecture, wordsProgram } from "./network/encoder.js";
import type { Program, Weights } from "./network/ops.js";
import type { WordVectors } from "./storage/vectors.js";
import { type TaggerLabels, TaggerTask } from "./tagging/task.js";
import type { Task, Thresholds } from "./task.js";

/** What a model finds. */
export type Labels = { kind: "entities"; labels: TaggerLabels } | { kind: "events"; schema: Schema };

/** A network and all that it needs to run. */
export type Model = Labels & {
  name: string;
  architecture: Architecture;
  thresholds: Thresholds;
  vocabulary: string[];
  vectors: WordVectors;
  weights: Weights;
};

export function taskOf(model: Labels & Pick<Model, "architecture">): Task {
  return model.kind === "entities"
    ? new TaggerTask(model.architecture, model.labels)
    : new EventTask(model.architecture, model.schema);
}

export function programsOf(model: Model): Record<string, Program> {
  const words = wordsProgram(model.architecture, model.vectors.width, model.vocabulary.length + 1);
  return { words, ...taskOf(model).programs };
}
