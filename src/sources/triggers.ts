import type { Document, Entity } from "../document/record.js";

type Links = Required<Pick<Document, "events" | "relations" | "equivalences">>;

/** The ids that something takes as an argument, or holds equivalent. */
export function referredIds({ events, relations, equivalences }: Links): Set<string> {
  return new Set([
    ...[...events, ...relations].flatMap(({ args }) => args.map(({ ref }) => ref)),
    ...equivalences.flat(),
  ]);
}

/** Where a format marks triggers as it marks entities, a trigger is an entity as well only if something refers to it. */
export function withoutTriggers(marked: Entity[], links: Links): Entity[] {
  const triggers = new Set(links.events.map(({ trigger }) => trigger.id));
  const referred = referredIds(links);
  return marked.filter(({ id }) => !triggers.has(id) || referred.has(id));
}
