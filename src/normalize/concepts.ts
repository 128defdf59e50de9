// Chemicals, tissues and all else that is looked up by its name alone.
import { splitIdentifier } from "../document/identifiers.js";
import { CHEMICAL, TISSUE } from "../lexicon/categories.js";
import { STANDINGS } from "../lexicon/concept.js";
import { keysOf } from "../lexicon/keys.js";
import type { Hit, Lexicons } from "../lexicon/lexicons.js";

const STRENGTH = Object.keys(STANDINGS);
/** Shorter names are symbols, in which case matters: `NO`, `Co`. */
const SHORTEST_WORD = 4;

const ORGAN_ADJECTIVES = new Map(
  Object.entries({
    hepatic: "liver",
    renal: "kidney",
    cardiac: "heart",
    pulmonary: "lung",
    cerebral: "brain",
    gastric: "stomach",
    splenic: "spleen",
    thymic: "thymus",
    pancreatic: "pancreas",
    ovarian: "ovary",
    testicular: "testis",
    testes: "testis",
    uterine: "uterus",
    cutaneous: "skin",
    ocular: "eye",
    retinal: "retina",
    neuronal: "neuron",
    intestinal: "intestine",
    colonic: "colon",
    placental: "placenta",
    hippocampal: "hippocampus",
    cerebellar: "cerebellum",
    epithelial: "epithelium",
    endothelial: "endothelium",
    embryonic: "embryo",
  }),
);

function otherForms(category: string, name: string): string[] {
  const singular = name.replace(/(?<=...)s$/, "");
  if (category === CHEMICAL) return [singular, name.replace(/ate$/, "ic acid"), `${name} atom`];
  if (category !== TISSUE) return [singular];
  const bare = name.replace(
    /^((human|mouse|murine|rat|adult|fetal|normal|primary|mature|developing) )+| tissues?$/gi,
    "",
  );
  return [singular, bare, ORGAN_ADJECTIVES.get(bare.toLowerCase()) ?? `${bare}s`];
}

/** The best identifier in each database, for the first form of the name that any has. */
export function conceptsNamed(category: string, name: string, lexicons: Lexicons): Hit[] {
  const best = new Map<string, Hit>();
  for (const form of [name, ...otherForms(category, name)]) {
    const rank = ({ standing, text }: Hit): number => STRENGTH.indexOf(standing) + (text === form ? 0 : 0.5);
    for (const key of keysOf(category, form)) {
      const hits = lexicons.find(category, key).filter(({ text }) => form.length >= SHORTEST_WORD || text === form);
      for (const hit of hits.sort((a, b) => rank(a) - rank(b))) {
        const [database] = splitIdentifier(hit.id);
        if (!best.has(database)) best.set(database, hit);
      }
    }
  }
  return [...best.values()];
}
