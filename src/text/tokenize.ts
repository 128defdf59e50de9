import type { Span } from "../document/record.js";

// Zero-width characters and soft hyphens are neither tokens nor, inside a word, its end.
const TOKEN = /\p{L}(?:[\p{L}\p{M}]|\p{Cf}+(?=\p{L}))*|\p{N}+|[^\s\p{Cf}]/gu;

/**
 * Splits `text[start, end)` into runs of letters, runs of digits and single other characters.
 * Names such as "IL-2R" fall apart on purpose: entities begin and end inside such strings.
 */
export function tokenize(text: string, start = 0, end = text.length): Span[] {
  const slice = text.slice(start, end);
  const tokens: Span[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(slice); match; match = TOKEN.exec(slice)) {
    tokens.push({ start: start + match.index, end: start + TOKEN.lastIndex });
  }
  return tokens;
}
