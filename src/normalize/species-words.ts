import type { Document, Span } from "../document/record.js";
import { categoryOf, SPECIES } from "../lexicon/categories.js";
import { wordKey } from "../lexicon/keys.js";
import type { Lexicons } from "../lexicon/lexicons.js";
import type { Glossary } from "../text/abbreviations.js";
import { EVERYDAY, taxonNamed } from "./species-names.js";

export interface SpeciesWord extends Span {
  taxon: string;
  lexicon?: string;
}

const EVERYDAY_WORD = new RegExp(
  `\\b(?:${[...EVERYDAY.keys()].map((name) => name.replace(" ", "[.\\s-]{1,2}")).join("|")})\\b`,
  "gi",
);
const BINOMIAL = /\b(?:[A-Z][a-z]{2,}\s|[A-Z]\.\s?)[a-z]{3,}\b/g;
/** Of a virus: `HIV-1`, `HCV`. */
const ACRONYM = /\b[A-Z][A-Za-z]{0,3}[A-Z]V(?:-?\d{1,2})?\b/g;

/** Reads the names of species in one document. A genus that is cut to its initial is taken from elsewhere in it. */
export class SpeciesWords {
  /** In text order, and without overlaps. */
  readonly all: SpeciesWord[] = [];
  readonly #abbreviated = new Map<string, Omit<SpeciesWord, keyof Span>>();

  constructor(
    { text, entities = [] }: Document,
    private readonly lexicons: Lexicons,
    private readonly glossary: Glossary,
  ) {
    const spans = (pattern: RegExp): Span[] =>
      Array.from(text.matchAll(pattern), ({ 0: name, index }) => ({ start: index, end: index + name.length }));
    const tagged = entities.filter(({ type }) => categoryOf(type) === SPECIES);
    // Most of these only begin a sentence. The taxonomy names each genus, and first words are soon all remembered.
    const binomials = spans(BINOMIAL).filter(({ start, end }) => {
      const [genus] = text.slice(start, end).toLowerCase().split(/[.\s]/);
      return genus.length === 1 || lexicons.find(SPECIES, genus).length > 0;
    });
    const acronyms = spans(ACRONYM).filter(({ start, end }) => {
      const name = text.slice(start, end);
      return /virus/i.test(glossary.resolve(name, start)?.long.text ?? "");
    });
    for (const { start, end } of [...binomials, ...tagged]) {
      const [genus, ...rest] = wordKey(text.slice(start, end)).split(" ");
      const found = genus.length > 1 && rest.length > 0 && taxonNamed(text.slice(start, end), lexicons);
      if (found) this.#abbreviated.set([genus[0], ...rest].join(" "), found);
    }
    const candidates = [...binomials, ...acronyms, ...tagged, ...spans(EVERYDAY_WORD)];
    for (const { start, end } of candidates.sort((a, b) => a.start - b.start || b.end - a.end)) {
      const found = start >= (this.all.at(-1)?.end ?? 0) && this.named(text.slice(start, end), start);
      if (found) this.all.push({ start, end, ...found });
    }
  }

  named(name: string, offset: number): Omit<SpeciesWord, keyof Span> | undefined {
    const long = this.glossary.resolve(name, offset)?.long.text;
    return (
      (long === undefined ? undefined : taxonNamed(long, this.lexicons)) ??
      this.#abbreviated.get(wordKey(name)) ??
      taxonNamed(name, this.lexicons)
    );
  }
}
