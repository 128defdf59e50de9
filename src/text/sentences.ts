import type { Span } from "../document/record.js";
import { opensSentence, stopEndsSentence } from "./sentence-end.js";

/** Characters that a rule sees on each side of a stop. The bound keeps the time linear. */
const CONTEXT = 48;
/** Brackets further apart than this are taken for two strays, not for a pair. */
const LONGEST_ASIDE = 500;

const MARK = /[.?!()[\]\n\r\v\f\u0085\u2028\u2029]/g;
const CLOSERS = /[)\]"'”’»]{0,4}/y;
/** Citation numbers after the stop: "rose. [3,4]", and superscripts, kept ("rose.³") or flattened ("rose.3,4"). */
const TRAILING_CITATION =
  /(?:[ ,–-]{0,2}\[\d[\d ,;–−-]{0,60}\]){1,12}(?!\s\p{Ll}+\s)|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{0,30}|(?<=[a-z]{3}\.|\)\.)\d{1,3}(?:[,–-]\d{1,3}){0,12}(?= \p{Lu}|$)/uy;
const SPACES = /[^\S\n\r\v\f\u2028\u2029]*/y;
/** List numbers and panel letters belong to the sentence that they introduce. */
const LABEL =
  /^(?:[A-Z ]+: )?(?:\d{1,2}(?:\.\d{1,2})*|\(?[A-Za-z]\)?(?: ?(?:[-–,]|and) ?\(?[A-Za-z]\)?)*|[IVX]{1,4}|[ivx]{1,4})$/;
/** What cannot begin a sentence, and asides such as "(Fig. 2)." or "[see comments]" that trail the last one. */
const CONTINUATION = /^(?:[.,;:)\]=&]|\([^()]*\)(?:[.,;]|\s?\[\d)|\[[a-z ]+\]\s*$)/;

interface Stop {
  at: number;
  /** The nearest pair of brackets around the stop. */
  aside?: Span;
}

/**
 * Finds the sentences of `text`, without the white space around them. No boundary falls inside a span
 * of `keepWhole`, such as a given entity; apart from that, no sentence crosses a line break.
 */
export function splitSentences(text: string, keepWhole: Span[] = []): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const endAt = (end: number): void => {
    const piece = text.slice(start, end);
    const body = piece.trim();
    if (body) {
      const first = end - piece.trimStart().length;
      sentences.push({ start: first, end: first + body.length });
    }
    start = end;
  };

  let stops: Stop[] = [];
  let open: { at: number; firstStop: number }[] = [];
  const endLine = (lineEnd: number): void => {
    for (const stop of stops) {
      const end = stop.at < start ? undefined : sentenceEnd(text, start, stop, lineEnd);
      if (end !== undefined) endAt(end);
    }
    endAt(lineEnd);
    stops = [];
    open = [];
  };

  MARK.lastIndex = 0;
  while (MARK.test(text)) {
    const at = MARK.lastIndex - 1;
    const mark = text[at];
    if (mark === "." || mark === "?" || mark === "!") stops.push({ at });
    else if (mark === "(" || mark === "[") open.push({ at, firstStop: stops.length });
    else if (mark === ")" || mark === "]") {
      const opener = open.pop();
      if (!opener || at - opener.at > LONGEST_ASIDE) continue;
      for (let i = opener.firstStop; i < stops.length; i++) stops[i].aside ??= { start: opener.at, end: at + 1 };
    } else endLine(at);
  }
  endLine(text.length);
  return keepWhole.length > 0 ? joinAcross(sentences, keepWhole) : sentences;
}

/** The index after what `pattern` matches at `from`, or `from` if it does not match. */
function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}

/** Where the sentence begun at `start` ends if `stop` ends it: after closing brackets, quotes and citations. */
function sentenceEnd(text: string, start: number, { at, aside }: Stop, lineEnd: number): number | undefined {
  const closed = skip(CLOSERS, text, at + 1);
  if (aside && aside.end > closed) return undefined;
  let end = skip(TRAILING_CITATION, text, closed);
  let next = skip(SPACES, text, end);
  // "[3H]Thymidine" and "¹²⁵I" begin the next sentence.
  if (next === end && /^[\p{L}\p{N}-]/u.test(text.charAt(end))) next = skip(SPACES, text, (end = closed));
  if (next >= lineEnd) return undefined;

  const after = text.slice(next, Math.min(next + CONTEXT, lineEnd));
  const before = text.slice(Math.max(start, at - CONTEXT), at);
  if (next === end) return lacksOnlySpace(before, after) ? end : undefined;
  if (CONTINUATION.test(after)) return undefined;
  if (at - start < CONTEXT && LABEL.test(before.trim())) return undefined;

  if (aside) {
    const isWholeSentence = aside.start - start < CONTEXT && text.slice(start, aside.start).trim() === "";
    return (isWholeSentence && !/^\p{Ll}+\b/u.test(after)) || opensSentence(after) ? end : undefined;
  }
  if (text[at] !== "." || closed > at + 1) return /^\p{Ll}+(?:[\s,]|$)|^\(\D/u.test(after) ? undefined : end;
  if (before.endsWith(".")) return opensSentence(after) ? end : undefined;
  return stopEndsSentence(before.trimEnd(), after) ? end : undefined;
}

/** "…was lost.The gene…", as careless typesetting has it. */
function lacksOnlySpace(before: string, after: string): boolean {
  return (
    (opensSentence(after) || after.startsWith("(ABSTRACT ")) && /(?:[a-z]{3}|\))$/.test(before) && after[1] !== " "
  );
}

/** Joins the neighbours that a span of `keepWhole` reaches across. */
function joinAcross(sentences: Span[], keepWhole: Span[]): Span[] {
  const spans = keepWhole.toSorted((a, b) => a.start - b.start);
  const joined: Span[] = [];
  let index = 0;
  let reach = 0;
  for (const sentence of sentences) {
    const last = joined.at(-1);
    if (last) {
      while (index < spans.length && spans[index].start < last.end) reach = Math.max(reach, spans[index++].end);
    }
    if (last && reach > sentence.start) last.end = sentence.end;
    else joined.push(sentence);
  }
  return joined;
}
