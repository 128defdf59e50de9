import { LitmillError } from "../document/errors.js";
import { lexiconFiles } from "../lexicon/locations.js";
import { type Precision, PRECISIONS } from "../model/onnx/graph.js";
import { type Device, DEVICES, type Runtime } from "../model/onnx/runtime.js";
import { type Plan, planModels } from "../model/plan.js";
import type { DocumentTransform } from "../stream/stage.js";
import { type SectionOptions, sectionSkipper } from "../text/sections.js";
import { type WorkerOptions, workerStage } from "../workers/stage.js";
import type { Work } from "../workers/steps.js";

export interface ExtractOptions extends WorkerOptions, SectionOptions {
  /** Names of shipped models, or model folders. Default: `proteins` and `genia`. */
  models?: string[];
  /** Use the entities that the documents have, and run no tagger. */
  givenEntities?: boolean;
  device?: Device;
  /** Of the LSTMs on a CPU. Default: `fp32`. */
  precision?: Precision;
  /** Told once, when the models have loaded. */
  onReady?: (run: { models: string[]; workers: number; provider: Runtime["provider"] }) => void;
}

const DEFAULT_MODELS = ["proteins", "genia"];

/** The main job: adds sentences, entities, events and relations, in worker threads and in input order. */
export function extract(options: ExtractOptions = {}): DocumentTransform {
  return modelStage(options, () => ({}));
}

/** Runs models, and in the same workers whatever `further` adds. */
export function modelStage(options: ExtractOptions, further: () => Omit<Work, "models">): DocumentTransform {
  const { models = DEFAULT_MODELS, givenEntities = false, device = "auto", precision = "fp32", onReady } = options;
  if (models.length === 0) throw new LitmillError("BAD_OPTION", "name at least one model");
  if (!DEVICES.includes(device)) {
    throw new LitmillError("BAD_OPTION", `unknown device "${device}"; choose from ${DEVICES.join(", ")}`);
  }
  if (!PRECISIONS.includes(precision)) {
    throw new LitmillError("BAD_OPTION", `unknown precision "${precision}"; choose from ${PRECISIONS.join(", ")}`);
  }

  const skipSections = sectionSkipper(options);
  let plan: Plan;
  let [anyGiven, anyRead] = [false, false];
  return workerStage(options, {
    async plan(warn) {
      plan = await planModels(models, givenEntities);
      plan.warnings.forEach(warn);
      const lexicons = plan.steps.some(({ rules }) => rules) ? lexiconFiles() : undefined;
      return {
        lexicons,
        ...further(),
        models: { steps: plan.steps, taggedTypes: plan.taggedTypes, device, precision },
      };
    },
    onReady: ({ workers, provider }) => onReady?.({ models: plan.names, workers, provider: provider! }),
    admit(document, warn) {
      const { entities = [] } = document;
      anyGiven ||= entities.length > 0;
      anyRead ||= entities.some(({ type }) => plan.readTypes.includes(type));
      if (!givenEntities && entities.some(({ source }) => source === undefined)) {
        warn("the input has entities of its own, which are replaced; to use them, ask for given entities");
      }
      return skipSections(document);
    },
    onEnd(warn) {
      if (!givenEntities || anyRead) return;
      if (anyGiven) warn(`no given entity has a type that the models read (${plan.readTypes.join(", ")})`);
      else warn("entities were to be given, but no document had any");
    },
  });
}
