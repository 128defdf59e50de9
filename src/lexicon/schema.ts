// What the tables of a lexicon file hold. There is one of names for each category, and one of facts.
import { type Name, type Standing, STANDINGS } from "./concept.js";

/** Its keys are identifiers, and its values `Facts` as JSON. No category has a space in its name. */
export const FACTS_TABLE = "concept facts";

export interface About {
  /** The files that it was built from. */
  sources: string[];
  credit?: string;
  licence?: string;
  categories: Record<string, { concepts: number; names: number; databases: string[] }>;
  /** The taxa whose genes it lists. */
  geneTaxa: string[];
  /** The kinds of `Facts` that it has. */
  facts: string[];
}

export interface Naming extends Name {
  id: string;
}

const STANDING_OF = new Map(Object.entries(STANDINGS).map(([standing, letter]) => [letter, standing as Standing]));
/** Most names are their key, or their key with a capital, and are not stored twice. */
const AS_KEY = "";
const AS_CAPITALISED_KEY = "^";

const capitalised = (key: string): string => key[0].toUpperCase() + key.slice(1);

/** A value is one or more of these, with tabs between. */
export function encodeNaming(key: string, { id, text, standing }: Naming): string {
  const spelling = text === key ? AS_KEY : text === capitalised(key) ? AS_CAPITALISED_KEY : text;
  return `${spelling}\t${STANDINGS[standing]}${id}`;
}

export function decodeNamings(key: string, value: string): Naming[] {
  const fields = value.split("\t");
  return Array.from({ length: fields.length / 2 }, (_, index) => {
    const [spelling, coded] = [fields[2 * index], fields[2 * index + 1]];
    const text = spelling === AS_KEY ? key : spelling === AS_CAPITALISED_KEY ? capitalised(key) : spelling;
    return { id: coded.slice(1), text, standing: STANDING_OF.get(coded[0]) ?? "related" };
  });
}
