// The other ways to read a gene's name.
import { HUMAN } from "./species-names.js";

const PREFIXES: Record<string, string> = {
  h: HUMAN,
  hu: HUMAN,
  Hs: HUMAN,
  m: "10090",
  r: "10116",
  d: "7227",
  Dm: "7227",
  z: "7955",
  y: "4932",
  Sc: "4932",
  At: "3702",
  x: "8355",
};
const PREFIXED = new RegExp(`^(${Object.keys(PREFIXES).join("|")})-?([A-Z].+)$`);
const LEADING =
  /^(human|mouse|murine|rat|yeast|drosophila|zebrafish|recombinant|mutant|wild-type|anti|phospho|pro|p|c|s)[ -](?=...)/i;
const TRAILING =
  /[ -](genes?|proteins?|mRNAs?|cDNAs?|transcripts?|promoters?|locus|kinase|antigen|oncogene|transcription factor|enzyme)$/i;
const LONGEST_RANGE = 10;

/** `hMLH1` → the human `MLH1` */
export function withoutPrefix(name: string): { name: string; taxon: string } | undefined {
  const [, prefix, rest] = PREFIXED.exec(name) ?? [];
  return rest === undefined ? undefined : { name: rest, taxon: PREFIXES[prefix] };
}

/** What to try, in this order, when no lexicon has the name as it stands. */
export function simplerNames(name: string): string[] {
  const [, outside, inside] = /^(.+?) ?\((.+)\)$/.exec(name) ?? [];
  const simpler = [
    name.replace(LEADING, ""),
    withoutPrefix(name)?.name,
    name.replace(/ ?\([^()]*\)/g, ""),
    inside && outside ? inside : undefined,
    // A yeast protein, a plural, and a phosphorylated form.
    name.replace(/(?<=\d)p$|(?<=[A-Z\d])s$|^p(?=[A-Z][A-Za-z]{2})/, ""),
    name.replace(TRAILING, ""),
    name.replace(/(?<=[A-Z\d])R(?=-?\d?$)/, " receptor "),
    /^p\d+[ (-]?([A-Za-z]{3}.*?)\)?$/.exec(name)?.[1],
    // A description before the symbol, and the first of a family, which often keeps the family's name.
    /[a-z]{4},? (\S*[A-Z]\S*[A-Za-z\d]{2})$/.exec(name)?.[1],
    ...(name.includes("/") ? name.split("/") : []),
    /[a-z]{4}$/.test(name) && !/s$/.test(name) ? `${name} 1` : undefined,
  ];
  return [...new Set(simpler)].filter((one): one is string => one !== undefined && one !== name && one.length > 1);
}

/** Reagents, classes of protein and loose ends of lists, which some gene has as a synonym all the same. */
export const NO_GENE =
  /^(GAL4|GST|GFP|E1A|Ig[ADEGM]|histones?( H\d[AB]?)?|ubiquitin|cytochrome P-?450|-?(alpha|beta|gamma|delta|epsilon|zeta)\d?|((protein|tyrosine|serine|cysteine) )?(protease|kinase|phosphatase))$/i;

/** `ERK1/2` → `ERK1`, `ERK2`; likewise `Smad1, 5 and 8`, `IL-1 alpha and beta` and `ORP1 to ORP6`. */
export function listedNames(name: string): string[] {
  const range = /^(.*\D)(\d+)(?: to | through |-)(?:\1|-)?(\d+)$/.exec(name);
  const count = range ? Number(range[3]) - Number(range[2]) + 1 : 0;
  if (range && count > 2 && count <= LONGEST_RANGE) {
    return Array.from({ length: count }, (_, step) => range[1] + (Number(range[2]) + step));
  }
  const [first, ...rest] = name.split(/,? (?:and|or) |, ?|\//);
  const ending = /(\d+|[IV]+|alpha|beta|gamma|delta|[α-δ]|[A-Za-z])$/;
  const isEnding = (part: string): boolean => part.replace(/^-/, "").replace(ending, "") === "";
  if (rest.length === 0 || rest.length >= LONGEST_RANGE || !rest.every(isEnding)) return [];
  const stem = first.replace(ending, "").replace(/s $/, " ");
  return [first.replace(/s (?=\S+$)/, " "), ...rest.map((part) => stem + part.replace(/^-/, ""))];
}
