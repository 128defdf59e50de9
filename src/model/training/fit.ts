import { setImmediate } from "node:timers/promises";
import { LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import { EventObjective } from "../encode-once/event-objective.js";
import { EncodeOnceRegimen } from "../encode-once/regimen.js";
import { TaggerObjective } from "../encode-once/tagger-objective.js";
import { learnSchema } from "../events/schema.js";
import { EVENT_THRESHOLDS } from "../events/task.js";
import { type Labels, type Model, programsOf } from "../model.js";
import { isWindowed } from "../network/architecture.js";
import type { RunnerSource } from "../network/ops.js";
import { parametersOf } from "../network/parameters.js";
import { Random } from "../random.js";
import { sha256 } from "../../stored-files.js";
import type { WordVectors } from "../storage/vectors.js";
import { learnTaggerLabels } from "../tagging/labels.js";
import { TAGGER_THRESHOLDS } from "../tagging/task.js";
import type { Backend } from "../tensorflow/backend.js";
import { DropoutMasks } from "../tensorflow/dropout.js";
import { WindowRegimen } from "../windowed/regimen.js";
import { Checkpoint } from "./checkpoint.js";
import { inherit } from "./inherit.js";
import { Learner } from "./learner.js";
import { Optimizer } from "./optimizer.js";
import type { Corpus, Recipe, Regimen } from "./regimen.js";
import { teach, type Teacher } from "./teacher.js";
import type { Accuracy, Validation } from "./validation.js";

export type Progress =
  | { stage: "start"; parameters: number; resumedAfter: number }
  | { stage: "step"; epoch: number; epochs: number; share: number }
  | {
      stage: "epoch";
      epoch: number;
      epochs: number;
      examples: number;
      loss: number;
      seconds: number;
      validation?: Accuracy;
    };

export interface Fitting {
  name: string;
  recipe: Recipe;
  corpora: Corpus[];
  /** Learn the labels from the held-out documents too, so that every split of the corpora gives the same. */
  sameLabels: boolean;
  vectors: WordVectors;
  /** The model whose weights training starts from. */
  donor?: Model;
  /** A model to imitate on unlabelled documents. The new one takes its schema. */
  distilling?: { teacher: Teacher; runtime: RunnerSource; documents: Document[] };
  backend: Backend;
  checkpointFile: string;
  validation?: Validation;
  onProgress: (progress: Progress) => void;
  signal?: AbortSignal;
}

/** Trains a network's weights, going on from the checkpoint if there is one. */
export async function fit(fitting: Fitting): Promise<Model> {
  const { name, recipe, vectors, validation, onProgress } = fitting;
  const { architecture, epochs, seed } = recipe;
  const labels = learnLabels(fitting);
  const regimen = await regimenFor(labels, fitting);
  const programs = programsOf({ ...labels, architecture, vectors }, regimen);
  const optimizer = new Optimizer(parametersOf(programs), regimen.optimizer, new Random(seed));
  const thresholds = labels.kind === "events" ? EVENT_THRESHOLDS : TAGGER_THRESHOLDS;
  const members = [{ vocabulary: regimen.vocabulary, weights: optimizer.views.kept }];
  const model: Model = { name, ...labels, architecture, thresholds, vectors, members };
  if (fitting.donor) {
    inherit(model, optimizer.views.weights, fitting.donor);
    optimizer.state.kept.set(optimizer.state.weights);
  }

  const checkpoint = new Checkpoint(fitting.checkpointFile, fingerprint(fitting));
  const resumedAfter = await checkpoint.restore(optimizer);
  onProgress({ stage: "start", parameters: optimizer.state.weights.length, resumedAfter });

  const learner = new Learner(fitting.backend, programs, optimizer);
  try {
    for (let epoch = resumedAfter + 1; epoch <= epochs; epoch++) {
      const started = performance.now();
      const random = new Random(seed, epoch);
      const batches = regimen.batches(random, optimizer);
      if (batches.length === 0 && epoch === 1)
        throw new LitmillError("BAD_INPUT", "the corpus has nothing to learn from");
      if (batches.length === 0) break;
      const masks = new DropoutMasks(random);
      let [loss, examples] = [0, 0];
      for (const [index, batch] of batches.entries()) {
        const rate = regimen.rateAt((epoch - 1 + index / batches.length) / epochs);
        loss += learner.step((pass) => regimen.addLosses(pass, batch, epoch, random), batch.length, rate, masks);
        examples += batch.length;
        onProgress({ stage: "step", epoch, epochs, share: (index + 1) / batches.length });
        // Steps are synchronous; this lets signals and output through.
        await setImmediate(undefined, { signal: fitting.signal });
      }
      regimen.endEpoch?.(optimizer, (addLosses) => learner.loss(addLosses));
      await checkpoint.save(optimizer, epoch);
      const accuracy = await validation?.score(model);
      const seconds = (performance.now() - started) / 1000;
      onProgress({ stage: "epoch", epoch, epochs, examples, loss: loss / examples, seconds, validation: accuracy });
    }
  } finally {
    learner.dispose();
  }
  return model;
}

function learnLabels({ recipe: { kind, crossesSentences }, corpora, sameLabels, distilling }: Fitting): Labels {
  if (distilling) return { kind: "events", schema: distilling.teacher.schema };
  const known = corpora.map((corpus) => ({
    ...corpus,
    documents: corpus.documents.concat(sameLabels ? corpus.held : []),
  }));
  return kind === "entities"
    ? { kind, labels: learnTaggerLabels(known) }
    : { kind, schema: { ...learnSchema(known.flatMap(({ documents }) => documents)), crossesSentences } };
}

async function regimenFor(labels: Labels, fitting: Fitting): Promise<Regimen> {
  const { recipe, corpora, vectors, donor, distilling, signal } = fitting;
  const { architecture } = recipe;
  if (!isWindowed(architecture)) {
    const objective = labels.kind === "events" ? new EventObjective(labels.schema) : new TaggerObjective(labels.labels);
    return new EncodeOnceRegimen(architecture, recipe, objective, corpora, vectors, {
      knownWords: donor?.members[0].vocabulary,
      taught: distilling && (await teach(distilling.teacher, distilling.runtime, distilling.documents, signal)),
    });
  }
  if (labels.kind === "events") return new WindowRegimen(labels.schema, recipe, corpora, vectors);
  throw new LitmillError(
    "BAD_OPTION",
    `${architecture.name} finds events and relations; a tagger is bilstm or attention`,
  );
}

function fingerprint({ recipe, corpora, vectors, donor, distilling }: Fitting): string {
  const inherited = [donor, distilling?.teacher].map((model) => model && weightsDigest(model));
  const data = [...corpora, { auxiliary: true, documents: distilling?.documents ?? [] }].map(
    ({ auxiliary, documents }) => [
      auxiliary,
      documents.map(({ text, entities, events, relations }) =>
        sha256(JSON.stringify([text, entities, events, relations])),
      ),
    ],
  );
  return sha256(JSON.stringify([recipe, data, inherited, sha256(vectors.encode())]));
}

export function weightsDigest({ members }: Model): string {
  const arrays = members.flatMap(({ weights }) => [...weights.values()]);
  return sha256(Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength))));
}
