import { availableParallelism } from "node:os";
import { failOnError, LitmillError } from "../document/errors.js";
import { type Architecture, architectureNamed, ARCHITECTURES, isWindowed } from "../model/network/architecture.js";
import { type ModelCard, SHIPPED_VECTORS } from "../model/storage/model-folder.js";
import type { Progress } from "../model/training/fit.js";
import type { StageOptions } from "../stream/stage.js";

/** `member` counts an ensemble's networks from 1. */
export type TrainProgress = Progress & { member?: number };

export interface TrainOptions extends StageOptions {
  /** The model's folder. It also holds the checkpoint while training runs. */
  out: string;
  /** `entities` trains a tagger. The default is `events` if the corpus has events or relations. */
  kind?: "entities" | "events";
  architecture?: Architecture["name"];
  /** Corpora that only help the encoder. */
  auxiliary?: string[];
  /** The share of their sentences that each epoch draws. */
  auxiliaryShare?: number;
  /** A model, by name or folder, whose weights training starts from. */
  init?: string;
  /** An event model, often an ensemble, whose confidences on `unlabelled` are learned too. */
  teacher?: string;
  /** Documents with entities alone. Each epoch draws the `auxiliaryShare` of their sentences. */
  unlabelled?: string[];
  /** Read the words of given entities, and not only their types. */
  readNames?: boolean;
  /** Also look for arguments in the sentence before. */
  crossSentences?: boolean;
  /** Scoring sets: a document that overlaps one is not trained on. */
  exclude?: string[];
  /** Types of entity, event or relation to leave out. */
  ignore?: string[];
  /** Types of relation whose arguments may stand in either order. */
  undirected?: string[];
  /** The share of each corpus's documents that is held out, to show scores and fit thresholds on. */
  validation?: number;
  /** The `evaluate` task that scores them. */
  task?: string;
  epochs?: number;
  /** Sentences a step, or for a window network candidates. */
  batch?: number;
  /** The peak learning rate. */
  rate?: number;
  dropout?: number;
  /** LSTM units a direction. */
  units?: number;
  /** LSTM layers. */
  layers?: number;
  /** The share of a window network's negative trigger and edge candidates that each epoch draws. */
  negatives?: number;
  seed?: number;
  /** Train this many networks, each on its own split, and average the `keep` best. */
  ensemble?: number;
  keep?: number;
  /** How many of them train side by side. */
  jobs?: number;
  /** A word2vec file, text or binary, or another model's `vectors.safetensors`. */
  vectors?: string;
  /** How many words of a word2vec file to keep. */
  vectorWords?: number;
  /** Refer to the `.safetensors` file of vectors, and do not copy it into the model. */
  linkVectors?: boolean;
  /** Goes into `model.json`. */
  about?: ModelCard;
  onProgress?: (progress: TrainProgress) => void;
  onWarning?: (message: string) => void;
}

export const TRAIN_DEFAULTS = {
  architecture: "bilstm",
  auxiliary: [],
  auxiliaryShare: 1,
  unlabelled: [],
  exclude: [],
  ignore: [],
  undirected: [],
  validation: 0.1,
  units: 96,
  layers: 2,
  seed: 1,
  ensemble: 1,
  jobs: availableParallelism(),
  vectors: SHIPPED_VECTORS,
  // word2vec lists frequent words first, and the millions after these would only cost memory.
  vectorWords: 200_000,
  linkVectors: false,
  about: {},
  onError: failOnError,
  onProgress: (): void => {},
  onWarning: (message: string): void => process.emitWarning(message),
} satisfies Partial<TrainOptions>;

/** A window network's are the paper's, and it stops early. */
export const FAMILY_DEFAULTS = {
  encodeOnce: { epochs: 30, batch: 32, rate: 0.004, dropout: 0.3 },
  window: { epochs: 500, batch: 64, rate: 0.001, dropout: 0.1 },
};

type Defaulted = keyof typeof TRAIN_DEFAULTS | keyof typeof FAMILY_DEFAULTS.window | "keep";
export type TrainSettings = TrainOptions & Required<Pick<TrainOptions, Defaulted>>;

export function isPacked(vectors: string): boolean {
  return vectors.endsWith(".safetensors");
}

export function resolveOptions(inputs: string[], options: TrainOptions): TrainSettings {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as TrainOptions;
  const { architecture, ensemble } = { ...TRAIN_DEFAULTS, ...given };
  const windowed = isWindowed(architectureNamed(architecture, 0, 0));
  const family = FAMILY_DEFAULTS[windowed ? "window" : "encodeOnce"];
  const settings: TrainSettings = { ...TRAIN_DEFAULTS, ...family, keep: ensemble, ...given };
  const { kind, validation, auxiliaryShare, negatives, rate, dropout, keep } = settings;
  const { init, teacher, unlabelled, readNames, crossSentences } = settings;
  const checks: [boolean, string][] = [
    [inputs.length > 0, "name at least one corpus"],
    [Boolean(settings.out), "out must name the model's folder"],
    [kind === undefined || kind === "entities" || kind === "events", "kind must be entities or events"],
    [ARCHITECTURES.includes(architecture), `architecture must be one of ${ARCHITECTURES.join(", ")}`],
    ...(["epochs", "batch", "units", "layers", "vectorWords", "ensemble", "keep", "jobs"] as const).map(
      (name): [boolean, string] => [
        Number.isSafeInteger(settings[name]) && settings[name] > 0,
        `${name} must be a whole number above 0`,
      ],
    ),
    [validation >= 0 && validation < 1, "validation must be a share from 0 to below 1"],
    [auxiliaryShare > 0 && auxiliaryShare <= 1, "auxiliaryShare must be above 0 and at most 1"],
    [auxiliaryShare === 1 || !windowed, "a window network takes all of an auxiliary corpus"],
    [(teacher === undefined) === (unlabelled.length === 0), "teacher and unlabelled need each other"],
    [!windowed || !(init || teacher || readNames), "init, teacher and readNames are not for window networks"],
    [!teacher || !crossSentences, "a model that has a teacher crosses sentences if the teacher does"],
    [negatives === undefined || windowed, "only a window network samples negatives"],
    [negatives === undefined || (negatives > 0 && negatives <= 1), "negatives must be above 0 and at most 1"],
    [dropout >= 0 && dropout <= 0.7, "dropout must be from 0 to 0.7"],
    [rate > 0 && rate < 1, "rate must be between 0 and 1"],
    [Number.isSafeInteger(settings.seed), "seed must be a whole number"],
    [keep <= ensemble, "an ensemble cannot keep more networks than it trains"],
    [keep === ensemble || validation > 0, "an ensemble needs a validation share to rank its networks"],
    [
      ensemble === 1 || ![...inputs, ...settings.auxiliary, ...unlabelled, ...settings.exclude].includes("-"),
      "an ensemble reads its corpora many times, so none can be stdin",
    ],
    [!settings.linkVectors || isPacked(settings.vectors), "only a .safetensors file of vectors can be linked"],
  ];
  const failed = checks.find(([holds]) => !holds);
  if (failed) throw new LitmillError("BAD_OPTION", failed[1]);
  return settings;
}
