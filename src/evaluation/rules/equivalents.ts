import type { Document, Entity } from "../../document/record.js";

/**
 * Finds what gold holds interchangeable with an entity of either side, the entity itself included.
 * It goes by `keyOf` and not by id, since a prediction may number its entities as it likes.
 */
export function equivalentsIn(gold: Document, keyOf: (entity: Entity) => string): (entity: Entity) => Entity[] {
  const byId = new Map(gold.entities?.map((entity) => [entity.id, entity]));
  const sets = new Map<string, Entity[]>();
  for (const ids of gold.equivalences ?? []) {
    const members = ids.flatMap((id) => byId.get(id) ?? []);
    const merged = [...new Set(members.flatMap((member) => sets.get(keyOf(member)) ?? [member]))];
    for (const member of merged) sets.set(keyOf(member), merged);
  }
  return (entity) => sets.get(keyOf(entity)) ?? [entity];
}
