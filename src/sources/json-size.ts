import { tooMany } from "../document/limits.js";

/** Leaves room for a long text with its tokens. Parsed, a value takes up to twenty times the bytes that spell it. */
const MAX_LINE_VALUES = 10_000_000;

/** Refuses a line of JSON that would fill the memory. Marks inside strings count too, but no prose has millions. */
export function checkJsonValues(json: string): void {
  if (json.length <= MAX_LINE_VALUES) return;
  const marks = /[,[{]/g;
  for (let values = 1; marks.test(json); values++) {
    if (values > MAX_LINE_VALUES) throw tooMany("the line", MAX_LINE_VALUES, "values");
  }
}
