import { failOnError, LitmillError } from "../document/errors.js";
import { type Architecture, DEFAULT_ARCHITECTURE } from "../model/network/encoder.js";
import { type ModelCard, SHIPPED_VECTORS } from "../model/storage/model-folder.js";
import type { Progress } from "../model/training/fit.js";
import type { StageOptions } from "../stream/stage.js";

export interface TrainOptions extends StageOptions {
  /** The model's folder. It also holds the checkpoint while training runs. */
  out: string;
  /** `entities` trains a tagger. The default is `events` if the corpus has events or relations. */
  kind?: "entities" | "events";
  /** Corpora that only help the encoder. */
  auxiliary?: string[];
  /** The share of their sentences that each epoch draws. */
  auxiliaryShare?: number;
  /** Scoring sets: a document that overlaps one is not trained on. */
  exclude?: string[];
  /** Types of entity, event or relation to leave out. */
  ignore?: string[];
  /** The share of each corpus's documents that is held out, to show scores and fit thresholds on. */
  validation?: number;
  /** The `evaluate` task that scores them. */
  task?: string;
  epochs?: number;
  /** Sentences a step. */
  batch?: number;
  /** The peak learning rate. */
  rate?: number;
  dropout?: number;
  /** LSTM units a direction. */
  units?: number;
  seed?: number;
  /** A word2vec file, text or binary, or another model's `vectors.safetensors`. */
  vectors?: string;
  /** How many words of a word2vec file to keep. */
  vectorWords?: number;
  /** Refer to the `.safetensors` file of vectors, and do not copy it into the model. */
  linkVectors?: boolean;
  /** Goes into `model.json`. */
  about?: ModelCard;
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
}

export const TRAIN_DEFAULTS = {
  auxiliary: [] as string[],
  auxiliaryShare: 1,
  exclude: [] as string[],
  ignore: [] as string[],
  validation: 0.1,
  epochs: 30,
  batch: 32,
  rate: 0.004,
  dropout: DEFAULT_ARCHITECTURE.dropout,
  units: DEFAULT_ARCHITECTURE.units,
  seed: 1,
  vectors: SHIPPED_VECTORS,
  // word2vec lists frequent words first, and the millions after these would only cost memory.
  vectorWords: 200_000,
  linkVectors: false,
  about: {} as ModelCard,
  onError: failOnError,
  onProgress: (() => {}) as (progress: Progress) => void,
  onWarning: (message: string): void => process.emitWarning(message),
};

export type TrainSettings = typeof TRAIN_DEFAULTS & TrainOptions & { architecture: Architecture };

export function isPacked(vectors: string): boolean {
  return vectors.endsWith(".safetensors");
}

export function resolveOptions(inputs: string[], options: TrainOptions): TrainSettings {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const settings = { ...TRAIN_DEFAULTS, ...given } as typeof TRAIN_DEFAULTS & TrainOptions;
  const { kind, validation, auxiliaryShare, rate, dropout, units } = settings;
  const checks: [boolean, string][] = [
    [inputs.length > 0, "name at least one corpus"],
    [Boolean(settings.out), "out must name the model's folder"],
    [kind === undefined || kind === "entities" || kind === "events", "kind must be entities or events"],
    [validation >= 0 && validation < 1, "validation must be a share from 0 to below 1"],
    [auxiliaryShare > 0 && auxiliaryShare <= 1, "auxiliaryShare must be above 0 and at most 1"],
    [dropout >= 0 && dropout <= 0.7, "dropout must be from 0 to 0.7"],
    [rate > 0 && rate < 1, "rate must be between 0 and 1"],
    [Number.isSafeInteger(settings.seed), "seed must be a whole number"],
    [!settings.linkVectors || isPacked(settings.vectors), "only a .safetensors file of vectors can be linked"],
    ...(["epochs", "batch", "units", "vectorWords"] as const).map((name): [boolean, string] => [
      Number.isSafeInteger(settings[name]) && settings[name] > 0,
      `${name} must be a whole number above 0`,
    ]),
  ];
  const failed = checks.find(([holds]) => !holds);
  if (failed) throw new LitmillError("BAD_OPTION", failed[1]);
  return { ...settings, architecture: { ...DEFAULT_ARCHITECTURE, dropout, units } };
}
