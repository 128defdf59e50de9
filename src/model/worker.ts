// Runs in each piscina worker: everything from a batch of documents to the same documents annotated.
import { workerData } from "piscina";
import { type ErrorCode, LitmillError, messageOf, type Place } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { withSentences } from "../text/windows.js";
import { withoutTagged } from "./annotations.js";
import { type Annotator, openAnnotator } from "./annotator.js";
import type { Precision } from "./onnx/graph.js";
import { type Device, loadRuntime, type Runtime } from "./onnx/runtime.js";
import { loadModels } from "./storage/model-folder.js";

export interface WorkerSettings {
  folders: string[];
  device: Device;
  precision: Precision;
  /** The entity types that the run's taggers will replace. */
  taggedTypes: string[];
}

/** A `LitmillError` would lose its fields between threads, so it travels as data. */
export type Readiness =
  Pick<Runtime, "provider" | "warning"> | { error: { code: ErrorCode; reason: string; place: Place } };

const settings = workerData as WorkerSettings;
let loading: Promise<{ runtime: Runtime; annotators: Annotator[] }> | undefined;

async function load(): NonNullable<typeof loading> {
  const runtime = loadRuntime(settings.device, settings.precision);
  const annotators: Annotator[] = [];
  for (const model of await loadModels(settings.folders)) {
    annotators.push(await openAnnotator(model, runtime));
    // The runtime has its own copy.
    for (const { weights } of model.members) weights.clear();
  }
  return { runtime, annotators };
}

export async function prepare(): Promise<Readiness> {
  try {
    const { provider, warning } = (await (loading ??= load())).runtime;
    return { provider, warning };
  } catch (error) {
    const { code, reason, place } =
      error instanceof LitmillError ? error : new LitmillError("NO_RUNTIME", messageOf(error));
    return { error: { code, reason, place } };
  }
}

export async function annotate(batch: Document[]): Promise<Document[]> {
  const { annotators } = await (loading ??= load());
  // Entities that are about to be replaced must not guide the sentence splitter either.
  let documents: Document[] = batch.map((document) => withSentences(withoutTagged(document, settings.taggedTypes)));
  for (const annotator of annotators) documents = await annotator.annotate(documents);
  return documents;
}
