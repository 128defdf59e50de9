import type { Document } from "../../document/record.js";
import type { Architecture } from "../network/architecture.js";
import type { Random } from "../random.js";
import type { Optimizer, OptimizerSettings } from "./optimizer.js";
import type { Pass } from "./pass.js";

export interface Corpus {
  documents: Document[];
  /** Those that are held out for validation. */
  held: Document[];
  /** It only helps the encoder: it is not validated on, and a tagger never writes a type that only it marks. */
  auxiliary: boolean;
}

/** All that decides the trained weights, besides the data. */
export interface Recipe {
  kind: "entities" | "events";
  architecture: Architecture;
  epochs: number;
  /** Sentences a step, or for a window network candidates. */
  batch: number;
  rate: number;
  seed: number;
  /** The share of the auxiliary corpora's sentences that an epoch draws. */
  auxiliaryShare: number;
  /** The share of a window network's negative candidates that an epoch draws. */
  negatives?: number;
  crossesSentences?: boolean;
}

/** How a family of networks is trained. */
export interface Regimen<Example = unknown> {
  readonly vocabulary: string[];
  readonly optimizer: OptimizerSettings;
  /** `progress` runs from 0 to 1. */
  rateAt(progress: number): number;
  /** One epoch's batches; none if there is nothing left to learn. */
  batches(random: Random, optimizer: Optimizer): Example[][];
  addLosses(pass: Pass, batch: Example[], epoch: number, random: Random): void;
  /** Decides which weights are kept, if the optimiser's average does not. */
  endEpoch?(optimizer: Optimizer, lossOf: (addLosses: (pass: Pass) => void) => number): void;
}
