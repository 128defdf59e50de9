import type { Attribute, Document, Entity, Event, Relation } from "../document/record.js";
import { listAt } from "./collections.js";

type Annotation = Entity | Event | Relation;

export function annotationsOf({ entities = [], events = [], relations = [] }: Document): Annotation[] {
  return [...entities, ...events, ...relations];
}

/** The document without the annotations that are `unwanted`, nor any that refer to those. */
export function withoutAnnotations(document: Document, unwanted: (annotation: Annotation) => boolean): Document {
  const annotations = annotationsOf(document);
  const gone = new Set(annotations.filter(unwanted).map(({ id }) => id));
  if (gone.size === 0) return document;

  const referrers = new Map<string, string[]>();
  for (const annotation of annotations) {
    if ("args" in annotation) for (const { ref } of annotation.args) listAt(referrers, ref).push(annotation.id);
  }
  // A Set's iteration reaches what is added during it.
  for (const id of gone) for (const referrer of referrers.get(id) ?? []) gone.add(referrer);

  const kept = { ...document };
  const stays = ({ id }: Annotation): boolean => !gone.has(id);
  kept.entities &&= kept.entities.filter(stays);
  kept.events &&= kept.events.filter(stays);
  kept.relations &&= kept.relations.filter(stays).map((relation) => {
    const attributes = relation.attributes?.filter((attribute?: Attribute) => !gone.has(attribute?.ref ?? ""));
    return attributes ? { ...relation, attributes } : relation;
  });
  kept.equivalences &&= kept.equivalences
    .map((ids) => ids.filter((id) => !gone.has(id)))
    .filter((ids) => ids.length > 1);
  return kept;
}

/** The document without the entities that a tagger of these types replaces: those, and any that name no source. */
export function withoutTagged(document: Document, types: string[]): Document {
  if (types.length === 0) return document;
  return withoutAnnotations(
    document,
    (old) => !("args" in old) && (old.source === undefined || types.includes(old.type)),
  );
}

/** Hands out ids such as `T3` that the document does not use. */
export function freshIds(document: Document): (prefix: string) => string {
  const used = new Set(annotationsOf(document).map(({ id }) => id));
  for (const { trigger } of document.events ?? []) if (trigger.id) used.add(trigger.id);
  const last = new Map<string, number>();
  return (prefix) => {
    let number = (last.get(prefix) ?? 0) + 1;
    while (used.has(prefix + number)) number++;
    last.set(prefix, number);
    return prefix + number;
  };
}

export function roundScore(score: number): number {
  return Math.round(score * 1000) / 1000;
}
