import type { Document } from "../../document/record.js";
import { spansOfTypes } from "../../text/sections.js";
import { type Phrase, PhraseCounter } from "./phrase.js";
import type { Term } from "./query-term.js";

export interface Findings {
  /** How often the document has the term; 1 or 0 for a term about its metadata. */
  count: (term: Term) => number;
  /** The length of the text in which terms without a tag are sought. */
  words: number;
}

/** Gives the function that seeks the terms in a document: those without a tag in `defaultSections`, or everywhere. */
export function searcher(terms: Term[], defaultSections?: string[]): (document: Document) => Findings {
  // One pass for each choice of sections, the default first.
  const scopes = new Map([[String(defaultSections), { sections: defaultSections, phrases: [] as Phrase[] }]]);
  for (const { phrase, sections = defaultSections } of terms.filter((term) => "phrase" in term)) {
    if (!scopes.get(String(sections))?.phrases.push(phrase)) {
      scopes.set(String(sections), { sections, phrases: [phrase] });
    }
  }
  const passes = Array.from(scopes.values(), ({ sections, phrases }) => ({
    sections,
    counter: new PhraseCounter(phrases),
  }));
  return (document) => {
    const counts = new Map<Phrase, number>();
    const [words] = passes.map(({ sections, counter }) => counter.count(textOf(document, sections), counts));
    return { words, count: (term) => ("phrase" in term ? (counts.get(term.phrase) ?? 0) : +term.test(document)) };
  };
}

function textOf(document: Document, sections?: string[]): string {
  if (!sections) return document.text;
  return spansOfTypes(document, sections)
    .map(({ start, end }) => document.text.slice(start, end))
    .join("\n");
}
