import type { Span } from "../../document/record.js";
import { splitSentences } from "../../text/sentences.js";
import type { JudgedDocument } from "../pairing.js";
import { overlaps } from "../../document/spans.js";
import type { Verdict } from "../verdict.js";

export interface Mistake {
  kind: "miss" | "false alarm";
  document: string;
  type: string;
  /** The annotation in words, with all that is nested in it. */
  item: string;
  /** Where the item begins, in code points. */
  offset: number;
  /** The sentence or sentences that it stands in. */
  sentence: string;
}

/** Every miss and false alarm, in the order of the documents and then of the text. */
export function listMistakes(judged: JudgedDocument[]): Mistake[] {
  return judged.flatMap(({ document: { id, text, sentences: given }, gold, answer }) => {
    const sentences = given?.length ? given : splitSentences(text);
    const mistakesIn = (verdicts: Verdict[], kind: Mistake["kind"]) =>
      verdicts
        .filter(({ matched }) => !matched)
        .map((verdict): Mistake => {
          const extent = extentOf(verdict.spans);
          const { start, end } = extentOf([extent, ...sentences.filter((sentence) => overlaps(sentence, extent))]);
          return {
            kind,
            document: id,
            type: verdict.type,
            item: verdict.describe(),
            offset: [...text.slice(0, extent.start)].length,
            sentence: text.slice(start, end).replace(/\s+/g, " "),
          };
        });
    return [...mistakesIn(gold, "miss"), ...mistakesIn(answer, "false alarm")].sort((a, b) => a.offset - b.offset);
  });
}

function extentOf(spans: Span[]): Span {
  return { start: Math.min(...spans.map(({ start }) => start)), end: Math.max(...spans.map(({ end }) => end)) };
}
