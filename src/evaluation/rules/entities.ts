import type { Document, Entity, Span } from "../../document/record.js";
import { type Judge, quote } from "../verdict.js";
import { distinctBy, judgementOf, matchByKey, type Matching } from "./matching.js";
import { overlaps, spanKey, typedSpanKey } from "../../document/spans.js";

const ANY_TYPE = "(any type)";

export interface EntityRules {
  types?: string[];
  ignoreTypes?: boolean;
  secondary?: boolean;
  /** Takes no notice of the other accepted spans that gold lists in `alternatives`. */
  strict?: boolean;
}

/** Entities match by exact span and type. */
export function entityJudge({ types, ignoreTypes, secondary, strict }: EntityRules): Judge {
  const keyOf = ignoreTypes ? spanKey : typedSpanKey;
  const scored = ({ entities = [] }: Document) =>
    distinctBy(
      entities.filter((entity) => (secondary || !entity.secondary) && (!types || types.includes(entity.type))),
      keyOf,
    );
  return (gold, answer) => {
    const alternatives = strict || !Array.isArray(gold.alternatives) ? [] : gold.alternatives;
    const matching =
      alternatives.length > 0
        ? matchWithAlternatives(scored(gold), scored(answer), alternatives, keyOf)
        : matchByKey(scored(gold), scored(answer), keyOf);
    return judgementOf(matching, (entity) => ({
      type: ignoreTypes ? ANY_TYPE : entity.type,
      id: entity.id,
      spans: [entity],
      describe: () => `${entity.type} ${quote(gold.text, entity)}`,
    }));
  };
}

/**
 * The rule of BioCreative II: a gold mention is also found by an alternative that overlaps it, and no
 * alternative is a false alarm. Each mention found is one correct answer, however many spans found it.
 */
function matchWithAlternatives(
  gold: Entity[],
  answer: Entity[],
  alternatives: Span[],
  keyOf: (entity: Entity) => string,
): Matching<Entity> {
  const accepted = new Set(alternatives.map(spanKey));
  const isAlternative = (entity: Entity) => accepted.has(spanKey(entity));
  const finds = (guess: Entity, mention: Entity) =>
    keyOf(guess) === keyOf(mention) ||
    (isAlternative(guess) && overlaps(guess, mention) && keyOf({ ...mention, type: guess.type }) === keyOf(mention));

  const found = gold.filter((mention) => answer.some((guess) => finds(guess, mention)));
  const falseAlarms = answer.filter(
    (guess) =>
      !gold.some((mention) => finds(guess, mention)) &&
      (!isAlternative(guess) || gold.some((mention) => overlaps(guess, mention))),
  );
  return {
    gold: new Map(gold.map((mention) => [mention, found.includes(mention)])),
    answer: new Map([
      ...found.map((mention) => [mention, true] as const),
      ...falseAlarms.map((guess) => [guess, false] as const),
    ]),
  };
}
