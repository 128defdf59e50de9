// Inter-annotator agreement by section 4.4 of the ITI TXM paper.
import { type ErrorHandler, LitmillError } from "../document/errors.js";
import { groundingOf, splitIdentifier } from "../document/identifiers.js";
import type { Document, Entity } from "../document/record.js";
import { type Counts, scoreOf, sumCounts } from "./counts.js";
import { indexById, onSameText } from "./pairing.js";
import { typedSpanKey } from "../document/spans.js";
import { withoutSkipped } from "./unannotated.js";

export const MARKABLES = ["entities", "identifiers", "relations", "properties", "attributes"] as const;
type Markable = (typeof MARKABLES)[number];

export interface Agreed {
  /** In percent. */
  f: number;
  /** The items that both sides have, and those that only one has. */
  agreed: number;
  disagreed: number;
}

export type Agreement = { pairs: number } & Record<Markable, { total: Agreed; classes: Record<string, Agreed> }>;

/** Each item's key, and its class. A repeated key counts once, which collapses equivalent relations. */
type Items = Map<string, string>;

/** The one database that counts for a type. For any other type, all do. */
const COUNTED_DATABASES = new Map(
  Object.entries({ Protein: "refseq", mRNAcDNA: "refseq", Gene: "gene", GOMOP: "gene" }),
);

const isGeneral = (entity: Entity): boolean => entity.species === "gen" || groundingOf(entity).speciesAssumed === true;

function identifierItems({ entities = [] }: Document, counts: (key: string) => boolean): Items {
  const items: Items = new Map();
  for (const entity of entities.filter((one) => counts(typedSpanKey(one)))) {
    for (const id of groundingOf(entity).ids) {
      const [database] = splitIdentifier(id);
      if ((COUNTED_DATABASES.get(entity.type) ?? database) === database)
        items.set(`${typedSpanKey(entity)} ${id}`, entity.type);
    }
  }
  return items;
}

/** The relations among the agreed entities, each with its key and with its properties and attributes as items. */
function relationsAmong({ entities = [], relations = [] }: Document, agreed: Set<string>) {
  const keys = new Map(entities.map((entity) => [entity.id, typedSpanKey(entity)]));
  const isAgreed = ({ ref }: { ref: string }): boolean => agreed.has(keys.get(ref)!);
  return relations
    .filter(({ args }) => args.every(isAgreed))
    .map(({ type, args, properties = {}, attributes = [] }) => {
      const key = JSON.stringify([type, ...args.map(({ ref }) => keys.get(ref)).sort()]);
      return {
        key,
        type,
        properties: Object.entries(properties).map(
          ([name, value]) => [`${key} ${name} ${value}`, `${name} ${value}`] as const,
        ),
        attributes: attributes
          .filter(isAgreed)
          .map(({ name, ref }) => [`${key} ${name} ${keys.get(ref)}`, name] as const),
      };
    });
}

function itemsOf(pair: Document[]): Record<Markable, Items[]> {
  const common = ([a, b]: Items[]): Set<string> => new Set([...a.keys()].filter((key) => b.has(key)));
  const entities = pair.map(
    (side): Items => new Map(side.entities?.map((entity) => [typedSpanKey(entity), entity.type])),
  );
  const agreed = common(entities);
  const general = new Set(pair.flatMap((side) => side.entities?.filter(isGeneral) ?? []).map(typedSpanKey));
  const found = pair.map((side) => relationsAmong(side, agreed));
  const relations = found.map((side): Items => new Map(side.map(({ key, type }) => [key, type])));
  const shared = common(relations);
  const details = (kind: "properties" | "attributes"): Items[] =>
    found.map((side) => new Map(side.filter(({ key }) => shared.has(key)).flatMap((relation) => relation[kind])));
  const identifiers = pair.map((side) => identifierItems(side, (key) => agreed.has(key) && !general.has(key)));
  return { entities, identifiers, relations, properties: details("properties"), attributes: details("attributes") };
}

function* documentPairs(annotators: Document[][], onError: ErrorHandler): Generator<Document[]> {
  const indexed = annotators.map((documents, index) => indexById(documents, `input ${index + 1}`, onError));
  for (const [index, first] of indexed.entries()) {
    for (const second of indexed.slice(index + 1)) {
      for (const [id, a] of first) {
        const b = second.get(id);
        try {
          if (b)
            yield [a, onSameText(b, a.text, "the other")].map((side) =>
              withoutSkipped(side, [...(a.skipped ?? []), ...(b.skipped ?? [])]),
            );
        } catch (error) {
          if (!(error instanceof LitmillError)) throw error;
          onError(new LitmillError(error.code, error.reason, { documentId: id }));
        }
      }
    }
  }
}

function agreedOf(counts: Counts): Agreed {
  return {
    f: scoreOf(counts).f,
    agreed: counts.goldMatched,
    disagreed: counts.gold + counts.answer - 2 * counts.goldMatched,
  };
}

/** Micro-averaged over every pair of annotations of one document. Each list holds one annotator's documents. */
export function agreementOf(annotators: Document[][], onError: ErrorHandler): Agreement {
  const tallies = new Map(MARKABLES.map((markable) => [markable, new Map<string, Counts>()]));
  let pairs = 0;
  for (const pair of documentPairs(annotators, onError)) {
    pairs++;
    const items = itemsOf(pair);
    for (const [markable, tally] of tallies) {
      (["gold", "answer"] as const).forEach((side, index) => {
        for (const [key, name] of items[markable][index]) {
          const counts = tally.get(name) ?? tally.set(name, sumCounts([])).get(name)!;
          counts[side]++;
          counts[`${side}Matched`] += Number(items[markable][1 - index].has(key));
        }
      });
    }
  }
  const tables = [...tallies].map(([markable, tally]) => {
    const classes = [...tally.keys()].sort().map((name) => [name, agreedOf(tally.get(name)!)] as const);
    return [markable, { total: agreedOf(sumCounts(tally.values())), classes: Object.fromEntries(classes) }];
  });
  return { pairs, ...Object.fromEntries(tables) } as Agreement;
}
