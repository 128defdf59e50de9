import type { Span } from "../document/record.js";

// Zero-width characters and soft hyphens are neither tokens nor, inside a word, its end.
export const TOKEN = /\p{L}(?:[\p{L}\p{M}]|\p{Cf}+(?=\p{L}))*|\p{N}+|[^\s\p{Cf}]/gu;

const [SPACE, MARK, LETTER, DIGIT, BEYOND_ASCII] = [0, 1, 2, 3, 4];
const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) =>
  [/\s/, /[^a-z\d]/i, /[a-z]/i, /\d/].findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);

function kindAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code < 128 ? ASCII_KINDS[code] : BEYOND_ASCII;
}

/**
 * Splits `text[start, end)` into runs of letters, runs of digits and single other characters.
 * Names such as "IL-2R" fall apart on purpose: entities begin and end inside such strings.
 */
export function tokenize(text: string, start = 0, end = text.length): Span[] {
  const tokens: Span[] = [];
  eachToken(text, start, end, (start, end) => tokens.push({ start, end }));
  return tokens;
}

/** Visits the matches of `TOKEN`. Nearly all are ASCII, and a table finds those several times faster. */
export function eachToken(text: string, start: number, end: number, visit: (start: number, end: number) => void): void {
  for (let at = start, next = at; at < end; at = next) {
    const kind = kindAt(text, at);
    next = at + 1;
    if (kind === SPACE) continue;
    let after = SPACE;
    if (kind === LETTER || kind === DIGIT) while (next < end && (after = kindAt(text, next)) === kind) next++;
    if (kind === MARK || (kind !== BEYOND_ASCII && after !== BEYOND_ASCII)) {
      visit(at, next);
      continue;
    }
    TOKEN.lastIndex = 0;
    const match = TOKEN.exec(text.slice(at, end));
    if (!match) return;
    next = at + TOKEN.lastIndex;
    visit(at + match.index, next);
  }
}
