import type { Document, Span } from "../document/record.js";

/** What became of one gold or predicted item. Every score and analysis is a sum over verdicts. */
export interface Verdict {
  /** The row of the score table that it counts in. */
  type: string;
  /** Of the entity, event or relation on its own side, if the item is one. */
  id?: string;
  matched: boolean;
  /** Where its parts stand in the text. */
  spans: Span[];
  describe(): string;
}

/** The verdicts on one document. */
export interface Judgement {
  gold: Verdict[];
  answer: Verdict[];
  /** One reason for each item that the task has no place for. */
  leftOut?: { gold: string[]; answer: string[] };
}

/** Applies the rules of one task to a gold document and a prediction on the same text. */
export type Judge = (gold: Document, answer: Document) => Judgement;

export function quote(text: string, { start, end }: Span): string {
  return `"${text.slice(start, end).replace(/\s+/g, " ")}"`;
}

export function onlyVerdicts(judgement: Judgement, wanted: (verdict: Verdict) => boolean): Judgement {
  return { ...judgement, gold: judgement.gold.filter(wanted), answer: judgement.answer.filter(wanted) };
}
