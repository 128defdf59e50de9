// Which species a gene's name belongs to.
import type { Document, Entity, Span } from "../document/record.js";
import { HUMAN } from "./species-names.js";
import type { SpeciesWord } from "./species-words.js";

/** Past this, the scheme takes a name as general. */
const MOST_HOSTS = 5;
/** What may stand between two species of a list, and between the last and the name. */
const IN_LIST = /^(,? (and|or)( the)? |, |\/)$/;
const BEFORE_NAME =
  /^[ -]((recombinant|full-length|endogenous|wild-type|genes?|proteins?|(homo|ortho)log(ue)?s? of),? )?$/i;
/** The species is then a tool, and says nothing of the genes under study. */
const AS_TOOL =
  /^[ -]((two|one|2|tri|three)[ -]hybrid|anti|(mono|poly)clonal|serum|IgG|reticulocyte|artificial|oocytes|ovary \(?CHO|cDNA library)/i;
const AS_HOST_CELL = /(expressed|produced|purified) (in|from) $|anti-$/i;
const GENERAL_WORD = /\b(viral|virus|bacterial|fungal|plant|phage|prokaryotic|archaeal|parasite) $/i;
const PEOPLE = /^(?!human|h\W|homo)/i;

export interface Hosts {
  /** The text says so at the name. Each is a host. */
  stated: string[];
  /** The species that the name has elsewhere, and those of the paper, likeliest first. */
  likely: string[];
  /** A word such as "viral" rules out the human gene, and names no species. */
  isForeign: boolean;
}

export class HostFinder {
  readonly #text: string;
  readonly #words: SpeciesWord[];
  readonly #byEnd: Map<number, number>;
  /** The paper's species, the most often named first. */
  readonly #focus: string[];
  /** The species that the text states at any mention of a name. */
  readonly #statedOf = new Map<string, Set<string>>();

  constructor({ text }: Document, words: SpeciesWord[], genes: Entity[]) {
    this.#text = text;
    this.#words = words.filter(
      ({ start, end }) =>
        !AS_TOOL.test(text.slice(end, end + 20)) && !AS_HOST_CELL.test(text.slice(Math.max(0, start - 15), start)),
    );
    this.#byEnd = new Map(this.#words.map(({ end }, index) => [end, index]));
    const titleEnd = text.search(/\n|\. /);
    const weights = new Map<string, number>();
    for (const { taxon, start, end } of this.#words) {
      // Patients are the reason for many a study of mice, and "human" is seldom said without need.
      const weight = taxon !== HUMAN ? 1 : PEOPLE.test(text.slice(start, end)) ? 0.6 : 2.5;
      weights.set(taxon, (weights.get(taxon) ?? 0) + weight * (start < titleEnd ? 2 : 1));
    }
    this.#focus = [...weights].sort(([, a], [, b]) => b - a).map(([taxon]) => taxon);
    for (const gene of genes) {
      for (const taxon of this.#listBefore(gene)) {
        this.#statedOf.set(gene.text, (this.#statedOf.get(gene.text) ?? new Set<string>()).add(taxon));
      }
    }
  }

  of(name: Entity): Hosts {
    const stated = this.#listBefore(name);
    const isForeign = GENERAL_WORD.test(this.#text.slice(Math.max(0, name.start - 15), name.start));
    if (stated.length > MOST_HOSTS) return { stated: [], likely: [], isForeign };
    const elsewhere = [...(this.#statedOf.get(name.text) ?? [])];
    const first = elsewhere.includes(this.#focus[0]) ? [] : elsewhere.slice(0, 1);
    return { stated, likely: [...first, ...this.#focus], isForeign };
  }

  #listBefore({ start }: Span): string[] {
    let last: number | undefined;
    for (let end = start - 1; last === undefined && end > start - 20; end--) last = this.#byEnd.get(end);
    if (last === undefined || !BEFORE_NAME.test(this.#text.slice(this.#words[last].end, start))) return [];
    let first = last;
    while (first > 0 && last - first <= MOST_HOSTS) {
      if (!IN_LIST.test(this.#text.slice(this.#words[first - 1].end, this.#words[first].start))) break;
      first--;
    }
    return [...new Set(this.#words.slice(first, last + 1).map(({ taxon }) => taxon))];
  }
}
