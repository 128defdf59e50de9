// Table 5 of the ITI TXM paper.
import type { Span } from "../../document/record.js";
import type { Sentence } from "../sentences.js";
import type { Link } from "./link.js";
import { isExcepted } from "./lists.js";

const DENIAL_BEFORE =
  /(?:\b(?:not(?! only)|no(?! longer than)|never|cannot|unable|inability|incapable|fail(?:s|ed|ure)?|lack(?:s|ed|ing)?|without|absence of)|n't)(?: (?!(?:but|and|whereas|while|although|affect\w*|alter\w*|chang\w*|effect|require\w*|necessary|essential|inhibit\w*|block\w*|prevent\w*|impair\w*|disrupt\w*|abolish\w*|interfere|influence|reduce\w*|increase\w*|difference\w*|depend\w*|due|known|clear)\b)[^\s,;]+){0,5} $/i;
const DENIAL_AFTER =
  /^(?: (?!(?:but|and|that|which|whereas)\b)[^\s,;]+){0,7}? (?:(?:was|were|is|are|could|can) ?(?:not|never) (?:be )?(?:\w+ly )?(?:detect|observ|seen|found)|(?:was|were|is|are) (?:\w+ly )?(?:absent|undetectable|abolished|lost))/;
const DENYING_WORD = /^(?:absen|undetect|negative|lack|deficien)/i;

const CITATION =
  /\[\d+(?:[-–,\s]+\d+)*\]|\bet al\b|\((?:[^()]*\p{L},? )?(?:19|20)\d\d[a-z]?[);,]| \(\d{1,3}(?:[-–,] ?\d{1,3})*\)[.,]?$/u;
const EARLIER_WORK =
  /\b(?:previous(?:ly)?|recent(?:ly)?|earlier|(?:ha(?:s|ve)|had) (?:also )?been (?:\w+ly )?(?:shown|reported|found|demonstrated|described|identified)|(?:is|are) (?:well[- ])?known|(?:was|were) reported|others have|studies have)\b/i;
const HEDGE =
  /\b(?:may|might|whether|if|possibl[ey]|possibility|potential(?:ly)?|putative|probabl[ey]|perhaps|(?:un)?likely|hypothes\w+|speculat\w+|propos\w+|predict\w*|would|remains? to be|to (?:test|determine|examine|investigate|assess|address|confirm|verify))\b/i;
const OWN_WORK =
  /\b(?:we|our|here|this (?:study|work|report)|fig(?:ure|s)?|table|(?:these|the) (?:results|data|findings))\b/i;
const BACKGROUND_SECTIONS = ["introduction", "other"];

const DIRECT =
  /\b(?<!in)direct(?:ly)?\b|in vitro|purified|recombinant|hybrid|pull[- ]?down|crystal|plasmon|calorimetry|far[- ]western/i;
const INDIRECT = /\bindirect|immunoprecip|co-?precip|co-?IP|co-?purif|co-?local|co-?fraction|co-?sediment/i;
const INDIRECT_WORD = /^(?:associat|complex|recruit)/i;

export function isDenied(sentence: Sentence, cue: Span): boolean {
  return (
    DENYING_WORD.test(sentence.slice(cue.start, cue.end)) ||
    DENIAL_BEFORE.test(sentence.before(cue, 100).replace(/, (?:but|and) not [^,]+,/g, "")) ||
    DENIAL_AFTER.test(sentence.after(cue, 120))
  );
}

export function isPositive({ sentence, ends, cue, negated }: Link): boolean {
  if (ends.some(({ at }) => isExcepted(sentence, at))) return false;
  // The cue's own words decide, since a model's denial may be of another of the places or partners.
  return !(cue ? isDenied(sentence, cue) : negated);
}

export function provenance(sentence: Sentence, cue: Span, speculated = false): "Proven" | "Referenced" | "Unspecified" {
  const { text, section = "" } = sentence;
  const isOwn = OWN_WORK.test(text);
  if (EARLIER_WORK.test(sentence.slice(sentence.start, cue.end)) || (CITATION.test(text) && !isOwn))
    return "Referenced";
  if (speculated || HEDGE.test(sentence.slice(sentence.start, cue.end))) return "Unspecified";
  return BACKGROUND_SECTIONS.includes(section) && !isOwn ? "Unspecified" : "Proven";
}

export function isDirect({ sentence, cue }: Link): boolean {
  if (/\b(?:indirect|not direct)/i.test(sentence.text)) return false;
  if (DIRECT.test(sentence.text)) return true;
  return !INDIRECT.test(sentence.text) && !(cue && INDIRECT_WORD.test(sentence.slice(cue.start, cue.end)));
}
