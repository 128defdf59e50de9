import { plainSpelling } from "../../text/word-form.js";

/** What a text may have between two characters of a phrase. */
type Joint = "nothing" | "hyphen or nothing" | "anything" | "hyphen or space";

/** A word or several, as they are sought in folded text. */
export interface Phrase {
  /** Without the spaces and hyphens that join its words. */
  characters: string;
  /** What may stand before each character. */
  joints: Joint[];
  isPrefix: boolean;
}

/** Short names such as "pi" and "eta" lie inside too many words to mark a place where a name may be split. */
const GREEK_NAME = /alpha|beta|gamma|delta|epsilon|zeta|theta|kappa|lambda|sigma|omega/g;
const ASCII_WORD_CHARACTERS = Array.from({ length: 128 }, (_, code) => /[a-z\d]/.test(String.fromCharCode(code)));
const foldedCharacters = new Map<string, string>();

/** Lower case, without accents, with Greek letters spelt out and one kind each of hyphen and space. */
export function fold(text: string): string {
  return text.replace(/[^ -~\n\r]/gu, foldedCharacter).toLowerCase();
}

function foldedCharacter(character: string): string {
  if (!foldedCharacters.has(character)) foldedCharacters.set(character, foldCharacter(character));
  return foldedCharacters.get(character)!;
}

function foldCharacter(character: string): string {
  if (/[\p{M}\p{Cf}]/u.test(character)) return "";
  if (/\s/.test(character)) return " ";
  // Spelt out, "™" would become a part of the name before it.
  if (/\p{So}/u.test(character)) return character;
  // Many articles have "TGF-ß" for "TGF-β".
  return plainSpelling(character === "ß" ? "β" : character);
}

function isWordCharacter(text: string, at: number): boolean {
  return ASCII_WORD_CHARACTERS[text.charCodeAt(at)] ?? /[\p{L}\p{N}]/u.test(text.charAt(at));
}

export function parsePhrase(words: string, isPrefix: boolean): Phrase {
  const folded = fold(words);
  const greekEdges = [...folded.matchAll(GREEK_NAME)].flatMap(({ index, 0: name }) => [index, index + name.length]);
  const phrase: Phrase = { characters: "", joints: [], isPrefix };
  let previous = -1;
  for (let at = 0; at < folded.length; at++) {
    // A hyphen that joins nothing is a minus sign, as in "Pten-/-".
    if (/\s/.test(folded[at]) || (folded[at] === "-" && isWordCharacter(folded, at + 1))) continue;
    const isSplit = at > previous + 1 || greekEdges.includes(at);
    phrase.joints.push(previous < 0 ? "nothing" : jointOf(folded[previous] + folded[at], isSplit));
    phrase.characters += folded[at];
    previous = at;
  }
  return phrase;
}

function jointOf(pair: string, isSplit: boolean): Joint {
  // "IL-12" is not "IL-1-2", and "ATP" is not "at P".
  if (/\d\d/.test(pair)) return isSplit ? "hyphen or space" : "nothing";
  return /\p{L}\p{L}/u.test(pair) && !isSplit ? "hyphen or nothing" : "anything";
}

function occursAt(text: string, start: number, { characters, joints, isPrefix }: Phrase): boolean {
  let at = start + 1;
  for (let index = 1; index < characters.length; index++) {
    const joint = joints[index];
    const before = at;
    while (text[at] !== characters[index]) {
      const isJoiner = text[at] === "-" || (text[at] === " " && joint !== "hyphen or nothing");
      if (!isJoiner || joint === "nothing") return false;
      at++;
    }
    if (at++ === before && joint === "hyphen or space") return false;
  }
  return isPrefix || !isWordCharacter(text, at - 1) || !isWordCharacter(text, at);
}

/** Counts many phrases in one pass over a text. */
export class PhraseCounter {
  readonly #byInitial = new Map<number, Phrase[]>();

  constructor(phrases: Phrase[]) {
    for (const phrase of phrases) {
      const initial = phrase.characters.charCodeAt(0);
      if (!this.#byInitial.get(initial)?.push(phrase)) this.#byInitial.set(initial, [phrase]);
    }
  }

  /** Adds the phrases found to `counts`, and returns the number of words in the text. */
  count(original: string, counts: Map<Phrase, number>): number {
    const text = fold(original);
    let words = 0;
    for (let at = 0, wasInWord = false; at < text.length; at++) {
      const isInWord = isWordCharacter(text, at);
      if (isInWord && wasInWord) continue;
      wasInWord = isInWord;
      if (isInWord) words++;
      const phrases = this.#byInitial.get(text.charCodeAt(at));
      if (!phrases) continue;
      for (const phrase of phrases) if (occursAt(text, at, phrase)) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
    }
    return words;
  }
}
