import { tooMany } from "../document/limits.js";

/** Leaves room for a long text with its tokens. Parsed, a value takes up to twenty times the bytes that spell it. */
const MAX_LINE_VALUES = 10_000_000;

/** Refuses JSON that would fill the memory. Marks inside strings count too, but no prose has millions. */
export function checkJsonValues(json: string, limit = MAX_LINE_VALUES): void {
  if (json.length <= limit) return;
  const marks = /[,[{]/g;
  for (let values = 1; marks.test(json); values++) {
    if (values > limit) throw tooMany("the record", limit, "values");
  }
}
