import { SPECIES } from "../lexicon/categories.js";
import { wordKey } from "../lexicon/keys.js";
import type { Lexicons } from "../lexicon/lexicons.js";
import { splitIdentifier } from "../document/identifiers.js";

export const HUMAN = "9606";

/** What biologists mean by words that the taxonomy lacks, or gives to a whole genus. */
const EVERYDAY_NAMES = {
  [HUMAN]:
    "human humans patient patients man men woman women child children boy boys girl girls infant infants " +
    "people person persons participant participants h.sapiens",
  10090: "mouse mice murine m.musculus",
  10116: "rat rats r.norvegicus",
  4932: "yeast yeasts budding.yeast saccharomyces s.cerevisiae",
  4896: "fission.yeast s.pombe",
  7227: "drosophila fly flies d.melanogaster",
  6239: "worm worms nematode c.elegans",
  7955: "zebrafish d.rerio",
  8355: "xenopus frog frogs x.laevis",
  3702: "arabidopsis a.thaliana",
  562: "e.coli",
  9031: "chicken chickens chick chicks",
  9913: "bovine cow cows cattle calf calves",
  9823: "porcine pig pigs swine",
  9940: "ovine sheep",
  9615: "canine dog dogs",
  9685: "feline",
  9796: "equine horse horses",
  9986: "rabbit rabbits",
  10141: "guinea.pig guinea.pigs",
};

export const EVERYDAY = new Map(
  Object.entries(EVERYDAY_NAMES).flatMap(([taxon, names]) =>
    names.split(" ").map((name) => [name.replace(".", " "), taxon] as const),
  ),
);

const STANDING_ORDER = ["own", "name", "common", "synonym", "acronym", "related", "group"];

/** The taxon of a whole name, and the lexicon that has it, if one was needed. */
export function taxonNamed(name: string, lexicons: Lexicons): { taxon: string; lexicon?: string } | undefined {
  const key = wordKey(name);
  if (EVERYDAY.has(key)) return { taxon: EVERYDAY.get(key)! };
  const hits = [key, key.replace(/s$/, "")].flatMap((one) => lexicons.find(SPECIES, one));
  const [best] = hits.sort((a, b) => STANDING_ORDER.indexOf(a.standing) - STANDING_ORDER.indexOf(b.standing));
  return best && { taxon: splitIdentifier(best.id)[1], lexicon: best.lexicon };
}

/** The species that a strain belongs to; any other taxon is itself. */
export function speciesOf(taxon: string, lexicons: Lexicons): string {
  return lexicons.facts(`ncbitaxon:${taxon}`).species ?? taxon;
}
