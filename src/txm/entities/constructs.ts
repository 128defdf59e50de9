// Proteins that have been cut, changed or joined.
import type { Entity, Span } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import { NAME_TYPES } from "../scheme.js";
import type { Sentence } from "../sentences.js";

const SYMBOL = String.raw`(?=\w{0,12}(?:[A-Z\d]|-\d))[A-Za-zα-ω][A-Za-z\dα-ω]+(?:-\d{1,2}[A-Za-z]?)?`;
const RESIDUES = String.raw`(?:residues|amino acids|a\.?a\.?) ?`;
const RANGE = String.raw`\d{1,4} ?(?:[-–‐−]|to) ?\d{2,4}`;
const AMINO_ACID =
  "(?:[AC-IK-NP-TVWY]|Ala|Arg|Asn|Asp|Cys|Gln|Glu|Gly|His|Ile|Leu|Lys|Met|Phe|Pro|Ser|Thr|Trp|Tyr|Val)";
const CHANGE = String.raw`(?:${AMINO_ACID}\d{2,4}${AMINO_ACID}(?:/${AMINO_ACID}\d{2,4}${AMINO_ACID})*|(?:Δ|Delta)(?:${RANGE}|[A-Z\d]\w{0,8}))`;
const TAG = String.raw`(?:GST|[EeM]?[GYCR]FP|mCherry|DsRed|Venus|MBP|FLAG|Flag|HA|(?<!c-|N-)[Mm]yc|6x?His|His6?|V5|TAP|G[Aa][Ll]4|LexA|VP16|[Ll]acZ|Halo|SNAP)`;

/** Group 1 of each is the name, and group 2 what is said of it. */
const WITH_RANGE = new RegExp(String.raw`\b(${SYMBOL})(?:\(|\s?\(${RESIDUES})(${RANGE})\)`, "dg");
const WITH_CHANGE = new RegExp(String.raw`\b(${SYMBOL}?)[-( ]?(${CHANGE})\b`, "dg");
const BARE_RANGE = new RegExp(String.raw`\b${RESIDUES}(${RANGE})\b`, "dg");
const TAGGED = new RegExp(
  String.raw`\b${TAG}(?:[-–‐:]{1,2}|-tagged )(${SYMBOL})|\b(${SYMBOL})[-–‐:]{1,2}${TAG}\b`,
  "dg",
);
const NO_PARTNER = new RegExp(`^(${TAG}|${CHANGE}|WT|[Tt]ag.*|Sepharose|Trap|IP|Cre|Anti|IRES|NLS)$`);
/** A lone residue is a site, and no fragment or mutant. */
export const RESIDUE = new RegExp(`^${AMINO_ACID}[- ]?\\d+$`);
const MUTANT_BEFORE =
  /\b(dominant[- ]negative|constitutively active|(kinase|catalytically)[- ](dead|inactive)|mutant|mutated) $/i;
const MUTANT_AFTER =
  /^ mutant( proteins?)?(?= *[,.;)]| (was|is|did|does|that|which|fail|bind|bound|inter|with|and|to|in)\w*\b)/;
const FUSION_AFTER = /^ (fusion|chim(a?er))/;
const JOINT = /^[-–‐/:]{1,2}$/;

function groups(sentence: Sentence, pattern: RegExp): (Span | undefined)[][] {
  // `matchAll` copies its pattern, which costs more than a search that finds nothing.
  if (sentence.text.search(pattern) < 0) return [];
  return Array.from(sentence.text.matchAll(pattern), ({ indices }) =>
    Array.from(indices!, (span) => span && { start: sentence.start + span[0], end: sentence.start + span[1] }),
  );
}

/** Adds fragments, mutants and fusions to the sentence, and the names inside them that the tagger has run over. */
export function markConstructs(sentence: Sentence): void {
  const add = (type: string, span: Span, rule: string): void => {
    const isThere = sentence.ofType(type).some((other) => contains(other, span) && contains(span, other));
    if (!isThere) sentence.entities.push(sentence.mark(type, span, rule));
  };
  const symbolsAt = (span: Span): Entity[] => sentence.ofType("GOMOP").filter((symbol) => overlaps(symbol, span));
  /** Makes `name` a name, in place of those that reach into `rest`. Gives it with any earlier words that it has. */
  function keepName(name: Span, rest: Span): Span {
    const overrun = sentence.ofType(...NAME_TYPES).filter((other) => overlaps(other, name) && overlaps(other, rest));
    sentence.entities = sentence.entities.filter((entity) => !overrun.includes(entity));
    if (symbolsAt(name).length === 0) add("GOMOP", name, "constructs");
    return symbolsAt(name)[0];
  }

  for (const [, name, range] of groups(sentence, WITH_RANGE) as Span[][]) {
    keepName(name, range);
    if (sentence.ofType(...NAME_TYPES).every((other) => other.type === "GOMOP" || !overlaps(other, name)))
      add("Protein", name, "constructs");
    sentence.entities = sentence.entities.filter(
      (other) => !/Fragment|Mutant/.test(other.type) || !overlaps(other, range),
    );
    add("Fragment", range, "constructs");
  }
  for (const range of sentence.find(BARE_RANGE)) {
    if (!sentence.ofType("Fragment").some((other) => overlaps(other, range))) add("Fragment", range, "constructs");
  }
  for (const [, name, change] of groups(sentence, WITH_CHANGE) as Span[][]) {
    if (symbolsAt(name).length === 0) continue;
    const { start } = keepName(name, change);
    const isBracketed = sentence.before(change, 1) === "(";
    if (isBracketed && sentence.after(change, 1) !== ")") continue;
    add("Mutant", { start, end: change.end + Number(isBracketed) }, "constructs");
  }
  for (const [whole, after, before] of groups(sentence, TAGGED)) {
    const name = (after ?? before)!;
    const text = sentence.slice(name.start, name.end);
    if (NO_PARTNER.test(text) || /anti-$/i.test(sentence.before(whole!, 5))) continue;
    const kept = keepName(
      name,
      after ? { start: whole!.start, end: name.start } : { start: name.end, end: whole!.end },
    );
    add("Fusion", { start: Math.min(whole!.start, kept.start), end: Math.max(whole!.end, kept.end) }, "constructs");
  }
  const symbols = sentence.ofType("GOMOP");
  for (const symbol of symbols) {
    const [before, after] = [MUTANT_BEFORE.exec(sentence.before(symbol)), MUTANT_AFTER.exec(sentence.after(symbol))];
    if (before) add("Mutant", { start: symbol.start - before[0].length, end: symbol.end }, "constructs");
    else if (after) add("Mutant", { start: symbol.start, end: symbol.end + after[0].length }, "constructs");
    if (
      !FUSION_AFTER.test(sentence.after(symbol)) ||
      sentence.ofType("Fusion").some((other) => overlaps(other, symbol))
    )
      continue;
    const partner = symbols.find((other) => other.end < symbol.start && JOINT.test(sentence.between(other, symbol)));
    if (partner || /\w[-–/]\p{Lu}/u.test(symbol.text))
      add("Fusion", { start: (partner ?? symbol).start, end: symbol.end }, "constructs");
  }
}
