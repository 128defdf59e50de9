import { plainSpelling, wordForm } from "../../text/word-form.js";
import type { Feed } from "../network/ops.js";
import type { WordVectors } from "../storage/vectors.js";

export const AFFIX_BUCKETS = 4096;
const LONGEST_WORD = 15;
export const SHAPES = 6;

const WORD_EDGE = 0;
const OTHER_CHARACTER = 1;
const SPACE = 32;
const TILDE = 126;
export const CHARACTERS = TILDE - SPACE + 2;

const UNKNOWN_WORD = 0;

/** Turns words into the inputs of the `words` program. */
export class WordFeatures {
  readonly #ids: Map<string, number>;

  constructor(
    vocabulary: string[],
    private readonly vectors: WordVectors,
  ) {
    this.#ids = new Map(vocabulary.map((form, index) => [form, index + 1]));
  }

  /** In training, `forget` says when to treat a known word as unknown. */
  feed(words: string[], forget?: () => boolean): Feed {
    const spellings = words.map((word) => shorten(plainSpelling(word)));
    const forms = words.map(wordForm);
    const vector = new Float32Array(words.length * this.vectors.width);
    forms.forEach((form, row) => this.vectors.copy(form, vector, row * this.vectors.width));
    return {
      vector,
      word: new Int32Array(forms.map((form) => (forget?.() ? UNKNOWN_WORD : (this.#ids.get(form) ?? UNKNOWN_WORD)))),
      prefix: new Int32Array(forms.map((form) => bucket(form.slice(0, 5)))),
      suffix: new Int32Array(forms.map((form) => bucket(form.slice(-3)))),
      shape: new Int32Array(spellings.map(shapeOf)),
      ...characterFeed(spellings),
    };
  }
}

/** The forms seen at least twice: the rest teach the network what an unknown word is like. */
export function learnVocabulary(words: Iterable<string>): string[] {
  const counts = new Map<string, number>();
  for (const word of words) {
    const form = wordForm(word);
    counts.set(form, (counts.get(form) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count > 1).map(([form]) => form);
}

/** A long word is known by its ends. */
function shorten(spelling: string): string {
  return spelling.length > LONGEST_WORD ? spelling.slice(0, 7) + spelling.slice(7 - LONGEST_WORD) : spelling;
}

/** FNV-1a. Stored models depend on it, so it never changes. */
function bucket(affix: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < affix.length; at++) hash = Math.imul(hash ^ affix.charCodeAt(at), 0x01000193);
  return (hash >>> 8) % AFFIX_BUCKETS;
}

const SHAPE_PATTERNS = [/^[a-z]+$/, /^[A-Z][a-z]+$/, /^[A-Z]+$/, /^[A-Za-z]+$/, /^\d+$/];

function shapeOf(spelling: string): number {
  return SHAPE_PATTERNS.findIndex((pattern) => pattern.test(spelling)) + 1;
}

function characterFeed(spellings: string[]): Feed {
  const total = spellings.reduce((sum, spelling) => sum + Math.max(1, spelling.length), 0);
  const [characterBefore, character, characterAfter] = [0, 1, 2].map(() => new Int32Array(total));
  const [charactersStart, charactersEnd] = [0, 1].map(() => new Int32Array(spellings.length));
  let row = 0;
  spellings.forEach((spelling, word) => {
    charactersStart[word] = row;
    for (let at = 0; at < Math.max(1, spelling.length); at++, row++) {
      characterBefore[row] = characterId(spelling, at - 1);
      character[row] = characterId(spelling, at);
      characterAfter[row] = characterId(spelling, at + 1);
    }
    charactersEnd[word] = row;
  });
  return { characterBefore, character, characterAfter, charactersStart, charactersEnd };
}

function characterId(spelling: string, at: number): number {
  if (at < 0 || at >= spelling.length) return WORD_EDGE;
  const code = spelling.charCodeAt(at);
  return code > SPACE && code <= TILDE ? code - SPACE + 1 : OTHER_CHARACTER;
}
