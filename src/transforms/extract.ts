import { availableParallelism } from "node:os";
import { LitmillError } from "../document/errors.js";
import { type Precision, PRECISIONS } from "../model/onnx/graph.js";
import { type Device, DEVICES, type Runtime } from "../model/onnx/runtime.js";
import { planModels } from "../model/plan.js";
import { WorkerPool } from "../model/pool.js";
import { type BatchProcessor, OrderedBatches } from "../stream/ordered-batches.js";
import type { DocumentTransform, StageOptions } from "../stream/stage.js";
import { type SectionOptions, sectionSkipper } from "../text/sections.js";

export interface ExtractOptions extends StageOptions, SectionOptions {
  /** Names of shipped models, or model folders. Default: `proteins` and `genia`. */
  models?: string[];
  /** Use the entities that the documents have, and run no tagger. */
  givenEntities?: boolean;
  /** The most worker threads. Default: one for each core. */
  workers?: number;
  device?: Device;
  /** Of the LSTMs on a CPU. Default: `fp32`. */
  precision?: Precision;
  /** Told once, when the models have loaded. */
  onReady?: (run: { models: string[]; workers: number; provider: Runtime["provider"] }) => void;
  /** Default: `process.emitWarning`. */
  onWarning?: (message: string) => void;
}

const DEFAULT_MODELS = ["proteins", "genia"];
const MOST_WORKERS = 1024;

/** Each worker has its next batch waiting, so that none idles while results are passed on. */
const BATCHES_A_WORKER = 2;

/** The main job: adds sentences, entities, events and relations, in worker threads and in input order. */
export function extract(options: ExtractOptions = {}): DocumentTransform {
  const { models = DEFAULT_MODELS, givenEntities = false, workers = availableParallelism(), device = "auto" } = options;
  const { precision = "fp32", onReady, onWarning = (message) => process.emitWarning(message) } = options;
  if (models.length === 0) throw new LitmillError("BAD_OPTION", "name at least one model");
  if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
    throw new LitmillError("BAD_OPTION", `workers must be a whole number from 1 to ${MOST_WORKERS}`);
  }
  if (!DEVICES.includes(device)) {
    throw new LitmillError("BAD_OPTION", `unknown device "${device}"; choose from ${DEVICES.join(", ")}`);
  }
  if (!PRECISIONS.includes(precision)) {
    throw new LitmillError("BAD_OPTION", `unknown precision "${precision}"; choose from ${PRECISIONS.join(", ")}`);
  }

  const skipSections = sectionSkipper(options);
  let pool: WorkerPool | undefined;
  let expectsEntities = givenEntities;
  let mayWarnOfReplacing = !givenEntities;
  const processor: BatchProcessor = {
    async open() {
      const { folders, names, taggedTypes, warnings } = await planModels(models, givenEntities);
      pool = new WorkerPool({ folders, device, precision, taggedTypes }, workers);
      const { provider, warning } = await pool.prepare();
      for (const message of warning ? [...warnings, warning] : warnings) onWarning(message);
      onReady?.({ models: names, workers, provider });
    },
    process(batch) {
      if (batch.some(({ entities }) => entities?.length)) expectsEntities = false;
      if (mayWarnOfReplacing && batch.some(({ entities }) => entities?.some(({ source }) => source === undefined))) {
        mayWarnOfReplacing = false;
        onWarning("the input has entities of its own, which are replaced; to use them, ask for given entities");
      }
      return pool!.annotate(batch.map((document) => (document.deleted ? document : skipSections(document))));
    },
    close: async () => pool?.close(),
  };
  return new OrderedBatches(processor, BATCHES_A_WORKER * workers, options).once("finish", () => {
    if (expectsEntities) onWarning("entities were to be given, but no document had any");
  });
}
