import type { Span } from "../../document/record.js";
import { tokenize } from "../../text/tokenize.js";
import { countVerdicts, type Score, scoreOf } from "../counts.js";
import type { JudgedDocument } from "../pairing.js";
import type { Judgement } from "../verdict.js";

/** A fixed number, so that the bins of any two runs line up. The last one has no upper end. */
const BINS = 9;

export interface DistanceBin extends Score {
  /** Such as `5-9` or `40+`. */
  tokens: string;
}

/** Scores by the number of tokens between the two parts of an item that lie farthest apart. */
export function scoreByDistance(judged: JudgedDocument[], binWidth: number): DistanceBin[] {
  const bins = Array.from({ length: BINS }, (): Judgement => ({ gold: [], answer: [] }));
  for (const judgement of judged) {
    for (const side of ["gold", "answer"] as const) {
      for (const verdict of judgement[side]) {
        const distance = tokensBetween(judgement.document.text, verdict.spans);
        bins[Math.min(BINS - 1, Math.floor(distance / binWidth))][side].push(verdict);
      }
    }
  }
  return bins.map((bin, index) => ({ tokens: labelOf(index, binWidth), ...scoreOf(countVerdicts(bin)) }));
}

function tokensBetween(text: string, spans: Span[]): number {
  const firstEnd = Math.min(...spans.map(({ end }) => end));
  const lastStart = Math.max(...spans.map(({ start }) => start));
  return firstEnd < lastStart ? tokenize(text, firstEnd, lastStart).length : 0;
}

function labelOf(index: number, width: number): string {
  const from = index * width;
  if (index === BINS - 1) return `${from}+`;
  return width === 1 ? `${from}` : `${from}-${from + width - 1}`;
}
