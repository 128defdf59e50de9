import type { Entity, Span } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import { CELL_TYPES } from "../scheme.js";
import type { Sentence } from "../sentences.js";

const HEAD =
  "cells?|cell lines?|tissues?|neurons?|lymphocytes?|muscles?|glands?|lobes?|fibers?|fibres?|epitheli(?:um|a)|arter(?:y|ies)|nerves?";
const WORD = String.raw`[\p{L}\d][\p{L}\d+-]*(?:\([+-]\))?`;
const COORDINATED = new RegExp(
  String.raw`(?<![\p{L}\d-])((?:${WORD}, ){0,5}${WORD}),? (?:and|or) (${WORD})[ -](${HEAD})\b`,
  "dgu",
);
/** Such cells differ in their treatment, and not in kind. */
const CONDITION = /^(wild-type|WT|mutant|control|normal|(un)?treated)$/;
const SYMBOL = /^.$|[\d+]|.\p{Lu}|^(alpha|beta|gamma|delta)$/u;
const ADJECTIVE = /(al|ic|ar|ary|ory|oid|ous|ine|smooth|motor|soft)$/;

/** "A and B cells" becomes "B cells", and around it a discontinuous entity for A. */
export function markCoordinations(sentence: Sentence): void {
  if (sentence.ofType(...CELL_TYPES).length === 0 || sentence.text.search(COORDINATED) < 0) return;
  for (const { indices } of sentence.text.matchAll(COORDINATED)) {
    const [, list, last, head] = (indices as [number, number][]).map(([from, to]) => ({
      start: sentence.start + from,
      end: sentence.start + to,
    }));
    const cells = sentence.ofType(...CELL_TYPES);
    const inner = { start: last.start, end: head.end };
    const found = cells.filter((cell) => cell.end === head.end && cell.start <= last.start);
    if (found.length === 0) continue;

    const wordOf = ({ start, end }: Span): string => sentence.slice(start, end);
    const kindOf = (span: Span): string =>
      SYMBOL.test(wordOf(span)) ? "symbol" : ADJECTIVE.test(wordOf(span)) ? "adjective" : "noun";
    // "macrophages and T cells" and "in mice and liver cells" share no head.
    const sharesHead = (span: Span): boolean =>
      kindOf(span) === kindOf(last) &&
      !CONDITION.test(wordOf(span)) &&
      !sentence.ofType("GOMOP").some((name) => overlaps(name, span) && !/^CD\d/.test(name.text)) &&
      (kindOf(span) !== "noun" || (!wordOf(span).endsWith("s") && cells.some((cell) => contains(cell, span))));
    const members = Array.from(wordOf(list).matchAll(/[^, ]+/g), ({ 0: word, index }) => ({
      start: list.start + index,
      end: list.start + index + word.length,
    }));
    const sharing = members.slice(members.findLastIndex((member) => !sharesHead(member)) + 1);
    if (sharing.length === 0) continue;

    const type =
      found.some((cell) => cell.type === "CellLine") &&
      kindOf(last) === "symbol" &&
      wordOf(last).length > 2 &&
      !/^CD/.test(wordOf(last))
        ? "CellLine"
        : "Tissue";
    const whole = { start: sharing[0].start, end: head.end };
    const outer = sharing.map((member): Entity => ({
      ...sentence.mark(type, { start: member.start, end: head.end }, "coordination"),
      text: `${wordOf(member)} ${wordOf(head)}`,
      fragments: [member, head],
      discontinuous: true,
    }));
    const kept =
      found.find((cell) => cell.type === type && cell.start === inner.start) ??
      sentence.mark(type, inner, "coordination");
    sentence.entities = [
      ...sentence.entities.filter((other) => other.type !== type || !overlaps(other, whole)),
      ...outer,
      kept,
    ];
  }
}
