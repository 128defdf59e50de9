// The keys under which names are stored. They are part of the file format: a change hides the names of stored lexicons.
import { plainSpelling } from "../text/word-form.js";
import { CHEMICAL, SPECIES } from "./categories.js";

const TOKEN = /\p{L}+|\p{N}+/gu;
const TOKEN_OR_CHARGE = /\p{L}+|\p{N}+|\+/gu;
const GREEK = /alpha|beta|gamma|delta|epsilon|kappa|zeta|theta/g;
const ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
const FILLERS = new Set(
  "the of and for to in with protein proteins gene genes type subunit chain polypeptide member family subfamily isoform isozyme isoenzyme precursor homolog homologue containing human putative probable".split(
    " ",
  ),
);
/** A token this long is a word, and a shorter one may be a part of a symbol. */
const WORD_LENGTH = 5;

/** Without accents, and with Greek letters spelt out. In this literature, `ß` is a beta. */
function plainName(name: string): string {
  if (!/[^ -~]/.test(name)) return name;
  return name
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/\s/g, " ")
    .replace(/ß/g, "beta")
    .replace(/[^ -~]/gu, plainSpelling);
}

/** Two numbers keep a mark between them, or `IL-1-2` would be `IL-12`. */
function runTogether(tokens: string[]): string {
  return tokens.reduce((key, token) => (/\d$/.test(key) && /^\d/.test(token) ? `${key}.${token}` : key + token), "");
}

/** `NF-κB` → `nfkappab` */
export function compactKey(name: string): string {
  return runTogether(plainName(name).toLowerCase().match(TOKEN_OR_CHARGE) ?? []);
}

/** `Homo sapiens` → `homo sapiens`. */
export function wordKey(name: string): string {
  return (
    plainName(name)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join(" ");
}

function looseToken(token: string): string {
  if (ROMAN.includes(token)) return String(ROMAN.indexOf(token) + 1);
  if (token.length < WORD_LENGTH) return token;
  return token
    .replace(/ies$/, "y")
    .replace(/(?<![isu])s$/, "")
    .replace(/(?<=^h|leuk)ae/, "e")
    .replace(/our$/, "or");
}

/** The tokens that tell one name from another: singular, with Greek letters as initials and numerals as digits. */
export function looseTokens(name: string): string[] {
  const spaced = plainName(name)
    .toLowerCase()
    .replace(GREEK, (letter) => ` ${letter[0]} `);
  return (spaced.match(TOKEN) ?? []).filter((token) => !FILLERS.has(token)).map(looseToken);
}

/** `TNF-α` → `tnfa`. A name made of words also loses their order: `type II collagens` → `2 collagen`. */
export function looseKey(name: string): string {
  const tokens = looseTokens(name);
  return tokens.some(({ length }) => length >= WORD_LENGTH) ? tokens.sort().join(" ") : runTogether(tokens);
}

export function keysOf(category: string, name: string): string[] {
  if (category === SPECIES) return [wordKey(name)].filter(Boolean);
  // In a chemical's name every letter and its place matter.
  const keys = category === CHEMICAL ? [compactKey(name)] : [compactKey(name), looseKey(name)];
  return [...new Set(keys)].filter(Boolean);
}
