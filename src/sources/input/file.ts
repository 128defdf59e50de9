import type { Readable } from "node:stream";
import { LitmillError, type Place } from "../../document/errors.js";
import { systemReason } from "../../stream/system-reason.js";

/** A path to a file, folder or archive; `-` for stdin; or a stream of bytes or text. */
export type Input = string | Readable;

/** One file of an input, wherever it lies: on disk, in an archive or in a pipe. */
export interface InputFile {
  /** As messages name it: a path, `archive.tar.gz/entry.xml` or `stdin`. */
  path: string;
  /** Without its folder and any `.gz`. */
  name: string;
  /** The user gave this very file, so passing over it would be a fault. */
  named: boolean;
  /** Its content, decompressed. */
  open(): AsyncIterable<Buffer>;
  /** The files in the same folder, by `siblingKey`. */
  siblings(): Promise<Siblings>;
}

export type Siblings = ReadonlyMap<string, InputFile>;

export const noSiblings = (): Promise<Siblings> => Promise.resolve(new Map());

export function nameOf(path: string): string {
  return path.replace(/^.*[/\\]/s, "").replace(/\.gz$/i, "");
}

/** The letter case of an extension means nothing, but two ids may differ in case alone. */
export function siblingKey(name: string): string {
  return name.replace(/\.[^.]*$/, (extension) => extension.toLowerCase());
}

export function stemOf({ name }: InputFile): string {
  return name.replace(/(?<=.)\.[a-z][a-z\d]*$/i, "");
}

/** Paths compare by code unit, so that the order is the same in every locale. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/** Gives whatever reading threw its place, and plain words where the system's are not. */
export function inputError(error: unknown, place: Place): LitmillError {
  if (error instanceof LitmillError) {
    return new LitmillError(error.code, error.reason, { ...place, ...error.place, cause: error.cause });
  }
  const code = String((error as NodeJS.ErrnoException | null)?.code);
  let reason = systemReason(error);
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA")
    reason = "the text is not UTF-8; save it so, or convert it with iconv";
  if (code.startsWith("Z_")) reason = `the gzip data is cut short or damaged (${reason})`;
  return new LitmillError("BAD_INPUT", reason, { ...place, cause: error });
}
