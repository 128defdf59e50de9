import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { gunzipSync } from "node:zlib";
import { LitmillError, messageOf } from "../../document/errors.js";
import { packagePath } from "../../package-root.js";
import { type Labels, type Member, type Model, programsOf } from "../model.js";
import { parametersOf } from "../network/parameters.js";
import { replaceFile, sha256 } from "../../stored-files.js";
import {
  checksumOf,
  MODEL_FORMAT,
  type ModelCard,
  type ModelDescription,
  parseDescription,
  type StoredFile,
} from "./description.js";
import { decodeSafetensors, encodeSafetensors, type StoredTensor } from "./safetensors.js";
import { WordVectors } from "./vectors.js";

export type { ModelCard, ModelDescription };

const DESCRIPTION = "model.json";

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

export function readDescription(folder: string): Promise<ModelDescription> {
  const file = join(folder, DESCRIPTION);
  return readPart(file, (bytes) => parseDescription(bytes, file));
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
      throw damaged(join(folder, DESCRIPTION), error);
    }
  }
  return models;
}

async function loadModel(
  folder: string,
  description: ModelDescription,
  tables: Map<string, WordVectors>,
): Promise<Model> {
  const readStored = <T>(stored: StoredFile, decode: (bytes: Buffer) => T): Promise<T> =>
    readChecked(join(folder, stored.file), stored.sha256, decode);
  const vectors =
    tables.get(description.vectors.sha256) ??
    (await readStored(description.vectors, (bytes) => WordVectors.decode(bytes)));
  tables.set(description.vectors.sha256, vectors);

  const members: Member[] = [];
  for (const stored of description.weights) {
    const { tensors } = await readStored(stored, decodeSafetensors);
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

/** The file has no checksum of its own, but the shipped models have that of theirs. */
export async function loadVectors(file: string): Promise<WordVectors> {
  const decode = (bytes: Buffer): WordVectors => WordVectors.decode(bytes);
  if (resolve(file) !== SHIPPED_VECTORS) return readPart(file, decode);
  const { vectors } = await readDescription(findModel(shippedModels()[0]));
  return readChecked(file, vectors.sha256, decode);
}

function readChecked<T>(file: string, checksum: string, decode: (bytes: Buffer) => T): Promise<T> {
  return readPart(file, (bytes) => {
    if (sha256(bytes) !== checksum) throw new Error(`its checksum is not the one in ${DESCRIPTION}`);
    return decode(bytes);
  });
}

async function readPart<T>(file: string, decode: (bytes: Buffer) => T): Promise<T> {
  // The package holds most weights gzipped.
  const isPacked = !existsSync(file) && existsSync(`${file}.gz`);
  try {
    return decode(isPacked ? gunzipSync(await readFile(`${file}.gz`)) : await readFile(file));
  } catch (error) {
    throw damaged(isPacked ? `${file}.gz` : file, error);
  }
}

function damaged(file: string, cause: unknown): LitmillError {
  if (cause instanceof LitmillError) return cause;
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
  description.checksum = checksumOf(description);
  await replaceFile(join(folder, DESCRIPTION), `${JSON.stringify(description, null, 2)}\n`);
}
