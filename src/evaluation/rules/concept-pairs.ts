import type { ConceptRelation, Document, Span } from "../../document/record.js";
import type { Judge } from "../verdict.js";
import { judgementOf, matchByKey } from "./matching.js";

/** The rule of BioRED: typed, unordered pairs of identifiers, each counted once per document. */
export const judgeConceptPairs: Judge = (gold, answer) => {
  const keyOf = ({ type, concepts }: ConceptRelation) => JSON.stringify([type, concepts.toSorted()]);
  return judgementOf(matchByKey(pairsOf(gold), pairsOf(answer), keyOf), ({ type, concepts }) => ({
    type,
    spans: closestMentions(gold, concepts) ?? closestMentions(answer, concepts) ?? [{ start: 0, end: 0 }],
    describe: () => `${type} (${concepts.join(", ")})`,
  }));
};

/** The pairs that a document states, and those that follow from its relations between mentions. */
function pairsOf({ conceptRelations, entities = [], relations = [] }: Document): ConceptRelation[] {
  const norms = new Map(entities.map((entity) => [entity.id, entity.norms]));
  const implied = relations.flatMap(({ type, args }) => {
    const [firsts = [], seconds = []] = args.map(({ ref }) => norms.get(ref));
    return firsts.flatMap((first) => seconds.map((second): ConceptRelation => ({ type, concepts: [first, second] })));
  });
  return [...(Array.isArray(conceptRelations) ? conceptRelations : []), ...implied];
}

function closestMentions({ entities = [] }: Document, concepts: string[]): Span[] | undefined {
  const [firsts, seconds] = concepts.map((concept) => entities.filter(({ norms }) => norms?.includes(concept)));
  const gap = ([a, b]: Span[]) => Math.abs(a.start - b.start);
  return firsts.flatMap((first) => seconds.map((second) => [first, second])).sort((a, b) => gap(a) - gap(b))[0];
}
