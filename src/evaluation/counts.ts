import type { Judgement } from "./verdict.js";

/** Matching is not one-to-one in the shared tasks, so each side has its own number of matches. */
export interface Counts {
  gold: number;
  goldMatched: number;
  answer: number;
  answerMatched: number;
}

/** `precision`, `recall` and `f` are in percent. */
export interface Score extends Counts {
  precision: number;
  recall: number;
  f: number;
}

export function sumCounts(parts: Iterable<Counts>): Counts {
  const sum = { gold: 0, goldMatched: 0, answer: 0, answerMatched: 0 };
  for (const part of parts) {
    sum.gold += part.gold;
    sum.goldMatched += part.goldMatched;
    sum.answer += part.answer;
    sum.answerMatched += part.answerMatched;
  }
  return sum;
}

export function countVerdicts({ gold, answer }: Judgement): Counts {
  return {
    gold: gold.length,
    goldMatched: gold.filter((verdict) => verdict.matched).length,
    answer: answer.length,
    answerMatched: answer.filter((verdict) => verdict.matched).length,
  };
}

/** A ratio with a zero denominator is 0. */
export function scoreOf(counts: Counts): Score {
  const precision = counts.answer === 0 ? 0 : (100 * counts.answerMatched) / counts.answer;
  const recall = counts.gold === 0 ? 0 : (100 * counts.goldMatched) / counts.gold;
  const f = precision + recall === 0 ? 0 : (2 * precision * recall) / (precision + recall);
  return { precision, recall, f, ...counts };
}
