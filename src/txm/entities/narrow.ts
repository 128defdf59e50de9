// The public corpora mark phrases, such as "IL-2 gene" and "transcription factors". The TXM scheme marks names.
import type { Entity } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import { CELL_TYPES, type Scheme, SCHEMES } from "../scheme.js";
import type { Sentence } from "../sentences.js";
import { CELL_LINES } from "../vocabulary.js";
import { RESIDUE } from "./constructs.js";
import { withoutCrossings } from "./nesting.js";

const TYPE_BY_NEXT_WORD: [RegExp, string][] = [
  [/^\)?[ -](m?RNAs?|cDNAs?|transcripts?|messenger)\b/, "mRNAcDNA"],
  [/^\)?[ -](genes?|loc(us|i)|promoters?|alleles?|enhancers?|exons?|null|knock-?out)\b|^ ?\(?[-+−]\/[-+−]/, "Gene"],
  [/^\)?[ -](proteins?|antibod|immunoreact|staining|kinase)/, "Protein"],
];
/** What is expressed may be the gene, its transcript or its protein. */
const EXPRESSION = {
  before: /expression (levels? |patterns? )?of (the )?$/i,
  after: /^ (expression|(is|was|are|were) (\w+ )?expressed)/,
};
const NAME_LIKE = /\d|.\p{Lu}|^\S+(in|ase)$/u;
const NO_NAME =
  /antibod|\bm?Abs?\b|\bIg[GM]\b|^anti|[DR]NAs?\b|kDa|termin|domain|^(proteins?|kinase|enzyme|chromatin)$/i;
const NO_TISSUE =
  /^(the )?(cells?|cellular|tissues?|organs?|body|cell lines?|lines?|clones?|cultures?|samples?|sections?|surface|\w*cellular)$|(nucle(us|i|ar|ol\w+)|cyto(plasm|sol|skelet)\w*|membranes?|chrom(atin|osom\w+)|mitochondri\w+|lysates?|extracts?|supernatants?|plasmids?|vesicles?|\w+somes?|\w+somal|microtubules?|Golgi|reticulum|organelles?|fractions?|cell surface|filaments?|spindles?|kinetochores?)$/i;
const NO_DRUG =
  /^(serine|threonine|tyrosine|lysine|alanine|cysteine|proline|arginine|glycine|leucine|histidine|Ser|Thr|Tyr|Lys|Ala|Cys|amino acids?|nucleotides?|phosphate|[A-Z]|NH2?)$/i;
const ACCESSION = /^(?!rs)[A-Za-z]{2,}_?\d{5,}/;
const CELL_LINE_NAME = /\blines?\b|(?<![\w-])(?!CD\d|Th\d|IL-)[A-Z][\w-]*\d/;

/** Leaves each name one type, and the sentence only the types of the scheme. */
export function narrowEntities(sentence: Sentence, scheme: Scheme): void {
  const names = namesIn(sentence, scheme);
  const isFree = (entity: Entity): boolean => !names.some((name) => contains(name, entity));
  const { types } = SCHEMES[scheme];
  // A mutated gene goes where genes are not marked.
  const mutants = sentence
    .ofType("Mutant")
    .filter((one) => !names.some((name) => contains(one, name) && !types.includes(name.type)));
  const rest = sentence.entities.filter((entity) => {
    const { type, text } = entity;
    if (type === "DrugCompound") return isFree(entity) && !NO_DRUG.test(text);
    if ((RESIDUE.test(text) || ACCESSION.test(text)) && (type === "Mutant" || type === "Fragment")) return false;
    if (type === "Mutant")
      return (
        isFree(entity) &&
        mutants.includes(entity) &&
        !mutants.some((other) => other !== entity && contains(other, entity))
      );
    if (type === "Disease" || type === "Fragment") return isFree(entity);
    return ![...CELL_TYPES, "Protein", "Gene", "mRNAcDNA", "GOMOP", "Complex"].includes(type);
  });
  const all = [...names, ...cellsIn(sentence, scheme).filter(isFree), ...rest];
  sentence.entities = withoutCrossings(all.filter(({ type }) => types.includes(type)));
}

function namesIn(sentence: Sentence, scheme: Scheme): Entity[] {
  const phrases = sentence.ofType("Protein", "Gene", "mRNAcDNA");
  const complexes = sentence.ofType("Complex").filter(({ text }) => NAME_LIKE.test(text) || /some\b/.test(text));
  const rivals = sentence.ofType("DrugCompound", "Disease", "CellLine", "Complex");
  const isOutdone = (name: Entity): boolean =>
    rivals.some((rival) => contains(rival, name) && contains(name, rival) && (rival.score ?? 1) > (name.score ?? 1));
  const symbols = sentence.ofType("GOMOP").filter((symbol) => !isOutdone(symbol));

  function typeOf(name: Entity): string {
    const stated = TYPE_BY_NEXT_WORD.find(([pattern]) => pattern.test(sentence.after(name)))?.[1];
    if (stated ?? scheme === "ppi") return stated ?? "Protein";
    if (EXPRESSION.before.test(sentence.before(name)) || EXPRESSION.after.test(sentence.after(name))) return "GOMOP";
    const around = phrases.filter((phrase) => overlaps(phrase, name));
    return around.sort((a, b) => (b.score ?? 1) - (a.score ?? 1)).at(0)?.type ?? "GOMOP";
  }
  // Families, and symbols that only the other corpora have taught.
  const unnamed = sentence
    .ofType("Protein")
    .filter((phrase) => NAME_LIKE.test(phrase.text) && !NO_NAME.test(phrase.text) && !isOutdone(phrase))
    .filter(
      (phrase) =>
        ![...symbols, ...complexes, ...sentence.ofType("Fragment", "Mutant")].some((other) => overlaps(other, phrase)),
    )
    .map((phrase) => {
      const text = phrase.text.replace(/(?<=^\S+) proteins?$/, "");
      return { ...phrase, text, end: phrase.start + text.length };
    });
  return [
    ...[...symbols, ...unnamed].map((name) => ({ ...name, type: typeOf(name) })),
    ...complexes.filter((complex) => !symbols.some((symbol) => contains(symbol, complex))),
  ];
}

/** The interaction scheme marks only cell lines, and the expression scheme counts them as tissues. */
function cellsIn(sentence: Sentence, scheme: Scheme): Entity[] {
  const known = sentence.find(CELL_LINES).map((span) => sentence.mark("CellLine", span, "cell-lines"));
  const lines = sentence.ofType("CellLine").filter(({ text }) => CELL_LINE_NAME.test(text));
  const ranked =
    scheme === "ppi"
      ? [...lines.filter(({ source }) => source === "rule:coordination"), ...known, ...lines]
      : ["Tissue", "CellType", "CellLine"].flatMap((type) => sentence.ofType(type)).concat(known);
  const kept: Entity[] = [];
  for (const cell of ranked.filter(({ text }) => !NO_TISSUE.test(text))) {
    const isRival = (other: Entity): boolean =>
      overlaps(other, cell) && !(other.discontinuous && other.end === cell.end && other.type === cell.type);
    if (!kept.includes(cell) && !kept.some(isRival)) kept.push(cell);
  }
  return scheme === "ppi" ? kept : kept.map((cell) => ({ ...cell, type: "Tissue" }));
}
