import type { Entity } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import { CELL_TYPES, NAME_TYPES, type Scheme, SCHEMES } from "../scheme.js";
import { inTextOrder, type Sentence } from "../sentences.js";
import * as words from "../vocabulary.js";

/** The entities that are found by their words alone. Modifications and link words need a name in their sentence. */
export function termsIn(sentence: Sentence): Entity[] {
  const names = sentence.ofType(...NAME_TYPES, "Complex");
  const symbols = sentence.ofType("GOMOP");
  function marked(type: string, rule: string, ...patterns: RegExp[]): Entity[] {
    const spans = patterns.flatMap((pattern) => sentence.find(pattern)).sort(inTextOrder);
    // A word of a gene's name is no term: "TATA binding protein".
    return spans
      .filter((span, index) => !spans.slice(0, index).some((earlier) => overlaps(earlier, span)))
      .filter((span) => !symbols.some((symbol) => contains(symbol, span)))
      .map((span) => sentence.mark(type, span, rule));
  }
  const hasTissue = sentence.ofType(...CELL_TYPES).length > 0;
  return [
    ...marked("ExperimentalMethod", "methods", words.INTERACTION_METHODS, words.DETECTION_METHODS),
    ...(names.length > 0 ? marked("Modification", "modifications", words.MODIFICATIONS) : []),
    ...marked("DevelopmentalStage", "stages", words.STAGES, words.STAGE_CODES),
    ...(names.length > 0 ? marked("InteractionWord", "link-words", words.INTERACTION_WORDS) : []),
    ...(names.length > 0 && hasTissue ? marked("ExpressionLevelWord", "link-words", words.LEVEL_WORDS) : []),
  ];
}

/** For a sentence whose entities were given: the scheme's link words, if it has none. */
export function markLinkWords(sentence: Sentence, scheme: Scheme): void {
  const { linkWord } = SCHEMES[scheme];
  if (sentence.ofType(linkWord).length > 0) return;
  const free = termsIn(sentence).filter(
    (term) => term.type === linkWord && !sentence.entities.some((given) => overlaps(given, term)),
  );
  sentence.entities = [...sentence.entities, ...free].sort(inTextOrder);
}
