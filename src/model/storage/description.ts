// A model's model.json.
import { LitmillError } from "../../document/errors.js";
import { sha256 } from "../../stored-files.js";
import type { Labels, Model } from "../model.js";

export const MODEL_FORMAT = 1;

export interface StoredFile {
  /** Relative to the model's folder. */
  file: string;
  sha256: string;
}

/** What a model says of itself, beyond what running it needs. */
export interface ModelCard {
  summary?: string;
  licence?: string;
  /** Credit and licence of the training data. */
  data?: { name: string; credit: string; licence: string }[];
  /** Rules that add to a tagger's entities: those of the TXM scheme. */
  rules?: "txm";
  /** For a model that loses too much in int8: it then runs in fp32, whatever is asked. */
  precision?: "fp32";
  training?: Record<string, unknown>;
  scores?: { data: string; task: string; precision: number; recall: number; f: number }[];
}

/** An ensemble has a file of weights for each member. */
export type ModelDescription = Labels &
  ModelCard &
  Pick<Model, "name" | "architecture" | "thresholds"> & {
    format: number;
    weights: StoredFile[];
    vectors: StoredFile;
    /** See `checksumOf`. Whoever edits those fields on purpose removes it. */
    checksum?: string;
  };

const THRESHOLDS = {
  entities: { needed: ["mention", "consensus"], optional: ["abbreviation"] },
  events: { needed: ["node", "edge", "event", "modifier"], optional: [] },
};

/** Covers what gives the weights their meaning. The name, the thresholds and the card are the user's to edit. */
export function checksumOf(description: Omit<ModelDescription, "checksum">): string {
  const fields = description as Record<string, unknown>;
  return sha256(JSON.stringify(["kind", "architecture", "schema", "labels", "rules"].map((field) => fields[field])));
}

function checkThresholds({ kind, thresholds }: ModelDescription): void {
  const { needed, optional } = THRESHOLDS[kind];
  for (const name of new Set([...needed, ...Object.keys(thresholds ?? {})])) {
    const value: unknown = thresholds?.[name];
    if (![...needed, ...optional].includes(name)) throw new Error(`it has the unknown threshold "${name}"`);
    if (!(typeof value === "number" && value >= 0 && value <= 1)) {
      throw new Error(`its threshold "${name}" must be a number from 0 to 1`);
    }
  }
}

const isStoredFile = (stored?: StoredFile): boolean =>
  typeof stored?.file === "string" && typeof stored.sha256 === "string";

/** Throws a plain error that says how the file is damaged, or a `LitmillError` if it is of a later format. */
export function parseDescription(bytes: Buffer, file: string): ModelDescription {
  const description = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) as ModelDescription | null;
  if (description && description.format > MODEL_FORMAT) {
    const reason = `the model has format ${description.format}, and this release reads up to ${MODEL_FORMAT}; upgrade litmill`;
    throw new LitmillError("BAD_MODEL", reason, { file });
  }
  if (description?.format !== MODEL_FORMAT) throw new Error('it has no valid "format"');
  const { name, kind, weights, vectors, checksum } = description;
  if (checksum !== undefined && checksum !== checksumOf(description)) {
    throw new Error('its labels, architecture or rules are not those of its "checksum"');
  }
  const validity = {
    name: typeof name === "string" && name !== "",
    kind: Object.hasOwn(THRESHOLDS, kind),
    ...(kind === "entities" ? { labels: !!description.labels } : { schema: !!description.schema }),
    weights: Array.isArray(weights) && weights.length > 0 && weights.every(isStoredFile),
    vectors: isStoredFile(vectors),
  };
  const [invalid] = Object.entries(validity).find(([, isValid]) => !isValid) ?? [];
  if (invalid) throw new Error(`it has no valid "${invalid}"`);
  checkThresholds(description);
  return description;
}
