// The options that the recipes with models share.
import type { CurateOptions, ExtractOptions } from "litmill";

export const MODEL_OPTIONS = {
  model: { type: "string", short: "m", multiple: true, description: "a model's name or folder (repeatable)" },
  "given-entities": { type: "boolean", description: "use the entities in the input, and run no tagger" },
  sections: { type: "string", multiple: true, description: "annotate only these sections, such as abstract,results" },
  "skip-sections": { type: "string", multiple: true, description: "leave these sections without annotations" },
  device: { type: "string", description: "as for litmill extract" },
  runtime: { type: "string", description: "as for litmill extract" },
  precision: { type: "string", description: "as for litmill extract" },
} as const;

export const CURATION_OPTIONS = {
  ...MODEL_OPTIONS,
  lexicon: { type: "string", multiple: true, description: "a lexicon to use besides the installed ones (repeatable)" },
} as const;

export interface ModelValues {
  model?: string[];
  "given-entities"?: boolean;
  sections?: string[];
  "skip-sections"?: string[];
  device?: string;
  runtime?: string;
  precision?: string;
  lexicon?: string[];
}

const itemsOf = (lists?: string[]): string[] | undefined => lists?.join(",").match(/[^,\s]+/g) ?? undefined;

export function modelOptions(values: ModelValues): Omit<CurateOptions, "scheme"> {
  return {
    models: values.model,
    givenEntities: values["given-entities"],
    sections: itemsOf(values.sections),
    skipSections: itemsOf(values["skip-sections"]),
    device: values.device?.toLowerCase() as ExtractOptions["device"],
    runtime: values.runtime?.toLowerCase() as ExtractOptions["runtime"],
    precision: values.precision?.toLowerCase() as ExtractOptions["precision"],
    lexicons: values.lexicon,
  };
}
