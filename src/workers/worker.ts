// Runs in each piscina worker: everything from a batch of documents to the same documents annotated.
import { workerData } from "piscina";
import { type ErrorCode, LitmillError, messageOf, type Place } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { openSteps, type RuntimeReport, type Work } from "./steps.js";

/** A `LitmillError` would lose its fields between threads, so it travels as data. */
export type Readiness = RuntimeReport | { error: { code: ErrorCode; reason: string; place: Place } };

export interface Result {
  documents: Document[];
  warnings: Set<string>;
}

let opening: ReturnType<typeof openSteps> | undefined;
const opened = (): NonNullable<typeof opening> => (opening ??= openSteps(workerData as Work));

export async function prepare(): Promise<Readiness> {
  try {
    const { provider, warning } = await opened();
    return { provider, warning };
  } catch (error) {
    const { code, reason, place } =
      error instanceof LitmillError ? error : new LitmillError("NO_RUNTIME", messageOf(error));
    return { error: { code, reason, place } };
  }
}

export async function annotate(documents: Document[]): Promise<Result> {
  const warnings = new Set<string>();
  for (const step of (await opened()).steps) documents = await step(documents, (message) => warnings.add(message));
  return { documents, warnings };
}
