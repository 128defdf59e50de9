import { GENE } from "../lexicon/categories.js";
import type { Standing } from "../lexicon/concept.js";
import { compactKey, looseKey, looseTokens } from "../lexicon/keys.js";
import type { Hit, Lexicons } from "../lexicon/lexicons.js";
import { NO_GENE, simplerNames } from "./gene-names.js";
import { HUMAN, speciesOf } from "./species-names.js";

export interface Candidate {
  id: string;
  lexicon: string;
  /** None in a user's table that names no species; such a gene suits every host. */
  taxon?: string;
  score: number;
}

const BY_STANDING: Partial<Record<Standing, number>> = { own: 20, symbol: 3, name: 3, synonym: 2, related: 1.5 };
/** Set by hand on the training sets of GNormPlus and NLM-Gene. */
const WEIGHTS = { sameCase: 0.5, loose: -1, notCoding: -1.5, papers: 0.5, otherName: 3, words: 2.5, location: 3 };
/** A name that so many genes of one species share is that of a family or a domain. */
const MOST_SHARERS = 12;
const SHORTEST_LOOSE_KEY = 4;

/** Ranks the genes that a name may mean, by the lexicons and by what else one document says. */
export class GeneRanker {
  readonly #hits = new Map<string, (Hit & { isLoose: boolean })[]>();
  /** For each gene, the keys of the document's names that may mean it. */
  readonly #namedBy = new Map<string, Set<string>>();
  readonly #words: Set<string>;
  readonly #bands: Set<string>;

  constructor(
    private readonly lexicons: Lexicons,
    text: string,
    names: string[],
  ) {
    this.#words = new Set(looseTokens([...new Set(text.match(/\p{L}{4,}/gu))].join(" ")));
    this.#bands = new Set(text.match(/\b(\d\d?|[XY])[pq]\d\d?/g));
    for (const name of new Set(names)) {
      for (const { id } of this.#hitsOf(name)) {
        this.#namedBy.set(id, (this.#namedBy.get(id) ?? new Set<string>()).add(looseKey(name)));
      }
    }
  }

  /** The best first. */
  candidates(name: string): Candidate[] {
    const best = new Map<string, Candidate>();
    for (const hit of this.#hitsOf(name)) {
      if (NO_GENE.test(name) && hit.standing !== "symbol" && hit.standing !== "own") continue;
      const { species } = this.lexicons.facts(hit.id);
      const candidate = { id: hit.id, lexicon: hit.lexicon, taxon: species && speciesOf(species, this.lexicons) };
      const score = this.#score(name, hit);
      if (score > (best.get(hit.id)?.score ?? -Infinity)) best.set(hit.id, { ...candidate, score });
    }
    const all = [...best.values()].sort((a, b) => b.score - a.score);
    // Two letters are a synonym of many things, and need more to go on.
    if (compactKey(name).length <= 2)
      return all.filter(({ id }) => this.#hasOtherName(id) || this.lexicons.facts(id).symbol === name);
    return all.filter(({ taxon }) => taxon === HUMAN).length > MOST_SHARERS ? [] : all;
  }

  /** Whether a gene, of this species if one is given, has the name as it stands. */
  isListed(name: string, taxon?: string): boolean {
    const hits = this.lexicons.find(GENE, compactKey(name));
    return hits.some(
      ({ id, standing }) => taxon === undefined || (standing === "symbol" && this.lexicons.facts(id).species === taxon),
    );
  }

  /** The share of a phrase's telling words that are in the gene's names. */
  likeness(id: string, phrase: string): number {
    const known = this.lexicons.facts(id).words?.split(" ");
    const words = looseTokens(phrase).filter(({ length }) => length > 3);
    if (!known || words.length === 0) return 1;
    return words.filter((word) => known.some((one) => one.slice(0, 5) === word.slice(0, 5))).length / words.length;
  }

  #hitsOf(name: string, depth = 0): (Hit & { isLoose: boolean })[] {
    let hits = this.#hits.get(name);
    if (hits) return hits;
    const [compact, loose] = [compactKey(name), looseKey(name)];
    const under = (key: string): typeof hits & {} =>
      this.lexicons.find(GENE, key).map((hit) => ({ ...hit, isLoose: compactKey(hit.text) !== compact }));
    hits = [...new Set([compact, loose])].filter(({ length }) => length > 1).flatMap(under);
    hits = hits.filter(({ isLoose }) => !isLoose || loose.length >= SHORTEST_LOOSE_KEY);
    for (const simpler of hits.length === 0 && depth < 2 ? simplerNames(name) : []) {
      if ((hits = this.#hitsOf(simpler, depth + 1)).length > 0) break;
    }
    if (depth === 0) this.#hits.set(name, hits);
    return hits;
  }

  #hasOtherName(id: string): boolean {
    return (this.#namedBy.get(id)?.size ?? 0) > 1;
  }

  #score(name: string, { id, standing, text, isLoose }: Hit & { isLoose: boolean }): number {
    const { geneType = "protein-coding", words = "", location = "" } = this.lexicons.facts(id);
    const telling = words.split(" ");
    const features: typeof WEIGHTS = {
      sameCase: Number(text === name),
      loose: Number(isLoose),
      notCoding: Number(geneType !== "protein-coding"),
      papers: Math.log1p(this.#papers(id)),
      otherName: Number(this.#hasOtherName(id)),
      words: telling.filter((word) => this.#words.has(word)).length / (telling.length + 2),
      location: Number(this.#bands.has(location.split(".")[0])),
    };
    const names = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
    return names.reduce((sum, feature) => sum + WEIGHTS[feature] * features[feature], BY_STANDING[standing] ?? 1);
  }

  /** Without counts of its own, a gene is as well known as the human one of its symbol. */
  #papers(id: string): number {
    const { papers, symbol } = this.lexicons.facts(id);
    if (papers !== undefined || symbol === undefined) return papers ?? 0;
    const namesakes = this.lexicons.find(GENE, compactKey(symbol)).filter(({ standing }) => standing === "symbol");
    return Math.max(0, ...namesakes.map((hit) => this.lexicons.facts(hit.id).papers ?? 0));
  }
}
