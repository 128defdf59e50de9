import type { Document, Entity } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import type { Lexicons } from "../../lexicon/lexicons.js";
import { SpeciesWords } from "../../normalize/species-words.js";
import { Glossary } from "../../text/abbreviations.js";
import type { Sentence } from "../sentences.js";

/** A tagger has met few of the species that there are, so the names that the taxonomy knows are added. */
export function markSpecies(document: Document, sentences: Sentence[], lexicons: Lexicons): void {
  const words = new SpeciesWords(document, lexicons, new Glossary(document.text)).all;
  const ahead = words.filter(({ lexicon }) => lexicon !== undefined).reverse();
  for (const sentence of sentences) {
    while (ahead.length > 0 && ahead.at(-1)!.start < sentence.end) {
      const word = ahead.pop()!;
      const tagged = sentence.ofType("Species").filter((entity) => overlaps(entity, word));
      if (!contains(sentence, word) || tagged.some((entity) => contains(entity, word))) continue;
      const entity: Entity = { ...sentence.mark("Species", word, ""), source: `lexicon:${word.lexicon}` };
      sentence.entities = [...sentence.entities.filter((other) => !tagged.includes(other)), entity];
    }
  }
}
