import { LitmillError } from "../document/errors.js";
import { splitIdentifier } from "../document/identifiers.js";
import { GENE } from "./categories.js";
import { type Entry, type Facts, type Name, STANDINGS } from "./concept.js";
import { encodeTables } from "./file-writer.js";
import { keysOf, looseTokens } from "./keys.js";
import { type About, encodeNaming, FACTS_TABLE } from "./schema.js";

/** Building takes about 600 bytes of heap for each, and Node allows 2 to 4 GB. */
const MOST_ITEMS = 5_000_000;
/** Longer ones are systematic names of chemicals, which texts never spell alike. */
const LONGEST_NAME = 100;
const STRENGTH = Object.keys(STANDINGS);

/** Each spelling once, with its strongest standing. */
function distinctNames(names: Name[]): Name[] {
  const strongest = names.toSorted((a, b) => STRENGTH.indexOf(a.standing) - STRENGTH.indexOf(b.standing));
  const seen = new Set<string>();
  return strongest.filter(({ text }) => !seen.has(text) && seen.add(text));
}

function wordsOf(names: Name[]): string | undefined {
  const tokens = names.filter(({ text }) => /[a-z]{4}/.test(text)).flatMap(({ text }) => looseTokens(text));
  return [...new Set(tokens.filter(({ length }) => length > 3))].join(" ") || undefined;
}

/** The concepts of a lexicon that is being built. */
export class Collection {
  readonly #concepts = new Map<string, Entry>();
  #items = 0;

  add({ id, categories = [], names = [], facts }: Entry): void {
    let concept = this.#concepts.get(id);
    if (!concept) {
      this.#concepts.set(id, (concept = { id }));
      this.#items++;
    }
    for (const { text, standing } of names) {
      const tidy = text.replace(/\s+/g, " ").trim();
      if (tidy === "" || tidy.length > LONGEST_NAME) continue;
      (concept.names ??= []).push({ text: tidy, standing });
      this.#items++;
    }
    if (categories.length > 0) concept.categories = [...new Set([...(concept.categories ?? []), ...categories])];
    if (facts) concept.facts = { ...concept.facts, ...facts };
    if (this.#items > MOST_ITEMS) {
      const limit = MOST_ITEMS.toLocaleString("en");
      throw new LitmillError("TOO_LARGE", `a lexicon holds ${limit} names and concepts; choose some with --species`);
    }
  }

  factsOf(id: string): Facts {
    return this.#concepts.get(id)?.facts ?? {};
  }

  /** The concepts that have names, but no category in which to find them. */
  uncategorised(): string[] {
    return [...this.#concepts.values()].filter(({ names, categories }) => names && !categories).map(({ id }) => id);
  }

  encode(provenance: Pick<About, "sources" | "credit" | "licence">): { about: About; bytes: Buffer } {
    const tables = new Map([[FACTS_TABLE, new Map<string, string>()]]);
    const counts = new Map<string, About["categories"][string]>();
    const [geneTaxa, factKinds] = [new Set<string>(), new Set<string>()];
    for (const { id, categories = [], names: given = [], facts: stated } of this.#concepts.values()) {
      const names = distinctNames(given);
      for (const category of names.length > 0 ? categories : []) {
        if (!tables.has(category)) {
          tables.set(category, new Map());
          counts.set(category, { concepts: 0, names: 0, databases: [] });
        }
        for (const name of names) addName(tables.get(category)!, category, id, name);
        const count = counts.get(category)!;
        const [database] = splitIdentifier(id);
        count.concepts++;
        count.names += names.length;
        if (!count.databases.includes(database)) count.databases.push(database);
      }
      if (!stated) continue;
      // A user's few names for a species' genes do not make a list of them.
      const isListedGene = categories.includes(GENE) && stated.symbol !== undefined;
      if (isListedGene && stated.species) geneTaxa.add(stated.species);
      const facts = isListedGene ? { ...stated, words: wordsOf(names) } : stated;
      for (const kind of Object.keys(facts)) factKinds.add(kind);
      tables.get(FACTS_TABLE)!.set(id, JSON.stringify(facts));
    }
    const categories = Object.fromEntries(counts);
    const about = { ...provenance, categories, geneTaxa: [...geneTaxa], facts: [...factKinds] };
    return { about, bytes: encodeTables(about, tables) };
  }
}

function addName(table: Map<string, string>, category: string, id: string, name: Name): void {
  for (const key of keysOf(category, name.text)) {
    const [earlier, naming] = [table.get(key), encodeNaming(key, { id, ...name })];
    table.set(key, earlier === undefined ? naming : `${earlier}\t${naming}`);
  }
}
