import { LitmillError } from "../document/errors.js";
import { lexiconFiles } from "../lexicon/locations.js";
import type { Runtime } from "../model/onnx/runtime.js";
import { type Plan, planModels } from "../model/plan.js";
import type { Times } from "../model/stopwatch.js";
import type { DocumentTransform } from "../stream/stage.js";
import type { SectionOptions } from "../text/sections.js";
import { checkDeviceOptions, chooseDevice, type DeviceOptions } from "../workers/device-choice.js";
import type { GpuPool } from "../workers/device-pool.js";
import { type WorkerOptions, workerStage } from "../workers/stage.js";
import type { Work } from "../workers/steps.js";

export interface ExtractOptions extends WorkerOptions, SectionOptions, DeviceOptions {
  /** Names of shipped models, or model folders. Default: `proteins` and `genia`. */
  models?: string[];
  /** Use the entities that the documents have, and run no tagger. */
  givenEntities?: boolean;
  /** Told once, when the models have loaded. */
  onReady?: (run: { models: string[]; workers: number; provider: Runtime["provider"] }) => void;
}

/** A GPU needs the sentences of about a thousand abstracts to fill its batches. */
const GPU_BATCH_SCALE = 16;
const DEFAULT_MODELS = ["proteins", "genia"];

/** The main job: adds sentences, entities, events and relations, in worker threads and in input order. */
export function extract(options: ExtractOptions = {}): DocumentTransform {
  return modelStage(options);
}

/** Runs models, and in the same workers whatever `further` adds. */
export function modelStage(
  options: ExtractOptions & { onTimes?: (times: Times) => void },
  further: () => Omit<Work, "models"> = () => ({}),
): DocumentTransform {
  const { models = DEFAULT_MODELS, givenEntities = false, sections, skipSections, onReady, onTimes } = options;
  if (models.length === 0) throw new LitmillError("BAD_OPTION", "name at least one model");
  const deviceOptions = checkDeviceOptions(options);

  let plan: Plan;
  let gpus: GpuPool | undefined;
  let [anyGiven, anyRead] = [false, false];
  const stage: DocumentTransform = workerStage(options, {
    async plan(warn, isOnlyPlanned) {
      plan = await planModels(models, givenEntities);
      plan.warnings.forEach(warn);
      const lexicons = plan.steps.some(({ rules }) => rules) ? lexiconFiles() : undefined;
      const work = { lexicons, ...further() };
      const { choice, pool } = isOnlyPlanned
        ? { choice: { precision: deviceOptions.precision } }
        : await chooseDevice(deviceOptions, (error) => stage.destroy(error));
      gpus = pool;
      return { ...work, models: { steps: plan.steps, taggedTypes: plan.taggedTypes, ...choice } };
    },
    batchScale: () => (gpus ? GPU_BATCH_SCALE : 1),
    close: async () => gpus?.close(),
    onReady: ({ workers, provider }) => onReady?.({ models: plan.names, workers, provider: provider! }),
    onTimes,
    sections: { sections, skipSections },
    onInput({ entityTypes, hasOwnEntities }, warn) {
      anyGiven ||= entityTypes.size > 0;
      anyRead ||= plan.readTypes.some((type) => entityTypes.has(type));
      if (!givenEntities && hasOwnEntities) {
        warn("the input has entities of its own, which are replaced; to use them, ask for given entities");
      }
    },
    onEnd(warn) {
      if (!givenEntities || anyRead) return;
      if (anyGiven) warn(`no given entity has a type that the models read (${plan.readTypes.join(", ")})`);
      else warn("entities were to be given, but no document had any");
    },
  });
  return stage;
}
