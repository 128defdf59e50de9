import {
  ENTITY_FIELDS,
  EVENT_FIELDS,
  type FieldName,
  namedValuesOf,
  RELATION_FIELDS,
} from "../document/named-values.js";
import { toCodePoints } from "../document/offsets.js";
import type { Document, Entity, Event, Relation, Span } from "../document/record.js";
import * as terms from "../sources/pubannotation-terms.js";
import { UniqueIds } from "../sources/unique-ids.js";
import { type FileFormat, jsonList } from "./file-format.js";
import { type Held, type Lose, loseFields } from "./losses.js";

const ANNOTATION = ["id", "type", "properties"];
const HELD: Held = {
  entities: [...ANNOTATION, "start", "end", "text", "fragments", "norms", ...ENTITY_FIELDS],
  equivalences: true,
  events: [...ANNOTATION, "trigger", "args", ...EVENT_FIELDS],
  relations: [...ANNOTATION, "args", ...RELATION_FIELDS],
};
const RESERVED = new RegExp(`^(${[terms.IDENTIFIER, terms.IS_EVENT, terms.ROLE, ...terms.ROLES].join("|")})$`);

/** How PubAnnotation finds the text, and the metadata that this tells. */
function sourceOf({ id, meta = {} }: Document): { source: object; told: string[] } {
  const { pmid, pmcid, sourcedb, divid, project } = meta;
  const isDivision = typeof divid === "string" && /^\d+$/.test(divid) && id.endsWith(`-${divid}`);
  const whole = isDivision ? id.slice(0, -divid.length - 1) : id;
  const [database, sourceid, field] =
    whole === pmcid
      ? ["PMC", whole.replace(/^PMC/, ""), "pmcid"]
      : whole === pmid
        ? ["PubMed", whole, "pmid"]
        : [sourcedb ?? terms.OWN_DATABASE, whole, "sourcedb"];
  return {
    source: { sourcedb: database, sourceid, ...(isDivision && { divid: Number(divid) }), project },
    told: [field, "project", ...(isDivision ? ["divid"] : [])],
  };
}

/** An event is a denotation on its trigger, and each argument a relation that points at it, as in GENIA's projects. */
function annotationsOf(document: Document, lose: Lose): object {
  const { source, told } = sourceOf(document);
  loseFields(document, { ...HELD, meta: told }, lose);
  const { text, entities = [], events = [], relations: given = [], equivalences = [] } = toCodePoints(document);
  const ids = new UniqueIds([...entities, ...events, ...given].map(({ id }) => id));
  const denotations: object[] = [];
  const relations: object[] = [];
  const attributes: object[] = [];

  const attribute = (subj: string, pred: string, obj: unknown): unknown =>
    attributes.push({ id: ids.take(undefined, "A"), subj, pred, obj });
  function relate(subj: string, pred: string, obj: string, id = ids.take(undefined, "R")): string {
    relations.push({ id, subj, pred, obj });
    return id;
  }
  function describe(item: Entity | Event | Relation, fields: FieldName[]): void {
    const onClash = (name: string): void => lose(`a property named ${name}`);
    for (const [name, text] of namedValuesOf(item, { fields, reserved: RESERVED, onClash })) {
      attribute(item.id, name, name === "score" && item.score !== undefined ? item.score : text === "true" || text);
    }
  }
  /** The last piece of a discontinuous span has the id and the type, and each is chained to the one before. */
  function denote(id: string, type: string, span: Span & { fragments?: Span[] }): void {
    let previous: string | undefined;
    (span.fragments ?? [span]).forEach(({ start, end }, at, pieces) => {
      const [pieceId, obj] = at === pieces.length - 1 ? [id, type] : [ids.take(undefined, "T"), terms.FRAGMENT];
      denotations.push({ id: pieceId, span: { begin: start, end }, obj });
      if (previous) relate(pieceId, terms.CHAINED_TO, previous);
      previous = pieceId;
    });
  }

  for (const entity of entities) {
    denote(entity.id, entity.type, entity);
    for (const norm of entity.norms ?? []) attribute(entity.id, terms.IDENTIFIER, norm);
    describe(entity, ENTITY_FIELDS);
  }
  for (const event of events) {
    denote(event.id, event.type, event.trigger);
    if (event.args.length === 0) attribute(event.id, terms.IS_EVENT, true);
    event.args.forEach(({ role, ref }, at) => {
      const predicate = terms.predicateOf(role);
      const id = relate(ref, predicate, event.id);
      if (terms.impliedRole(predicate, event.args.slice(0, at)) !== role) attribute(id, terms.ROLE, role);
    });
    describe(event, EVENT_FIELDS);
  }
  for (const relation of given) {
    const { id, type, args } = relation;
    if (args.length !== 2) {
      lose("relations that have not two arguments");
      continue;
    }
    relate(args[0].ref, type, args[1].ref, id);
    const hasOtherSense = terms.impliedRole(type) ?? [terms.CHAINED_TO, terms.EQUIVALENT_TO].includes(type);
    if (hasOtherSense || args.some(({ role }, at) => role !== `Arg${at + 1}`)) {
      args.forEach(({ role }, at) => attribute(id, terms.ROLES[at], role));
    }
    describe(relation, RELATION_FIELDS);
  }
  for (const [first, ...others] of equivalences) for (const other of others) relate(other, terms.EQUIVALENT_TO, first);
  return { ...source, text, denotations, relations, attributes };
}

export const pubannotation: FileFormat = ({ lose }) => jsonList("[", (document) => annotationsOf(document, lose), "]");
