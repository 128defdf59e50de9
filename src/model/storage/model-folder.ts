import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { LitmillError, messageOf } from "../../document/errors.js";
import { packagePath } from "../../package-root.js";
import { type Labels, type Member, type Model, programsOf } from "../model.js";
import { parametersOf } from "../network/parameters.js";
import { replaceFile, sha256 } from "../../stored-files.js";
import { decodeSafetensors, encodeSafetensors, type StoredTensor } from "./safetensors.js";
import { WordVectors } from "./vectors.js";

const MODEL_FORMAT = 1;
const DESCRIPTION = "model.json";

interface StoredFile {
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
  training?: Record<string, unknown>;
  scores?: { data: string; task: string; precision: number; recall: number; f: number }[];
}

/** The content of `model.json`. An ensemble has a file of weights for each member. */
export type ModelDescription = Labels &
  ModelCard &
  Pick<Model, "name" | "architecture" | "thresholds"> & { format: number; weights: StoredFile[]; vectors: StoredFile };

export const SHIPPED_VECTORS = packagePath("models", "vectors.safetensors");

export function shippedModels(): string[] {
  return readdirSync(packagePath("models")).filter((name) => existsSync(packagePath("models", name, DESCRIPTION)));
}

/** The folder of a shipped model's name, or of a path. `./genia` is a path. */
export function findModel(nameOrFolder: string): string {
  const shipped = shippedModels();
  if (shipped.includes(nameOrFolder)) return packagePath("models", nameOrFolder);
  if (existsSync(join(nameOrFolder, DESCRIPTION))) return resolve(nameOrFolder);
  throw new LitmillError(
    "BAD_OPTION",
    `"${nameOrFolder}" is neither a shipped model (${shipped.join(", ")}) nor a folder with a ${DESCRIPTION}`,
  );
}

export async function readDescription(folder: string): Promise<ModelDescription> {
  const file = join(folder, DESCRIPTION);
  const description = await readPart(file, (bytes) => {
    const parsed = JSON.parse(new TextDecoder().decode(bytes)) as ModelDescription;
    const needed = ["format", "name", "kind", parsed.kind === "entities" ? "labels" : "schema", "thresholds"];
    const missing = needed.find((field) => !(field in parsed));
    if (missing && !(parsed.format > MODEL_FORMAT)) throw new Error(`it has no "${missing}"`);
    return parsed;
  });
  if (description.format > MODEL_FORMAT) {
    const reason = `the model has format ${description.format}, and this release reads up to ${MODEL_FORMAT}; upgrade litmill`;
    throw new LitmillError("BAD_MODEL", reason, { file });
  }
  return description;
}

/** Loads models, holding a table of word vectors once however many of them use it. */
export async function loadModels(folders: string[]): Promise<Model[]> {
  const tables = new Map<string, WordVectors>();
  const models: Model[] = [];
  for (const folder of folders) {
    const description = await readDescription(folder);
    try {
      models.push(await loadModel(folder, description, tables));
    } catch (error) {
      throw error instanceof LitmillError ? error : damaged(join(folder, DESCRIPTION), error);
    }
  }
  return models;
}

async function loadModel(
  folder: string,
  description: ModelDescription,
  tables: Map<string, WordVectors>,
): Promise<Model> {
  const readChecked = <T>(stored: StoredFile, decode: (bytes: Buffer) => T): Promise<T> =>
    readPart(join(folder, stored.file), (bytes) => {
      if (sha256(bytes) !== stored.sha256) throw new Error(`its checksum is not the one in ${DESCRIPTION}`);
      return decode(bytes);
    });
  const vectors =
    tables.get(description.vectors.sha256) ??
    (await readChecked(description.vectors, (bytes) => WordVectors.decode(bytes)));
  tables.set(description.vectors.sha256, vectors);

  const members: Member[] = [];
  for (const stored of description.weights) {
    const { tensors } = await readChecked(stored, decodeSafetensors);
    const vocabulary = JSON.parse(new TextDecoder().decode(tensors.get("vocabulary")!.data)) as string[];
    const weights: Member["weights"] = new Map();
    for (const { name, shape } of parametersOf(programsOf({ ...description, vectors }, { vocabulary }))) {
      const tensor = tensors.get(name);
      if (tensor?.shape.join() !== shape.join()) throw new Error(`it does not fit the weights of "${name}"`);
      weights.set(name, tensor.data as Float32Array);
    }
    members.push({ vocabulary, weights });
  }
  const { name, architecture, thresholds } = description;
  const labels: Labels =
    description.kind === "events"
      ? { kind: "events", schema: description.schema }
      : { kind: "entities", labels: description.labels };
  return { name, ...labels, architecture, thresholds, vectors, members };
}

export function loadVectors(file: string): Promise<WordVectors> {
  return readPart(file, (bytes) => WordVectors.decode(bytes));
}

async function readPart<T>(file: string, decode: (bytes: Buffer) => T): Promise<T> {
  try {
    return decode(await readFile(file));
  } catch (error) {
    throw damaged(file, error);
  }
}

function damaged(file: string, cause: unknown): LitmillError {
  return new LitmillError("BAD_MODEL", `the model is damaged: ${messageOf(cause)}`, { file, cause });
}

/** Writes a model's folder. It gets its own copy of the vectors, unless `linkedVectors` names their file. */
export async function saveModel(folder: string, model: Model, card: ModelCard, linkedVectors?: string): Promise<void> {
  const { vectors, members, name, ...network } = model;
  const store = async (file: string, bytes: Buffer): Promise<StoredFile> => {
    await replaceFile(join(folder, file), bytes);
    return { file, sha256: sha256(bytes) };
  };
  const weights: StoredFile[] = [];
  for (const member of members) {
    const words = Buffer.from(JSON.stringify(member.vocabulary));
    const tensors = new Map<string, StoredTensor>();
    for (const { name, shape } of parametersOf(programsOf(model, member))) {
      tensors.set(name, { shape, data: member.weights.get(name)!, halved: true });
    }
    tensors.set("vocabulary", { shape: [words.length], data: words });
    const file = members.length > 1 ? `weights-${weights.length + 1}.safetensors` : "weights.safetensors";
    weights.push(await store(file, encodeSafetensors({ tensors, metadata: {} })));
  }

  const description: ModelDescription = {
    format: MODEL_FORMAT,
    name,
    ...card,
    ...network,
    weights,
    vectors: linkedVectors
      ? { file: relative(folder, linkedVectors).replaceAll(sep, "/"), sha256: sha256(await readFile(linkedVectors)) }
      : await store("vectors.safetensors", vectors.encode()),
  };
  await replaceFile(join(folder, DESCRIPTION), `${JSON.stringify(description, null, 2)}\n`);
}
