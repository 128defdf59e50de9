import { LitmillError } from "../../document/errors.js";
import type { Document, Entity } from "../../document/record.js";
import { type Judge, quote } from "../verdict.js";
import { equivalentsIn } from "./equivalents.js";
import { distinctBy, judgementOf, matchByKey, type Matching, matchWithoutExcess } from "./matching.js";
import { contains, sameSpan, spanKey } from "../../document/spans.js";

/** A relation with its entities at hand, in the order of their roles' names. */
interface Tuple {
  id: string;
  type: string;
  args: { role: string; entity: Entity }[];
}

export type TupleMatcher = (gold: Tuple[], answer: Tuple[], goldDocument: Document) => Matching<Tuple>;

/** Scores the relations of `types`, or of every type. */
export function relationJudge(match: TupleMatcher, types?: string[]): Judge {
  return (gold, answer) => {
    const [expected, predicted] = [gold, answer].map((document) => resolveRelations(document, types));
    const judgement = judgementOf(match(expected.tuples, predicted.tuples, gold), ({ id, type, args }) => ({
      id,
      type,
      spans: args.map(({ entity }) => entity),
      describe: () => `${type} (${args.map(({ role, entity }) => `${role}: ${quote(gold.text, entity)}`).join(", ")})`,
    }));
    return { ...judgement, leftOut: { gold: expected.leftOut, answer: predicted.leftOut } };
  };
}

function resolveRelations(document: Document, types?: string[]): { tuples: Tuple[]; leftOut: string[] } {
  const entities = new Map(document.entities?.map((entity) => [entity.id, entity]));
  const tuples: Tuple[] = [];
  const leftOut: string[] = [];
  for (const { id, type, args: references } of document.relations ?? []) {
    if (types && !types.includes(type)) {
      leftOut.push(`${type} relation`);
      continue;
    }
    const args = references.map(({ role, ref }) => {
      const entity = entities.get(ref);
      if (entity) return { role, entity };
      throw new LitmillError("BAD_DOCUMENT", `relation ${id} refers to ${ref}, which is no entity of the document`);
    });
    tuples.push({ id, type, args: args.sort((a, b) => a.role.localeCompare(b.role, "en")) });
  }
  return { tuples, leftOut };
}

function directedKey({ type, args }: Tuple): string {
  return [type, ...args.map(({ role, entity }) => `${role}:${spanKey(entity)}`).sort()].join(" ");
}

/** The same type, and the same span in each role. */
export const matchDirected: TupleMatcher = (gold, answer) => matchByKey(gold, answer, directedKey);

/** The same type and the same spans, in any roles. */
export const matchUnordered: TupleMatcher = (gold, answer) =>
  matchByKey(gold, answer, ({ type, args }) => [type, ...args.map(({ entity }) => spanKey(entity)).sort()].join(" "));

/** As `matchDirected`, but the ChemProt kit counts a repeated answer as a false alarm. */
export const matchChemProt: TupleMatcher = (gold, answer) => {
  const matching = matchByKey(gold, answer, directedKey);
  return { ...matching, answer: new Map(answer.map((tuple) => [tuple, matching.answer.get(tuple) ?? false])) };
};

/** The REL task: the protein or an equivalent of it, and a part or complex inside the span of gold's. */
export function partMatcher(strict: boolean): TupleMatcher {
  return (gold, answer, goldDocument) => {
    const equivalents = equivalentsIn(goldDocument, spanKey);
    const partsMatch = strict ? sameSpan : contains;
    return matchWithoutExcess(
      gold,
      distinctBy(answer, directedKey),
      ({ args: guess }, { args: truth }) =>
        guess.length === 2 &&
        truth.length === 2 &&
        equivalents(truth[0].entity).some((protein) => sameSpan(protein, guess[0].entity)) &&
        partsMatch(truth[1].entity, guess[1].entity),
    );
  };
}
