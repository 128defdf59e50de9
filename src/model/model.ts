import { LitmillError } from "../document/errors.js";
import { taggerProgram, wordsProgram } from "./encode-once/encoder.js";
import { eventPrograms } from "./encode-once/heads.js";
import type { Schema } from "./events/schema.js";
import { Structure } from "./events/structure.js";
import { EventTask } from "./events/task.js";
import { type Architecture, isWindowed } from "./network/architecture.js";
import type { Program, Weights } from "./network/ops.js";
import type { WordVectors } from "./storage/vectors.js";
import type { TaggerLabels } from "./tagging/labels.js";
import { TaggerTask } from "./tagging/task.js";
import type { Task, Thresholds } from "./task.js";
import { windowPrograms } from "./windowed/programs.js";

/** What a model finds. */
export type Labels = { kind: "entities"; labels: TaggerLabels } | { kind: "events"; schema: Schema };

/** One trained network. */
export interface Member {
  vocabulary: string[];
  weights: Weights;
}

/** One network, or an ensemble of them, and all that it needs to run. */
export type Model = Labels & {
  name: string;
  architecture: Architecture;
  thresholds: Thresholds;
  vectors: WordVectors;
  members: Member[];
};

export function taskOf(model: Labels): Task {
  return model.kind === "entities" ? new TaggerTask(model.labels) : new EventTask(model.schema);
}

export function programsOf(
  model: Labels & Pick<Model, "architecture" | "vectors">,
  { vocabulary }: Pick<Member, "vocabulary">,
): Record<string, Program> {
  const { architecture, vectors } = model;
  if (isWindowed(architecture)) {
    if (model.kind === "entities") throw new Error("a window network is never a tagger");
    return windowPrograms(architecture, new Structure(model.schema), vectors.width);
  }
  const words = wordsProgram(architecture, vectors.width, vocabulary.length + 1);
  return model.kind === "entities"
    ? { words, encoder: taggerProgram(architecture, model.labels.types.length) }
    : { words, ...eventPrograms(architecture, new Structure(model.schema)) };
}

/** The networks of models that differ in nothing but weights and thresholds, under the mean of those thresholds. */
export function ensembleOf(models: Model[], name: string): Model {
  const [first] = models;
  const design = (model: Model): string =>
    JSON.stringify([model.kind === "events" ? model.schema : model.labels, { ...model.architecture, dropout: 0 }]);
  const odd = models.find((model) => design(model) !== design(first) || model.vectors !== first.vectors);
  if (odd) throw new LitmillError("BAD_MODEL", `${odd.name} has other labels, layers or vectors than ${first.name}`);
  const mean = (key: string): number =>
    Number((models.reduce((sum, { thresholds }) => sum + thresholds[key], 0) / models.length).toFixed(3));
  const thresholds = Object.fromEntries(Object.keys(first.thresholds).map((key) => [key, mean(key)]));
  return { ...first, name, thresholds, members: models.flatMap(({ members }) => members) };
}
