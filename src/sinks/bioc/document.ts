import type { Mention } from "../../document/mention.js";
import {
  asString,
  ENTITY_FIELDS,
  EVENT_FIELDS,
  type FieldName,
  namedValuesOf,
  RELATION_FIELDS,
} from "../../document/named-values.js";
import { offsetsOf } from "../../document/offsets.js";
import type { Argument, Document, Entity, Event, Relation, Span } from "../../document/record.js";
import { firstPassing } from "../../document/spans.js";
import { IDENTIFIER_INFON } from "../../sources/bioc/annotations.js";
import { isOwnInfon, TYPED_METADATA } from "../../sources/bioc/metadata.js";
import {
  type BiocAnnotation,
  type BiocDocument,
  type BiocPassage,
  type BiocRelation,
  EQUIVALENCE_TYPE,
  GENERATOR,
  type Infons,
  OWN,
  SPAN_INFONS,
  TRIGGER_ROLE,
} from "../../sources/bioc/structure.js";
import { conceptFormatter } from "../../sources/pubtator-identifiers.js";
import { referredIds } from "../../sources/triggers.js";
import { UniqueIds } from "../../sources/unique-ids.js";
import { type Held, type Lose, loseFields } from "../losses.js";
import { identifierColumn } from "../pubtator.js";
import { passagesOf } from "./passages.js";

const SPAN = ["start", "end"];
const ANNOTATION = ["id", "type", "properties"];
const HELD: Held = {
  meta: true,
  sections: [...SPAN, "type", "path", "properties"],
  sentences: SPAN,
  skipped: SPAN,
  entities: [...ANNOTATION, ...SPAN, "text", "fragments", "norms", ...ENTITY_FIELDS],
  equivalences: true,
  events: [...ANNOTATION, "trigger", "args", ...EVENT_FIELDS],
  relations: [...ANNOTATION, "args", ...RELATION_FIELDS],
  conceptRelations: ["type", "concepts", "novel", "score"],
};
const RESERVED = new RegExp(`^type$|${IDENTIFIER_INFON.source}`, "i");

/** What a collection begins with. It has no date, so that the same documents make the same file. */
export const COLLECTION = { source: GENERATOR, date: "", key: "", infons: { offset_unit: "code points" } };

function infonsOf(item: Entity | Event | Relation, fields: FieldName[], lose: Lose): Infons {
  const onClash = (name: string): void => lose(`a property named ${name}`);
  return { type: item.type, ...Object.fromEntries(namedValuesOf(item, { fields, reserved: RESERVED, onClash })) };
}

function metadataInfons({ meta = {} }: Document, lose: Lose): Infons {
  const entries = Object.entries(meta).filter(([field, value]) => {
    if (isOwnInfon(field)) lose(`meta.${field}`);
    return !isOwnInfon(field) && value !== undefined && value !== null;
  });
  for (const [field, value] of entries) {
    if (typeof value !== "string" && !TYPED_METADATA.has(field)) lose(`meta.${field} (written as JSON text)`);
  }
  return Object.fromEntries(entries.map(([field, value]) => [field, asString(value)]));
}

/** Entities and triggers are annotations in their passages; events, relations and equivalences are the document's relations. */
export function biocDocument(document: Document, lose: Lose): BiocDocument {
  loseFields(document, HELD, lose);
  const { text, entities = [], events = [], relations = [], equivalences = [], conceptRelations = [] } = document;
  const { toCodePoint } = offsetsOf(text);
  const { stretches, rest } = passagesOf(document, lose);
  const passages = stretches.map(({ start, end, infons }): BiocPassage => {
    return {
      infons,
      offset: toCodePoint(start),
      text: text.slice(start, end),
      sentences: [],
      annotations: [],
      relations: [],
    };
  });
  function annotate(id: string, infons: Infons, mention: Mention): void {
    const locate = ({ start, end }: Span): BiocAnnotation["locations"][number] => ({
      offset: toCodePoint(start),
      length: toCodePoint(end) - toCodePoint(start),
    });
    const passage = passages[firstPassing(stretches, ({ start }) => start > mention.start) - 1] ?? passages[0];
    passage.annotations.push({
      id,
      infons,
      text: mention.text,
      locations: (mention.fragments ?? [mention]).map(locate),
    });
  }

  const items = [...entities, ...events, ...relations];
  const ids = new UniqueIds([...items, ...events.map(({ trigger }) => trigger)].map(({ id }) => id));
  for (const { id } of items) ids.take(id, "");
  for (const entity of entities) {
    const identifier = identifierColumn(entity, lose);
    annotate(entity.id, { ...infonsOf(entity, ENTITY_FIELDS, lose), ...(identifier && { identifier }) }, entity);
  }

  // Events share a trigger, and an entity that is also an argument may be one.
  const keyOf = (type: string, { id, start, end, fragments }: Event["trigger"]): string =>
    JSON.stringify([id, type, start, end, fragments]);
  const referred = referredIds({ events, relations, equivalences });
  const triggers = new Map(
    entities.filter(({ id }) => referred.has(id)).map((entity) => [keyOf(entity.type, entity), entity.id]),
  );
  function triggerId({ type, trigger }: Event): string {
    const key = keyOf(type, trigger);
    if (!triggers.has(key)) annotate(triggers.set(key, ids.take(trigger.id, "T")).get(key)!, { type }, trigger);
    return triggers.get(key)!;
  }

  const nodesOf = (args: Argument[]): BiocRelation["nodes"] => args.map(({ role, ref }) => ({ refid: ref, role }));
  const conceptOf = conceptFormatter(entities);
  const links: BiocRelation[] = [
    ...events.map((event) => ({
      id: event.id,
      infons: infonsOf(event, EVENT_FIELDS, lose),
      nodes: [{ refid: triggerId(event), role: TRIGGER_ROLE }, ...nodesOf(event.args)],
    })),
    ...relations.map((relation) => ({
      id: relation.id,
      infons: infonsOf(relation, RELATION_FIELDS, lose),
      nodes: nodesOf(relation.args),
    })),
    ...equivalences.map((members) => ({
      id: ids.take(undefined, "R"),
      infons: { type: EQUIVALENCE_TYPE },
      nodes: members.map((refid) => ({ refid, role: "" })),
    })),
    ...conceptRelations.map(({ type, concepts: [first, second], novel, score }) => ({
      id: ids.take(undefined, "R"),
      infons: {
        type,
        entity1: conceptOf(first),
        entity2: conceptOf(second),
        ...(novel !== undefined && { novel: novel ? "Novel" : "No" }),
        ...(score !== undefined && { score: String(score) }),
      },
      nodes: [],
    })),
  ];

  const infons = {
    ...metadataInfons(document, lose),
    [OWN.generator]: GENERATOR,
    ...(rest && { [OWN.followedBy]: rest }),
  };
  for (const key of SPAN_INFONS) {
    const spans = document[key]?.map(({ start, end }) => `${toCodePoint(start)}-${toCodePoint(end)}`).join(" ");
    if (spans) infons[key] = spans;
  }
  return { id: document.id, infons, passages, annotations: [], relations: links };
}
