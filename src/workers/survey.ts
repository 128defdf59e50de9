import type { Document } from "../document/record.js";

/** What a batch held before the steps changed it. The main thread may never see its documents. */
export interface Survey {
  /** Deletions aside. */
  documents: number;
  entityTypes: Set<string>;
  /** Some entity names no model or rule as its source. */
  hasOwnEntities: boolean;
}

export function surveyOf(documents: Document[]): Survey {
  const entities = documents.flatMap((document) => document.entities ?? []);
  return {
    documents: documents.length,
    entityTypes: new Set(entities.map(({ type }) => type)),
    hasOwnEntities: entities.some(({ source }) => source === undefined),
  };
}
