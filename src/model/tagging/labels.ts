import { distinct } from "../collections.js";
import type { Corpus } from "../training/regimen.js";

export interface TaggerLabels {
  /** Every type that the network scores. */
  types: string[];
  /** Those that are written. The others were learned only to improve the encoder. */
  written: string[];
}

export function learnTaggerLabels(corpora: Corpus[]): TaggerLabels {
  return {
    types: distinct(corpora.flatMap(markedTypes)),
    written: distinct(corpora.filter(({ auxiliary }) => !auxiliary).flatMap(markedTypes)),
  };
}

export function markedTypes({ documents }: Corpus): string[] {
  const entities = documents.flatMap((document) => document.entities ?? []);
  return distinct(entities.filter(({ secondary }) => !secondary).map(({ type }) => type));
}
