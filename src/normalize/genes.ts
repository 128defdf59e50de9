// Section 4.2 of the ITI TXM paper: a gene or its product gets a host species, and identifiers of that species.
import type { Document, Entity } from "../document/record.js";
import { plainType } from "../lexicon/categories.js";
import type { Lexicons } from "../lexicon/lexicons.js";
import type { Glossary } from "../text/abbreviations.js";
import { listedNames, withoutPrefix } from "./gene-names.js";
import { type Candidate, GeneRanker } from "./gene-ranker.js";
import { HostFinder } from "./hosts.js";
import { EVERYDAY, HUMAN, speciesOf } from "./species-names.js";
import type { SpeciesWord } from "./species-words.js";

export type GeneGrounding = Required<Pick<Entity, "norms" | "species" | "speciesSource">> & Pick<Entity, "normSource">;

/** The scheme's mark for a name that is used of no species in particular. */
const GENERAL = "gen";
const ACCESSIONS: Partial<Record<string, "protein" | "rna">> = {
  protein: "protein",
  mrnacdna: "rna",
  mrna: "rna",
  rna: "rna",
};
const MAMMALS = [HUMAN, "10090", "10116", "9913", "9823"];
/** E. coli is more often a tool than a subject. */
const STUDIED_SPECIES = new Set([...EVERYDAY.values()].filter((taxon) => taxon !== "562"));
/** An abbreviation whose long form shares less than this with a gene's names stands for something else. */
const LEAST_LIKENESS = 0.3;

export class GeneGrounder {
  readonly #ranker: GeneRanker;
  readonly #hosts: HostFinder;
  readonly #candidates = new Map<string, Candidate[][]>();

  constructor(
    document: Document,
    genes: Entity[],
    speciesWords: SpeciesWord[],
    private readonly lexicons: Lexicons,
    private readonly glossary: Glossary,
  ) {
    const names = genes.flatMap(({ text, start }) => [text, glossary.resolve(text, start)?.long.text ?? []].flat());
    this.#ranker = new GeneRanker(lexicons, document.text, names);
    const words = speciesWords.map((word) => ({ ...word, taxon: speciesOf(word.taxon, lexicons) }));
    this.#hosts = new HostFinder(document, words, genes);
  }

  /** One for each host species. */
  ground(entity: Entity): GeneGrounding[] {
    const genes = this.#genesOf(entity);
    const { stated, likely, isForeign } = this.#hosts.of(entity);
    const inHost = (taxon: string, rule: string, isGeneral = false): GeneGrounding => {
      const found = genes.flatMap((candidates) => this.#ofSpecies(candidates, taxon) ?? []);
      const mark = (value: string): string => (isGeneral ? `${value} (${GENERAL})` : value);
      return {
        norms: this.#identifiers(entity, found, mark),
        species: mark(taxon),
        ...(found.length > 0 && { normSource: `lexicon:${[...new Set(found.map(({ lexicon }) => lexicon))].join()}` }),
        speciesSource: `rule:${rule}`,
      };
    };
    if (stated.length > 0) return stated.map((taxon) => inHost(taxon, "stated"));
    if (isForeign)
      return [{ norms: this.#identifiers(entity, [], String), species: GENERAL, speciesSource: "rule:general" }];

    const prefixed = withoutPrefix(entity.text);
    const isOwnName = (taxon: string): boolean => this.#ranker.isListed(entity.text, taxon);
    if (prefixed && genes.flat().length > 0 && ![HUMAN, ...likely].some(isOwnName))
      return [inHost(prefixed.taxon, "prefix")];

    const listed = this.lexicons.geneTaxa().map((taxon) => speciesOf(taxon, this.lexicons));
    // Where a species' genes are not listed, the lack of this one says nothing against it.
    const host =
      likely.find((taxon) =>
        listed.includes(taxon)
          ? genes.some((candidates) => this.#ofSpecies(candidates, taxon))
          : STUDIED_SPECIES.has(taxon) && taxon === likely[0],
      ) ?? (genes.some((candidates) => this.#ofSpecies(candidates, HUMAN)) ? undefined : likely.at(0));
    return [host === undefined ? inHost(HUMAN, "general", true) : inHost(host, "paper")];
  }

  /** The candidates for each gene that the mention names: it may be a list. */
  #genesOf({ text, start }: Entity): Candidate[][] {
    const long = this.glossary.resolve(text, start)?.long.text;
    const key = `${text}\n${long}`;
    if (!this.#candidates.has(key)) {
      const listed = this.#ranker.isListed(text) ? [] : listedNames(text).map((name) => this.#ranker.candidates(name));
      const isList = listed.length > 0 && listed.every(({ length }) => length > 0);
      this.#candidates.set(key, isList ? listed : [this.#ofName(text, long)]);
    }
    return this.#candidates.get(key)!;
  }

  #ofName(name: string, long?: string): Candidate[] {
    const own = this.#ranker.candidates(name);
    if (long === undefined) return own;
    const spelt = this.#ranker.candidates(long);
    const agreed = own.filter(({ id }) => spelt.some((other) => other.id === id));
    const alike = own.filter(({ id }) => this.#ranker.likeness(id, long) >= LEAST_LIKENESS);
    return [...agreed, ...spelt, ...alike];
  }

  /** Mammals share their symbols, so a name that the lexicons have for one also finds the gene of another. */
  #ofSpecies(candidates: Candidate[], taxon: string): Candidate | undefined {
    const suits = (candidate: Candidate): boolean => (candidate.taxon ?? taxon) === taxon;
    const symbolOf = ({ id }: Candidate): string | undefined => this.lexicons.facts(id).symbol?.toUpperCase();
    const own = candidates.find(suits);
    const kin = own ? undefined : candidates.find((candidate) => MAMMALS.includes(candidate.taxon!));
    const symbol = kin && MAMMALS.includes(taxon) && symbolOf(kin);
    return symbol ? this.#ranker.candidates(symbol).find((one) => suits(one) && symbolOf(one) === symbol) : own;
  }

  /** A bare prefix says that the database has no identifier for it. */
  #identifiers({ type }: Entity, found: Candidate[], mark: (id: string) => string): string[] {
    const orBare = (prefix: string, ids: string[]): string[] =>
      ids.length > 0 ? [...new Set(ids)].map(mark) : [prefix];
    const genes = orBare(
      "gene:",
      found.map(({ id }) => id),
    );
    const kind = Object.hasOwn(ACCESSIONS, plainType(type)) && ACCESSIONS[plainType(type)];
    if (!kind) return genes;
    const accessions = found.flatMap(({ id }) => this.lexicons.facts(id)[kind] ?? []);
    return [
      ...genes,
      ...orBare(
        "refseq:",
        accessions.map((accession) => `refseq:${accession}`),
      ),
    ];
  }
}
