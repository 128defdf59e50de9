import type { Document } from "../../document/record.js";
import type { TokenWindow } from "../features/tokens.js";
import type { Labels } from "../model.js";
import type { Thresholds } from "../task.js";
import type { Matrix } from "../tensorflow/ops.js";
import type { Pass } from "./pass.js";

export interface Corpus {
  documents: Document[];
  /** It only helps the encoder: it is not validated on, and a tagger never writes a type that only it marks. */
  auxiliary: boolean;
}

export interface Example {
  window: TokenWindow;
}

/** What a kind of model learns from a set of corpora. */
export interface Objective<E extends Example = Example> {
  labels: Labels;
  givenTypes: string[];
  /** Where the fitting of thresholds starts. */
  thresholds: Thresholds;
  examples(corpus: Corpus): E[];
  /** Adds a batch's losses to the pass, given the encoder's outputs. Epochs count from 1. */
  addLosses(pass: Pass, batch: E[], encoded: Record<string, Matrix>, epoch: number): void;
}
