import type { Span } from "../../document/record.js";
import { contains } from "../../document/spans.js";

export type SpanMatcher = (answer: Span, gold: Span) => boolean;

/** The two families of official scorers extend a gold span in slightly different ways. */
export interface Extension {
  stop: RegExp;
  /** Whether a side is extended although another annotation begins right there. */
  entersNeighbour: boolean;
}

/** Accepts an answer that lies inside the gold span extended by a word on each side, short of `annotated` text. */
export function approximateSpans(text: string, annotated: Span[], { stop, entersNeighbour }: Extension): SpanMatcher {
  const reserved = new Uint8Array(text.length);
  for (const { start, end } of annotated) reserved.fill(1, start, end);

  /** How many characters can be taken from `first` on, in the direction of `step`. */
  function reach(first: number, step: 1 | -1): number {
    if (reserved[first] && !entersNeighbour) return 0;
    let at = first + step;
    while (at >= 0 && at < text.length && !reserved[at] && !stop.test(text[at])) at += step;
    return Math.abs(at - first);
  }

  return (answer, gold) => {
    const start = answer.start < gold.start ? gold.start - reach(gold.start - 1, -1) : gold.start;
    const end = answer.end > gold.end ? gold.end + reach(gold.end, 1) : gold.end;
    return contains({ start, end }, answer);
  };
}
