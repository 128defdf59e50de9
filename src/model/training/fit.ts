import { setImmediate } from "node:timers/promises";
import { LitmillError } from "../../document/errors.js";
import { EventObjective } from "../events/objective.js";
import { wordsOf } from "../features/tokens.js";
import { learnVocabulary } from "../features/words.js";
import { type Model, programsOf } from "../model.js";
import type { Architecture } from "../network/encoder.js";
import { parametersOf } from "../onnx/graph.js";
import { Random } from "../random.js";
import { sha256 } from "../storage/files.js";
import type { WordVectors } from "../storage/vectors.js";
import { TaggerObjective } from "../tagging/objective.js";
import type { Backend } from "../tensorflow/backend.js";
import { DropoutMasks } from "../tensorflow/dropout.js";
import { Checkpoint } from "./checkpoint.js";
import { Learner, trainingBatches } from "./learner.js";
import type { Corpus, Example, Objective } from "./objective.js";
import { Optimizer, rateAt } from "./optimizer.js";
import type { Accuracy, Validation } from "./validation.js";

/** All that decides the trained weights, besides the data. */
export interface Recipe {
  kind: Model["kind"];
  architecture: Architecture;
  epochs: number;
  /** Sentences a step. */
  batch: number;
  rate: number;
  seed: number;
  /** The share of the auxiliary corpora's sentences that an epoch draws. */
  auxiliaryShare: number;
}

export type Progress =
  | { stage: "start"; windows: number; parameters: number; resumedAfter: number }
  | { stage: "step"; epoch: number; share: number }
  | { stage: "epoch"; epoch: number; loss: number; seconds: number; validation?: Accuracy };

export interface Fitting {
  name: string;
  recipe: Recipe;
  corpora: Corpus[];
  vectors: WordVectors;
  backend: Backend;
  checkpointFile: string;
  validation?: Validation;
  onProgress: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Trains a network's weights, going on from the checkpoint if there is one. */
export async function fit(fitting: Fitting): Promise<Model> {
  const { name, recipe, corpora, vectors, validation, onProgress } = fitting;
  const { architecture, epochs, seed } = recipe;
  const objective: Objective = new (recipe.kind === "events" ? EventObjective : TaggerObjective)(architecture, corpora);
  const examplesOf = (auxiliary: boolean): Example[] =>
    corpora.filter((corpus) => corpus.auxiliary === auxiliary).flatMap((corpus) => objective.examples(corpus));
  const [main, auxiliary] = [examplesOf(false), examplesOf(true)];
  if (main.length === 0) throw new LitmillError("BAD_INPUT", "the corpus has no sentence to learn from");

  const vocabulary = learnVocabulary(wordsOf([...main, ...auxiliary].map(({ window }) => window)));
  const { labels, thresholds } = objective;
  const model: Model = { name, ...labels, architecture, thresholds, vocabulary, vectors, weights: new Map() };
  const optimizer = new Optimizer(parametersOf(programsOf(model)), new Random(seed));
  model.weights = optimizer.byName(optimizer.state.average);

  const checkpoint = new Checkpoint(fitting.checkpointFile, fingerprint(fitting));
  const resumedAfter = await checkpoint.restore(optimizer);
  const drawn = Math.round(auxiliary.length * recipe.auxiliaryShare);
  onProgress({
    stage: "start",
    windows: main.length + drawn,
    parameters: optimizer.state.weights.length,
    resumedAfter,
  });

  const learner = new Learner(fitting.backend, model, objective, optimizer);
  try {
    for (let epoch = resumedAfter + 1; epoch <= epochs; epoch++) {
      const started = performance.now();
      const random = new Random(seed, epoch);
      const batches = trainingBatches([...main, ...random.shuffled(auxiliary).slice(0, drawn)], recipe.batch, random);
      const masks = new DropoutMasks(random);
      let loss = 0;
      for (const [index, batch] of batches.entries()) {
        const share = (index + 1) / batches.length;
        const rate = rateAt((epoch - 1 + index / batches.length) / epochs, recipe.rate);
        loss += learner.step(batch, epoch, rate, random, masks);
        onProgress({ stage: "step", epoch, share });
        // Steps are synchronous; this lets signals and output through.
        await setImmediate(undefined, { signal: fitting.signal });
      }
      await checkpoint.save(optimizer, epoch);
      const accuracy = await validation?.score(model);
      const seconds = (performance.now() - started) / 1000;
      onProgress({ stage: "epoch", epoch, loss: loss / (main.length + drawn), seconds, validation: accuracy });
    }
  } finally {
    learner.dispose();
  }
  return model;
}

function fingerprint({ recipe, corpora, vectors }: Fitting): string {
  const data = corpora.map(({ auxiliary, documents }) => [
    auxiliary,
    documents.map(({ text, entities, events, relations }) =>
      sha256(JSON.stringify([text, entities, events, relations])),
    ),
  ]);
  return sha256(JSON.stringify([recipe, data, sha256(vectors.encode())]));
}
