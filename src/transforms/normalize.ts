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
    onInput({ documents, entityTypes }) {
      anyDocument ||= documents > 0;
      anyEntity ||= entityTypes.size > 0;
    },
    onEnd(warn) {
      if (anyDocument && !anyEntity)
        warn("no document has entities; to find them: litmill extract INPUT | litmill normalize");
    },
  });
}
