import type { Entity } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import { inTextOrder } from "../sentences.js";

/** Link words are found without regard to their surroundings, so they give way. */
const YIELDING_TYPES = [
  "InteractionWord",
  "ExpressionLevelWord",
  "DevelopmentalStage",
  "Modification",
  "ExperimentalMethod",
];

const strengthOf = ({ type, score = 1 }: Entity): number => (YIELDING_TYPES.includes(type) ? 0 : score);
const crosses = (a: Entity, b: Entity): boolean => overlaps(a, b) && !contains(a, b) && !contains(b, a);

/** Of two entities that cross, the surer stays. The result is in text order. */
export function withoutCrossings(entities: Entity[]): Entity[] {
  const kept: Entity[] = [];
  for (const entity of entities.toSorted((a, b) => strengthOf(b) - strengthOf(a))) {
    if (!kept.some((other) => crosses(entity, other))) kept.push(entity);
  }
  return kept.sort(inTextOrder);
}
