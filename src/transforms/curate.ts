import { LitmillError } from "../document/errors.js";
import { lexiconFiles } from "../lexicon/locations.js";
import type { DocumentTransform } from "../stream/stage.js";
import { type Scheme, SCHEMES } from "../txm/scheme.js";
import { type ExtractOptions, modelStage } from "./extract.js";
import type { NormalizeOptions } from "./normalize.js";

export interface CurateOptions extends ExtractOptions, NormalizeOptions {
  /** Protein interactions, or tissue expression. */
  scheme: Scheme;
}

/** Marks what the curators of the ITI TXM corpora marked: entities, identifiers, and relations with their details. */
export function curate(options: CurateOptions): DocumentTransform {
  const { scheme, lexicons } = options;
  if (!Object.hasOwn(SCHEMES, scheme)) {
    throw new LitmillError("BAD_OPTION", `unknown scheme "${scheme}"; choose from ${Object.keys(SCHEMES).join(", ")}`);
  }
  const {
    models = SCHEMES[scheme].models,
    skipSections = options.sections ? undefined : ["methods", "acknowledgements"],
  } = options;
  return modelStage({ ...options, models, skipSections }, () => ({
    scheme,
    lexicons: lexiconFiles(lexicons),
    normalizes: true,
  }));
}
