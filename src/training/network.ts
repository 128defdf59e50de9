import { rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { scoreDocuments } from "../evaluation/score.js";
import { withoutAnnotations } from "../model/annotations.js";
import type { Model } from "../model/model.js";
import { architectureNamed } from "../model/network/architecture.js";
import { loadRuntime } from "../model/onnx/runtime.js";
import { findModel, loadModels, loadVectors, type ModelCard, saveModel } from "../model/storage/model-folder.js";
import { WordVectors } from "../model/storage/vectors.js";
import { loadBackend } from "../model/tensorflow/backend.js";
import { fit } from "../model/training/fit.js";
import { type Scorers, Validation } from "../model/training/validation.js";
import { readWord2vec } from "../sources/word2vec.js";
import { readCorpora } from "./corpora.js";
import { isPacked, type TrainSettings } from "./options.js";

const CHECKPOINT = "checkpoint.safetensors";

export async function readVectors({ vectors, vectorWords }: TrainSettings): Promise<WordVectors> {
  return isPacked(vectors) ? loadVectors(vectors) : WordVectors.from(await readWord2vec(vectors, vectorWords));
}

/** The models that `init` and `teacher` name. */
export function readForebears({ init, teacher }: TrainSettings): Promise<(Model | undefined)[]> {
  const load = async (name?: string): Promise<Model | undefined> =>
    name === undefined ? undefined : (await loadModels([findModel(name)]))[0];
  return Promise.all([init, teacher].map(load));
}

/** Trains one network, fits its thresholds, and writes it as a model. */
export async function trainNetwork(inputs: string[], settings: TrainSettings): Promise<ModelCard> {
  const { out, seed, onWarning } = settings;
  const { corpora, held, marked, unlabelled, counts } = await readCorpora(inputs, settings);
  const documents = corpora.filter(({ auxiliary }) => !auxiliary).flatMap((corpus) => corpus.documents);
  const kind = settings.kind ?? (has(documents, "events") || has(documents, "relations") ? "events" : "entities");
  if (!(kind === "entities" ? has(documents, "entities") : has(documents, "events") || has(documents, "relations"))) {
    throw new LitmillError("BAD_INPUT", `the corpus has no ${kind} to learn from`);
  }
  const task = settings.task ?? (kind === "events" && !has(documents, "events") ? "relations" : kind);
  // A type that a corpus does not mark is no false alarm there.
  const judgeable = (found: Document): Document =>
    withoutAnnotations(found, ({ type }) => !marked.get(found.id)!.has(type));
  const scorers: Scorers = {
    main: (gold, predicted) => scoreDocuments(gold, predicted.map(judgeable), { task }).total,
    modifier: (gold, predicted) =>
      scoreDocuments(gold, predicted, { task: "events" }).subtotals?.modifications ?? { precision: 0, recall: 0, f: 0 },
  };
  // An unknown task should fail now, not after the first epoch.
  scorers.main([], []);

  const [donor, teacher] = await readForebears(settings);
  if (
    teacher?.kind === "entities" ||
    (kind === "entities" && (teacher || settings.readNames || settings.crossSentences))
  ) {
    throw new LitmillError("BAD_OPTION", "teacher, readNames and crossSentences are for event models, not taggers");
  }
  const vectors = await readVectors(settings);
  const backend = await loadBackend();
  const runtime = loadRuntime();
  for (const { warning } of [backend, runtime]) if (warning) onWarning(warning);
  const validation = held.length > 0 ? new Validation(runtime, held, scorers) : undefined;

  const { epochs, batch, rate, auxiliaryShare, negatives, dropout, units, readNames, layers } = settings;
  const architecture = architectureNamed(settings.architecture, dropout, units, readNames, layers);
  const checkpointFile = join(out, CHECKPOINT);
  const model = await fit({
    name: basename(resolve(out)),
    recipe: {
      kind,
      architecture,
      epochs,
      batch,
      rate,
      seed,
      auxiliaryShare,
      negatives,
      crossesSentences: settings.crossSentences,
    },
    corpora,
    sameLabels: settings.ensemble > 1,
    vectors,
    donor,
    distilling: teacher && { teacher, runtime, documents: unlabelled },
    backend,
    checkpointFile,
    validation,
    onProgress: settings.onProgress,
    signal: settings.signal,
  });

  const fitted = await validation?.fitThresholds(model);
  const round = (percent: number): number => Math.round(percent * 100) / 100;
  const card: ModelCard = {
    ...settings.about,
    training: {
      ...settings.about.training,
      corpora: counts,
      seed,
      epochs,
      batch,
      rate,
      negatives,
      init: donor?.name,
      teacher: teacher && { name: teacher.name, unlabelled: unlabelled.length },
    },
    scores: [fitted?.accuracy ?? []].flat().map(({ precision, recall, f }) => ({
      data: `validation: ${held.length} documents held out of training, on which the thresholds were fitted`,
      task,
      precision: round(precision),
      recall: round(recall),
      f: round(f),
    })),
  };
  const thresholds = fitted?.thresholds ?? model.thresholds;
  await saveModel(out, { ...model, thresholds }, card, settings.linkVectors ? settings.vectors : undefined);
  await rm(checkpointFile, { force: true });
  return card;
}

function has(documents: Document[], field: "entities" | "events" | "relations"): boolean {
  return documents.some((document) => document[field]?.length);
}
