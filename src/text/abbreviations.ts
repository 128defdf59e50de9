import type { Span } from "../document/record.js";
import { firstPassing } from "../document/spans.js";

type Phrase = Span & { text: string };

/** The place where a text defines an abbreviation. */
export interface Abbreviation {
  short: Phrase;
  long: Phrase;
}

/** A bracket after a space, with at most one bracket inside it. */
const BRACKET = /(?<=[^\S\n])(?:\(((?:[^()\n]|\([^()\n]{0,20}\)){2,160})\)|\[([^[\]\n]{2,160})\])/g;
const SHORT_FORM = /^[\p{L}\p{N}][^\s=<>%]*(?: [^\s=<>%]+)?$/u;
const LONGEST_SHORT_FORM = 14;
/** No long form reaches back across these. */
const BOUNDARY = /[.!?;:]\s|\n/g;
const LONGEST_LONG_FORM = 200;
const POINTER = /^(fig|figs|figure|table|ref|eq|lanes?|see|data)\b/i;
const ALPHANUMERIC = /[\p{L}\p{N}]/u;

function isShortForm(text: string): boolean {
  if (text.length < 2 || text.length > LONGEST_SHORT_FORM || !SHORT_FORM.test(text) || POINTER.test(text)) return false;
  return /\p{L}/u.test(text) && (text.length < 6 || /\p{Lu}|\p{N}/u.test(text));
}

/**
 * Where the long form begins in the text that ends with it, by the rule of Schwartz and Hearst (2003): the
 * short form's characters occur in it in order, and the first one begins a word.
 */
function startByLetters(short: string, before: string): number | undefined {
  let at = before.length;
  for (let index = short.length - 1; index >= 0; index--) {
    if (!ALPHANUMERIC.test(short[index])) continue;
    const wanted = short[index].toLowerCase();
    do if (--at < 0) return undefined;
    while (before[at].toLowerCase() !== wanted || (index === 0 && ALPHANUMERIC.test(before[at - 1] ?? "")));
  }
  return at;
}

function isBalanced(text: string): boolean {
  return !/[()[\]]/.test(text.replace(/\([^()]*\)|\[[^[\]]*\]/g, ""));
}

function longFormStart(short: string, before: string): number | undefined {
  // A number often moves, as in "type 2 dopamine receptor (DR2)".
  const start = startByLetters(short, before) ?? startByLetters(short.replace(/\d+/g, ""), before);
  if (start === undefined) return undefined;
  const long = before.slice(start);
  const words = long.split(/\s+/);
  const fits = long.length > short.length + 1 && words.length <= Math.min(short.length + 5, short.length * 2);
  return fits && !words.includes(short) && isBalanced(long) ? start : undefined;
}

const phraseAt = (text: string, start: number): Phrase => ({ start, end: start + text.length, text });

function definitionAt(text: string, open: number, content: string): Abbreviation | undefined {
  const reach = text.slice(Math.max(0, open - LONGEST_LONG_FORM), open).trimEnd();
  const before = reach.split(BOUNDARY).at(-1)!;
  const beforeStart = Math.max(0, open - LONGEST_LONG_FORM) + reach.length - before.length;
  // Other names and citations may follow: "(PKB; also called Akt)".
  const inside = content.split(/[;,]\s/, 1)[0].trim();
  const insideStart = open + 1 + content.indexOf(inside);
  const start = isShortForm(inside) ? longFormStart(inside, before) : undefined;
  if (start !== undefined) {
    return { short: phraseAt(inside, insideStart), long: phraseAt(before.slice(start), beforeStart + start) };
  }
  const word = before.slice(before.search(/[^\s(]*$/));
  if (!/\p{Lu}/u.test(word) || !isShortForm(word) || !inside.includes(" ")) return undefined;
  const inner = longFormStart(word, inside);
  if (inner === undefined || /\s.*\s/.test(inside.slice(0, inner))) return undefined;
  return {
    short: phraseAt(word, beforeStart + before.length - word.length),
    long: phraseAt(inside.slice(inner), insideStart + inner),
  };
}

/** The definitions "long form (LF)" and "LF (long form)", in text order. */
export function findAbbreviations(text: string): Abbreviation[] {
  return [...text.matchAll(BRACKET)].flatMap(
    ({ index, 1: round, 2: square }) => definitionAt(text, index, round ?? square) ?? [],
  );
}

const singular = (short: string): string => short.replace(/(?<=[\p{Lu}\p{N}])s$/u, "");

/** The abbreviations of one paper. A definition holds through the whole text, before it as well as after. */
export class Glossary {
  readonly definitions: readonly Abbreviation[];
  readonly #text: string;
  readonly #byShortForm = new Map<string, Abbreviation[]>();

  constructor(text: string) {
    this.#text = text;
    this.definitions = findAbbreviations(text);
    for (const definition of this.definitions) {
      const key = singular(definition.short.text);
      if (!this.#byShortForm.get(key)?.push(definition)) this.#byShortForm.set(key, [definition]);
    }
  }

  /** What a name, or its plural, stands for at an offset: by its latest definition so far, or else its first. */
  resolve(name: string, offset = 0): Abbreviation | undefined {
    const definitions = this.#byShortForm.get(singular(name));
    const next = firstPassing(definitions ?? [], ({ short, long }) => Math.min(short.start, long.start) > offset);
    return definitions?.[Math.max(0, next - 1)];
  }

  /** Every occurrence of a defined short form or its plural as a whole word, in text order. */
  uses(): (Span & { definition: Abbreviation })[] {
    if (this.#byShortForm.size === 0) return [];
    const forms = [...this.#byShortForm.keys()].sort((a, b) => b.length - a.length);
    const choice = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${choice})(?:(?<=[\\p{Lu}\\p{N}])s)?(?![\\p{L}\\p{N}])`, "gu");
    return Array.from(this.#text.matchAll(pattern), ({ 0: use, 1: form, index }) => ({
      start: index,
      end: index + use.length,
      definition: this.resolve(form, index)!,
    }));
  }
}
