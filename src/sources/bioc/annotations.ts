import { LitmillError } from "../../document/errors.js";
import { type Mention, mentionOf } from "../../document/mention.js";
import {
  applyNamedValues,
  ENTITY_FIELDS,
  EVENT_FIELDS,
  type NamedValue,
  RELATION_FIELDS,
} from "../../document/named-values.js";
import type { Argument, ConceptRelation, Document, Entity, Event, Relation, Span } from "../../document/record.js";
import { groupBy } from "../../model/collections.js";
import { conceptNamer, parseIdentifiers } from "../pubtator-identifiers.js";
import { quotedMention } from "../quoted-mention.js";
import type { ReadContext } from "../reader.js";
import { withoutTriggers } from "../triggers.js";
import { UniqueIds } from "../unique-ids.js";
import type { Layout } from "./layout.js";
import {
  type BiocAnnotation,
  type BiocDocument,
  type BiocPassage,
  type BiocRelation,
  EQUIVALENCE_TYPE,
  type Infons,
  TRIGGER_ROLE,
} from "./structure.js";

/** The infons that hold an annotation's identifiers. The name of one may tell the database. */
export const IDENTIFIER_INFON = /^(identifier|mesh|ncbi gene|ncbi taxonomy)$/i;
/** The pairs of infons with which BioRED, PubTator 3 and BC5CDR name the two concepts of a relation. */
const CONCEPT_INFONS = [
  ["entity1", "entity2"],
  ["role1", "role2"],
  ["Chemical", "Disease"],
];

type Annotations = Pick<Document, "entities" | "equivalences" | "events" | "relations" | "conceptRelations">;

/** An annotation or relation, the passage that it stands in, and the id that it gets. */
interface Found<T> {
  item: T;
  passage?: BiocPassage;
  id: string;
}

const isTrigger = ({ role }: { role: string }): boolean => role.toLowerCase() === TRIGGER_ROLE.toLowerCase();
const besides = (infons: Infons, known: RegExp): NamedValue[] =>
  Object.entries(infons).filter(([key]) => !known.test(key));

/** PubTator quotes "TNF-α" as "TNF-a", and tools join the pieces of a discontinuous mention in their own ways. */
function mentionAt(text: string, pieces: Span[], quoted: string, passage?: Span): Mention {
  const slices = pieces.map(({ start, end }) => text.slice(start, end));
  const [found, expected] = [[...slices[0].slice(0, 2 * quoted.length + 1)], [...quoted]];
  const isRespelt =
    found.length === expected.length && found.every((letter, at) => letter === expected[at] || letter > "~");
  const agrees = pieces.length > 1 ? slices.every((slice) => quoted.includes(slice)) : isRespelt;
  if (agrees || quoted === "") return mentionOf(text, pieces);
  // Offsets can be far out, but words that their passage has only once leave no doubt.
  const [before, ...after] =
    passage && pieces.length === 1 ? text.slice(passage.start, passage.end).split(quoted, 3) : [];
  if (after.length !== 1) return quotedMention(text, pieces, quoted);
  const start = passage!.start + before.length;
  return mentionOf(text, [{ start, end: start + quoted.length }]);
}

function entityOf({ item: { infons, locations, text }, passage, id }: Found<BiocAnnotation>, layout: Layout): Entity {
  const type = infons.type || "Entity";
  const pieces = locations.map((location) => layout.spanOf(location, passage));
  const column = Object.entries(infons).flatMap(([key, value]) => (IDENTIFIER_INFON.test(key) ? [value] : []));
  const mention = mentionAt(layout.text, pieces, text, passage && layout.spans.get(passage));
  const entity = { id, type, ...mention, ...parseIdentifiers(column.join(";"), type) };
  const others = besides(infons, /^type$/).filter(([key]) => !IDENTIFIER_INFON.test(key));
  return applyNamedValues<Entity>(entity, others, ENTITY_FIELDS);
}

/** PubTator 3 gives a concept as `Gene|673` in XML and as an object in JSON. A variant has several ids; one serves. */
function conceptIn(infon: string, key: string, normOf: (id: string) => string): string {
  if (!key.startsWith("role")) return normOf(infon);
  const stated = (field: string): string | undefined => new RegExp(`"${field}":"([^"]*)"`).exec(infon)?.[1];
  const [, type = stated("type"), column = stated("identifier") ?? infon] = /^(\w+)\|(.*)$/s.exec(infon) ?? [];
  return parseIdentifiers(column, type).norms?.[0] ?? column;
}

function conceptRelationOf({ infons }: BiocRelation, keys: string[], normOf: (id: string) => string): ConceptRelation {
  const [first, second] = keys.map((key) => conceptIn(infons[key], key, normOf));
  return {
    type: infons.type || infons.relation || "Relation",
    concepts: [first, second],
    ...(infons.novel && { novel: infons.novel.toLowerCase() === "novel" }),
    ...(/^\d/.test(infons.score) && Number(infons.score) <= 1 && { score: Number(infons.score) }),
  };
}

/** Entities from annotations; from relations, events (those with a trigger), equivalences and the rest. */
export function annotationsOf(document: BiocDocument, layout: Layout, { onLeftOut }: ReadContext): Annotations {
  const holders = [
    ...document.passages.flatMap((passage) => [passage, ...passage.sentences].map((holder) => ({ holder, passage }))),
    { holder: document, passage: undefined },
  ];
  const ids = new UniqueIds(
    holders.flatMap(({ holder }) => [...holder.annotations, ...holder.relations].map(({ id }) => id)),
  );
  const annotations = holders.flatMap(({ holder, passage }) =>
    holder.annotations.map((item) => ({ item, passage, id: ids.take(item.id, "T") })),
  );
  const links = holders.flatMap(({ holder, passage }) =>
    holder.relations.map((item) => ({ item, passage, id: ids.take(item.id, "R") })),
  );

  const located = annotations.filter(({ item }) => item.locations.length > 0);
  if (located.length < annotations.length) onLeftOut?.("annotations that have no location");
  const marked = new Map(located.map((found) => [found.id, entityOf(found, layout)]));
  const eventIds = new Set(links.filter(({ item }) => item.nodes.some(isTrigger)).map(({ id }) => id));
  // Some tools count ids anew in each passage.
  const firstIds = (all: Found<{ id?: string }>[]): Map<string | undefined, string> =>
    new Map(all.toReversed().map(({ item, id }) => [item.id, id]));
  const inDocument = firstIds([...annotations, ...links]);
  const byPassage = groupBy<BiocPassage | undefined, Found<{ id?: string }>>(
    [...annotations, ...links],
    ({ passage }) => passage,
  );
  const inPassage = new Map([...byPassage].map(([passage, all]) => [passage, firstIds(all)]));

  function argumentsOf({ item, passage, id }: Found<BiocRelation>): Argument[] {
    return item.nodes.map(({ refid, role }, at) => {
      const ref = inPassage.get(passage)!.get(refid) ?? inDocument.get(refid);
      if (!ref) throw new LitmillError("BAD_DOCUMENT", `the relation ${id} refers to "${refid}", which is not defined`);
      return { role: role || `Arg${at + 1}`, ref };
    });
  }

  const events: Event[] = [];
  const relations: Relation[] = [];
  const equivalences: string[][] = [];
  const conceptRelations: ConceptRelation[] = [];
  const normOf = conceptNamer([...marked.values()]);
  for (const link of links) {
    const { item, id } = link;
    const conceptKeys = CONCEPT_INFONS.find((keys) => keys.every((key) => item.infons[key]));
    if (conceptKeys && !eventIds.has(id)) {
      conceptRelations.push(conceptRelationOf(item, conceptKeys, normOf));
      continue;
    }
    const args = argumentsOf(link);
    const values = besides(item.infons, /^type$/);
    const type = item.infons.type || undefined;
    if (eventIds.has(id)) {
      const span = marked.get(args.find(isTrigger)!.ref);
      if (!span) throw new LitmillError("BAD_DOCUMENT", `the trigger of ${id} is no annotation with a location`);
      const { start, end, text, fragments } = span;
      const trigger = { start, end, text, id: span.id, ...(fragments && { fragments }) };
      const event = { id, type: type ?? span.type, trigger, args: args.filter((argument) => !isTrigger(argument)) };
      events.push(applyNamedValues<Event>(event, values, EVENT_FIELDS));
    } else if (!args.every(({ ref }) => marked.has(ref) || eventIds.has(ref))) {
      onLeftOut?.("relations whose arguments are relations or have no location");
    } else if (type === EQUIVALENCE_TYPE && item.nodes.every(({ role }) => role === "")) {
      equivalences.push(args.map(({ ref }) => ref));
    } else {
      const relation = { id, type: type ?? (item.infons.relation || "Relation"), args };
      relations.push(applyNamedValues<Relation>(relation, values, RELATION_FIELDS));
    }
  }

  const entities = withoutTriggers([...marked.values()], { events, relations, equivalences });
  const lists = { entities, equivalences, events, relations, conceptRelations };
  return Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
}
