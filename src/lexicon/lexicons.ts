import type { Facts } from "./concept.js";
import { TableFile } from "./file-reader.js";
import { lexiconName } from "./locations.js";
import { memoized } from "./memo.js";
import { type About, decodeNamings, FACTS_TABLE, type Naming } from "./schema.js";

const REMEMBERED = 10_000;

export interface Hit extends Naming {
  /** The name of the lexicon that has it. */
  lexicon: string;
}

/** Several lexicon files as one. Names add up; of two facts, that of the earlier file counts. */
export class Lexicons {
  readonly #files: TableFile<About>[] = [];
  readonly #hits = memoized(REMEMBERED, (query) => this.#readHits(query));
  readonly facts = memoized(REMEMBERED, (id) => this.#readFacts(id));

  constructor(paths: readonly string[]) {
    try {
      for (const path of paths) this.#files.push(new TableFile(path));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** The names stored under a key of keys.ts, in the order of the files. */
  find(category: string, key: string): readonly Hit[] {
    return this.#hits(`${category}\t${key}`);
  }

  /** The prefixes of the category's identifiers, without their colons. */
  databases(category: string): string[] {
    const having = this.#files.filter(({ about }) => Object.hasOwn(about.categories, category));
    return [...new Set(having.flatMap(({ about }) => about.categories[category].databases))];
  }

  geneTaxa(): string[] {
    return [...new Set(this.#files.flatMap(({ about }) => about.geneTaxa))];
  }

  close(): void {
    for (const file of this.#files.splice(0)) file.close();
  }

  #readHits(query: string): Hit[] {
    const [category, key] = query.split("\t");
    return this.#files.flatMap((file) => {
      const value = file.get(category, key);
      if (value === undefined) return [];
      const lexicon = lexiconName(file.path);
      return decodeNamings(key, value).map((naming) => ({ ...naming, lexicon }));
    });
  }

  #readFacts(id: string): Facts {
    const parts = this.#files.map((file) => JSON.parse(file.get(FACTS_TABLE, id) ?? "{}") as Facts);
    return Object.assign({}, ...parts.reverse()) as Facts;
  }
}
