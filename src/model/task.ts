import type { Document } from "../document/record.js";
import type { TokenWindow } from "./features/tokens.js";
import type { Program, Runner } from "./network/ops.js";

export type Thresholds = Record<string, number>;

/** A batch of windows after the encoder, with what runs the heads. */
export interface Encoded {
  windows: TokenWindow[];
  outputs: Record<string, Float32Array>;
  runner: Runner;
}

/** What a kind of model, a tagger or an event model, adds to the shared encoder. */
export interface Task<Found = unknown> {
  /** The entity types that it reads. */
  readonly givenTypes: string[];
  /** `encoder`, and any programs that follow it. */
  readonly programs: Record<string, Program>;
  /** Whether a window is worth encoding. */
  wants(window: TokenWindow): boolean;
  /** Gives a result for each window. */
  find(batch: Encoded, thresholds: Thresholds): Promise<Found[]> | Found[];
  /** Adds the results of a document's windows, which are in text order, as made by the model `source`. */
  write(document: Document, found: Found[], thresholds: Thresholds, source: string): Document;
}
