// The limits that hold for a document of any format. docs/limits.md lists them all.
import { LitmillError } from "./errors.js";

export const MAX_TEXT_LENGTH = 16 * 2 ** 20;
/** Of all mentions together. Each is written with its text, so many long ones would make a huge file of a small one. */
export const MAX_QUOTED_LENGTH = 4 * MAX_TEXT_LENGTH;
/** A network or a table of interactions has a line for each two of them. */
export const MAX_ARGUMENTS = 200;
/** Of a document in a format made of lines. Short ones take far more memory than their text. */
export const MAX_LINES = 500_000;
/** Of lists and objects. Copying and writing a record recurse. */
export const MAX_JSON_DEPTH = 200;

export function tooMany(holder: string, limit: number, things: string): LitmillError {
  return new LitmillError("TOO_LARGE", `${holder} has more than the limit of ${limit.toLocaleString("en")} ${things}`);
}

export function checkTextLength(text: string): void {
  if (text.length > MAX_TEXT_LENGTH) throw tooMany("the text", MAX_TEXT_LENGTH, "characters");
}

export function checkLineCount(text: string, limit: number, file?: string): void {
  const ends = /\r+\n?|\n/g;
  for (let lines = 1; text.length > limit && ends.test(text); lines++) {
    if (lines > limit) throw new LitmillError("TOO_LARGE", tooMany("the file", limit, "lines").reason, { file });
  }
}

export function tooDeep(): LitmillError {
  return new LitmillError("TOO_LARGE", `lists and objects are nested more than ${MAX_JSON_DEPTH} deep`);
}

export function checkDepth(value: object, depth = 1): void {
  if (depth > MAX_JSON_DEPTH) throw tooDeep();
  for (const inner of (Array.isArray(value) ? value : Object.values(value)) as unknown[]) {
    if (typeof inner === "object" && inner !== null) checkDepth(inner, depth + 1);
  }
}
