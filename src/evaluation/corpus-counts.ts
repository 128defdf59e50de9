import type { Document } from "../document/record.js";

type Tally = Record<string, number>;

export interface CorpusCounts {
  /** Each annotated version of a paper counts. */
  documents: number;
  entities: Tally;
  relations: Tally;
  properties: Tally;
  attributes: Tally;
}

/** Each name with the number of times that it occurs, in the order of the names. */
export function tally(names: string[]): Tally {
  const counts = new Map<string, number>();
  for (const name of names.toSorted()) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries(counts);
}

/** Tables 2 and 4 to 7 of the ITI TXM paper. */
export function corpusCounts(documents: Document[]): CorpusCounts {
  const relations = documents.flatMap((document) => document.relations ?? []);
  return {
    documents: documents.filter(({ deleted }) => !deleted).length,
    entities: tally(documents.flatMap(({ entities = [] }) => entities.map(({ type }) => type))),
    relations: tally(relations.map(({ type }) => type)),
    properties: tally(
      relations.flatMap(({ properties = {} }) => Object.entries(properties).map((pair) => pair.join(" "))),
    ),
    attributes: tally(relations.flatMap(({ attributes = [] }) => attributes.map(({ name }) => name))),
  };
}
