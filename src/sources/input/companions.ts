import { type InputFile, stemOf } from "./file.js";

// Some corpora keep their annotations in files beside the text. These are the names that tie them.
export const STANDOFF_ANNOTATIONS = /\.(a1|a2|rel|ann)$/i;
export const STANDOFF_TEXT = /\.txt$/i;
export const BC2GM_ANNOTATIONS = /^(alt)?gene\.eval$/i;
export const BC2GM_TEXT = /\.in$/i;
export const CHEMPROT_ANNOTATIONS = /(entities|relations|gold_standard)(_gs)?\.tsv$/i;
export const CHEMPROT_TEXT = /abstracts(_gs)?\.tsv$/i;

export function isAnnotationFile(name: string): boolean {
  return [STANDOFF_ANNOTATIONS, BC2GM_ANNOTATIONS, CHEMPROT_ANNOTATIONS].some((pattern) => pattern.test(name));
}

export function mayHaveAnnotationFiles(name: string): boolean {
  return [STANDOFF_TEXT, BC2GM_TEXT, CHEMPROT_TEXT].some((pattern) => pattern.test(name));
}

/** The file of the same stem with another extension. */
export async function withExtension(file: InputFile, extension: string): Promise<InputFile | undefined> {
  return (await file.siblings()).get(`${stemOf(file).toLowerCase()}.${extension}`);
}

/** A table of the same ChemProt split: `abstracts`, `entities`, `relations` or `gold_standard`. */
export async function chemprotTable(file: InputFile, table: string): Promise<InputFile | undefined> {
  const prefix = file.name.replace(CHEMPROT_TEXT, "").replace(CHEMPROT_ANNOTATIONS, "").toLowerCase();
  const siblings = await file.siblings();
  return siblings.get(`${prefix}${table}.tsv`) ?? siblings.get(`${prefix}${table}_gs.tsv`);
}

/** The file with the text that an annotation file belongs to. */
export async function annotatedFile(file: InputFile): Promise<InputFile | undefined> {
  if (STANDOFF_ANNOTATIONS.test(file.name)) return withExtension(file, "txt");
  if (CHEMPROT_ANNOTATIONS.test(file.name)) return chemprotTable(file, "abstracts");
  return [...(await file.siblings()).values()].find(({ name }) => BC2GM_TEXT.test(name));
}
