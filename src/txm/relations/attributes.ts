// Tables 6 and 7 of the ITI TXM paper.
import type { Entity, Span } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import { distance, nearest, type Sentence } from "../sentences.js";
import { INTERACTION_METHODS } from "../vocabulary.js";
import type { Link } from "./link.js";
import { isExcepted, listAround } from "./lists.js";

/** The entities that may fill an attribute. A relation is repeated for each of several. */
export interface Filling {
  name: string;
  values: Entity[];
  /** The argument that it applies to, if only to one. */
  argument?: Entity;
}

const APPLIED_BEFORE =
  /\b(?:presence of|(?:treat|stimulat|incubat|induc|inject)\w+ (?:with|by)|after|upon|following|addition of|response to|exposure to|exposed to)(?: [\d.]+ ?\S{1,6})? $/i;
const APPLIED_AFTER = /^\)?[ -](?:treat|stimulat|induc|dependent|exposure|administration)/;
/** Characters within which a word belongs to a phrase. */
const NEAR = 30;

const one = (entity?: Entity): Entity[] => (entity ? [entity] : []);
const showsInteraction = ({ text }: Entity): boolean => text.search(INTERACTION_METHODS) >= 0;

export function extentOf({ ends: [a, b] }: Link): Span {
  return { start: Math.min(a.at.start, b.at.start), end: Math.max(a.at.end, b.at.end) };
}

/** The word between the two that is nearest the later, or else the nearest outside. */
export function interactionWord(link: Link): Entity | undefined {
  const words = link.sentence.ofType("InteractionWord");
  const extent = extentOf(link);
  return words.findLast((word) => contains(extent, word)) ?? nearest(extent, words);
}

function drugsApplied(sentence: Sentence): Entity[] {
  const drugs = sentence.ofType("DrugCompound");
  const applied = drugs
    .filter((drug) => APPLIED_BEFORE.test(sentence.before(drug)) || APPLIED_AFTER.test(sentence.after(drug)))
    .flatMap((drug) => listAround(sentence, drug, drugs));
  // An abbreviation in brackets is no second drug.
  return drugs
    .filter((drug) => applied.includes(drug) || (applied.length > 0 && isExcepted(sentence, drug)))
    .filter((drug) => !drugs.some((other) => other.end < drug.start && sentence.between(other, drug) === " ("));
}

/** A result is often told in the sentence after its method. */
function methodOf(link: Link, isProven: boolean, suits: (method: Entity) => boolean): Entity[] {
  const methodsIn = (sentence?: Sentence): Entity[] => sentence?.ofType("ExperimentalMethod").filter(suits) ?? [];
  return one(
    nearest(extentOf(link), methodsIn(link.sentence)) ??
      (isProven ? methodsIn(link.sentence.previous).at(-1) : undefined),
  );
}

export function interactionAttributes(link: Link, isProven: boolean): Filling[] {
  const { sentence, ends, cue } = link;
  const modifications = sentence.ofType("Modification");
  const before = ends.map(({ entity, at }) => ({
    name: "ModificationBeforeEntity",
    argument: entity,
    values: modifications.filter(
      (word) =>
        word.end < at.start &&
        /(ed|o)$/.test(word.text) &&
        /^([ -]| forms? of )$/.test(sentence.between(word, at)) &&
        !(cue && overlaps(word, cue)),
    ),
  }));
  const made = modifications.find((word) => cue && overlaps(word, cue));
  const [first, second] = ends.toSorted((a, b) => a.at.start - b.at.start);
  // "A is phosphorylated by B", "phosphorylation of A by B"
  const target = /\bby (\S+ ){0,2}$/.test(sentence.before(second.at)) ? first : second;
  return [
    ...before,
    { name: "ModificationAfterEntity", argument: target.entity, values: one(made) },
    { name: "DrugTreatmentEntity", values: drugsApplied(sentence) },
    { name: "CellLineEntity", values: sentence.ofType("CellLine") },
    { name: "ExperimentalMethodEntity", values: methodOf(link, false, (method) => !showsInteraction(method)) },
    { name: "MethodEntity", values: methodOf(link, isProven, showsInteraction) },
    { name: "InteractionWordEntity", values: one(interactionWord(link)) },
  ];
}

export function expressionAttributes(link: Link, isProven: boolean): Filling[] {
  const { sentence, cue = link.ends[0].at } = link;
  const tissue = link.ends[1].at;
  const within = (type: string, of: Span, reach: number): Entity | undefined =>
    nearest(
      of,
      sentence.ofType(type).filter((entity) => distance(entity, of) <= reach),
    );
  const levels = sentence.ofType("ExpressionLevelWord");
  // "high in liver and low in kidney"
  const level =
    levels.findLast((word) => word.start >= cue.start && word.end < tissue.start) ??
    within("ExpressionLevelWord", cue, NEAR);
  return [
    { name: "te_rel_ent-drug-compound", values: drugsApplied(sentence) },
    { name: "te_rel_ent-exp-method1", values: methodOf(link, isProven, (method) => !showsInteraction(method)) },
    { name: "te_rel_ent-disease", values: one(within("Disease", tissue, NEAR)) },
    { name: "te_rel_ent-dev-stage", values: one(within("DevelopmentalStage", tissue, 2 * NEAR)) },
    { name: "te_rel_ent-expr-word", values: isExcepted(sentence, tissue) ? [] : one(level) },
  ];
}
