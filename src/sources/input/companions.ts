import { type InputFile, stemOf } from "./file.js";

// Some corpora keep their annotations in files beside the text. These are the names that tie them.
export const STANDOFF_ANNOTATIONS = /\.(a1|a2|rel|ann)$/i;
export const STANDOFF_TEXT = /\.txt$/i;
const BC2GM_ANNOTATIONS = /^(alt)?gene\.eval$/i;
export const BC2GM_TEXT = /\.in$/i;
const CHEMPROT_ANNOTATIONS = /(entities|relations|gold_standard)(_gs)?\.tsv$/i;
export const CHEMPROT_TEXT = /abstracts(_gs)?\.tsv$/i;

export function isAnnotationFile(name: string): boolean {
  return [STANDOFF_ANNOTATIONS, BC2GM_ANNOTATIONS, CHEMPROT_ANNOTATIONS].some((pattern) => pattern.test(name));
}

export function mayHaveAnnotationFiles(name: string): boolean {
  return [STANDOFF_TEXT, BC2GM_TEXT, CHEMPROT_TEXT].some((pattern) => pattern.test(name));
}

/** The file of the same stem with another extension. */
export async function withExtension(file: InputFile, extension: string): Promise<InputFile | undefined> {
  return (await file.siblings()).get(`${stemOf(file)}.${extension}`);
}

/** The file beside this one that has, in any letter case, the given lower-case name. */
export async function siblingNamed(file: InputFile, wanted: string): Promise<InputFile | undefined> {
  return [...(await file.siblings()).values()].find(({ name }) => name.toLowerCase() === wanted);
}

/** A table of the same ChemProt split: `abstracts`, `entities`, `relations` or `gold_standard`. */
export async function chemprotTable(file: InputFile, table: string): Promise<InputFile | undefined> {
  const prefix = file.name.replace(CHEMPROT_TEXT, "").replace(CHEMPROT_ANNOTATIONS, "").toLowerCase();
  return (await siblingNamed(file, `${prefix}${table}.tsv`)) ?? siblingNamed(file, `${prefix}${table}_gs.tsv`);
}

/** The file with the text that an annotation file belongs to. */
export async function annotatedFile(file: InputFile): Promise<InputFile | undefined> {
  if (STANDOFF_ANNOTATIONS.test(file.name)) return withExtension(file, "txt");
  if (CHEMPROT_ANNOTATIONS.test(file.name)) return chemprotTable(file, "abstracts");
  return [...(await file.siblings()).values()].find(({ name }) => BC2GM_TEXT.test(name));
}
