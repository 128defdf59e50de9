// TE: a gene or its product is, or is not, found in a tissue.
import type { Entity, Span } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import { distance, nearest, type Sentence } from "../sentences.js";
import { type End, endAt, type Link } from "./link.js";
import { isExcepted, listAround } from "./lists.js";
import { type Findings, participantsOf } from "./view.js";

const EXPRESSION_EVENTS = ["Gene_expression", "Transcription"];
/** Sentences without one of these are not worth a model's time. */
const ANY_CUE =
  /express|transcri|mRNA|produc|synthes|detect|present|absen|found|level|abundan|locali[sz]|enrich|positive|stain|immunoreact|secret|observed|seen|restricted|confined/i;
/** Ways to say it that the event corpora seldom mark. */
const PRESENCE =
  /\b(?:(?:un)?detect(?:ed|able)|present|absent|found|abundant|enriched|locali[sz]e[ds]|observed|seen|restricted|confined|expressed)\b/g;
/** All that may stand between a subject and such a word. */
const SUBJECT_GAP =
  /^\)?(?: (?:m?RNAs?|proteins?|transcripts?|genes?|expression|staining|immunoreactivity|signals?|levels?))*(?:,? (?:which|that))?(?: (?:is|are|was|were|be|been|has|have|can|could|cannot|not|also|only|still|first|\w+ly))+ $/;
const PLACE =
  /\b(?:in|by|on|within|throughout|from|to|across|among)(?: (?!(?:of|that|which|with|by|is|was|are|were|when|after|and)\b)[\w+/()-]+){0,4} \(?$/i;
const PART_OF_PLACE = /^ (?:of|in|within|from)(?: (?:the|an?|\w+(?:al|ic|ing|ed)|adult|human|mouse)){0,3} $/;
const NEW_CLAUSE =
  /[;:]|\b(?:whereas|while|although|because|suggest\w*|indicat\w*|compared|than|which|that|leads?|led|results?|resulted|induce[sd]|cause[sd]|promote[sd]|inhibit(?:s|ed)|is (?:required|essential|necessary))\b/;
const AS_SUBJECT =
  /^\)?,?(?: (?:that|which|also|do|does|did|not|to|can|are|were|is|was|known|found|shown|fail(?:ed)?|\w+ly))* (?:(?:high|low)\w* levels of )?$/;
const AS_MODIFIER = /^(?:[ -]specific)? $/;
/** The gene was put there. */
const FORCED = /\b(?:transfect|transduc|ectopic|exogenous|forced|stabl[ey]|transient|plasmid|vector|construct)/i;

export const mayStateExpression = (sentence: Sentence): boolean =>
  sentence.section !== "table" && sentence.ofType("Tissue").length > 0 && ANY_CUE.test(sentence.text);

type Statement = Omit<Link, "ends"> & { gene: End; cue: Span };

/** A model finds what is expressed, and rules find where. */
export function expressionLinks(sentences: Sentence[], findings: Findings[]): Link[] {
  const statements = findings.flatMap(({ events = [], ends }) =>
    events.flatMap(({ type, trigger, args, negated, speculated, score, source }): Statement[] => {
      const gene = EXPRESSION_EVENTS.includes(type) ? ends.get(args[0].ref) : undefined;
      return gene
        ? [{ sentence: gene.sentence, gene, cue: trigger, negated, speculated, score, source: `${source},rule:place` }]
        : [];
    }),
  );
  const known = new Set(statements.map(({ gene }) => gene.entity));
  const further = sentences.flatMap(presenceIn).filter(({ gene }) => !known.has(gene.entity));
  return [...statements, ...further]
    .filter(({ sentence }) => !FORCED.test(sentence.text))
    .flatMap(({ gene, ...statement }) =>
      placesOf(statement.sentence, gene, statement.cue).map((tissue): Link => ({
        ...statement,
        ends: [gene, endAt(tissue)],
      })),
    );
}

function presenceIn(sentence: Sentence): Statement[] {
  const genes = participantsOf(sentence);
  return sentence.find(PRESENCE).flatMap((cue) => {
    const subject = genes.findLast(({ end }) => end < cue.start);
    if (!subject || !SUBJECT_GAP.test(sentence.between(subject, cue))) return [];
    return listAround(sentence, subject, genes).map((gene) => ({
      sentence,
      gene: endAt(gene),
      cue,
      source: "rule:presence",
    }));
  });
}

function placesOf(sentence: Sentence, gene: End, cue: Span): Entity[] {
  const tissues = sentence.ofType("Tissue").filter((tissue) => !overlaps(tissue, cue) || contains(tissue, gene.at));
  const whole = { start: Math.min(gene.at.start, cue.start), end: Math.max(gene.at.end, cue.end) };
  const cueWord = sentence.slice(cue.start, cue.end);
  const otherGenes = participantsOf(sentence).filter((other) => other !== gene.entity);
  const isPlace = (tissue: Entity): boolean => PLACE.test(sentence.before(tissue));
  // "A is expressed in X and B is expressed in Y"
  const isInClause = (tissue: Entity): boolean =>
    !NEW_CLAUSE.test(sentence.between(whole, tissue)) &&
    !otherGenes.some(
      (other) =>
        other.start > whole.end && other.end < tissue.start && /express|detect/.test(sentence.between(other, tissue)),
    );

  const earlier = tissues.filter(({ end }) => end <= whole.start);
  const [last, next] = [earlier.at(-1), tissues.find(({ end }) => end > whole.end)];
  const isVerb = cue.start < gene.at.start && !/ion$|s?is$/.test(cueWord);
  const anchor =
    // "T cells express CD4", "hepatic expression of albumin"
    (last && (isVerb ? AS_SUBJECT : AS_MODIFIER).test(sentence.between(last, whole)) ? last : undefined) ??
    // "CD4-expressing T cells"
    (next && /(ing|tive)$/.test(cueWord) && !isVerb && distance(whole, next) <= 1 ? next : undefined) ??
    tissues.find(
      (tissue) => tissue.start > cue.start && isPlace(tissue) && (tissue.start < whole.end || isInClause(tissue)),
    ) ??
    // "In the liver, albumin is expressed"
    nearest(
      whole,
      earlier.filter(
        (tissue) => /^(\w+, )?(in|within)\b[^,]*$/i.test(sentence.before(tissue, 80)) && isInClause(tissue),
      ),
    );
  if (!anchor) return [];

  const places = listAround(sentence, anchor, tissues);
  for (const tissue of tissues.filter(({ start }) => start > anchor.start)) {
    const previous = places.at(-1)!;
    if (
      tissue.start < previous.end ||
      !isInClause(tissue) ||
      (previous.end <= whole.start && tissue.start > whole.start)
    )
      continue;
    const gap = sentence.between(previous, tissue);
    const goesOn =
      isExcepted(sentence, tissue) ||
      PART_OF_PLACE.test(gap) ||
      (/^,? (and|but|with)\b/.test(gap) && gap.length < 45 && isPlace(tissue));
    if (goesOn) places.push(...listAround(sentence, tissue, tissues).filter((one) => !places.includes(one)));
  }
  return places;
}
