import { lexiconFiles } from "../lexicon/locations.js";
import type { DocumentTransform } from "../stream/stage.js";
import { type WorkerOptions, workerStage } from "../workers/stage.js";

export interface NormalizeOptions extends WorkerOptions {
  /** Lexicon files or folders, to use before the installed and the shipped ones. */
  lexicons?: string[];
}

/** Adds database identifiers and host species to the entities that documents have. */
export function normalize(options: NormalizeOptions = {}): DocumentTransform {
  let [anyDocument, anyEntity] = [false, false];
  return workerStage(options, {
    plan: () => ({ lexicons: lexiconFiles(options.lexicons), normalizes: true }),
    admit(document) {
      anyDocument = true;
      anyEntity ||= Boolean(document.entities?.length);
      return document;
    },
    onEnd(warn) {
      if (anyDocument && !anyEntity)
        warn("no document has entities; to find them: litmill extract INPUT | litmill normalize");
    },
  });
}
