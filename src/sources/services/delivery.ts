import type { Document } from "../../document/record.js";

/** How far a run has come in one of PubMed's files. */
export interface FilePosition {
  file: string;
  records: number;
}

/** What earlier runs on the same state have delivered. */
export interface Delivered {
  keys: { has(key: string): boolean; size: number };
  position?: FilePosition;
}

/** A step of a source: a document, if any, and what a state has to remember once that is safe. */
export interface Delivery {
  document?: Document;
  keys: string[];
  position?: FilePosition;
}
