import { type ErrorHandler, failOnError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { tally } from "./corpus-counts.js";
import { countVerdicts, type Score, scoreOf } from "./counts.js";
import { judgeCorpus, type JudgedCorpus } from "./pairing.js";
import { MODIFICATIONS } from "./rules/event-graph.js";
import { type Scorer, scorerFor, type TaskOptions } from "./tasks.js";
import { type Judgement, onlyVerdicts, type Verdict } from "./verdict.js";

export type { Score } from "./counts.js";
export { TASK_NAMES } from "./tasks.js";

export interface ScoreOptions extends TaskOptions {
  /** Told of each document that cannot be scored, while the rest go on. Without it, the first one throws. */
  onError?: ErrorHandler;
}

export interface Scores {
  task: string;
  mode: string;
  total: Score;
  classes: Record<string, Score>;
  /** For the tasks whose total holds both. */
  subtotals?: { events: Score; modifications: Score };
  documents: {
    gold: number;
    /** Ids of gold documents whose prediction is absent or unusable: all in them counts as missed. */
    withoutPrediction: string[];
    /** Ids of predicted documents that are not scored. */
    withoutGold: string[];
  };
  /** What the task has no place for, counted by reason. */
  leftOut: { gold: Record<string, number>; predicted: Record<string, number> };
}

/** Scores predictions against the gold documents with the same ids. */
export function scoreDocuments(gold: Iterable<Document>, predicted: Iterable<Document>, options: ScoreOptions): Scores {
  const scorer = scorerFor(options);
  return summarize(judgeUnder(scorer, gold, predicted, options.onError ?? failOnError), scorer);
}

/** The verdicts that count toward the total. */
export function judgeUnder(
  scorer: Scorer,
  gold: Iterable<Document>,
  predicted: Iterable<Document>,
  onError: ErrorHandler,
): JudgedCorpus {
  const corpus = judgeCorpus(gold, predicted, scorer.judge, onError);
  if (scorer.task === "norms") {
    const databases = new Set(corpus.judged.flatMap((judged) => judged.gold.map(({ type }) => type)));
    return leaveOut(corpus, ({ type }) => !databases.has(type));
  }
  if (!scorer.fullEvents || corpus.judged.some((judged) => judged.gold.some(isModification))) return corpus;
  return leaveOut(corpus, isModification);
}

/** Gold without a single modification, or identifier of some database, is taken not to mark them. */
function leaveOut(corpus: JudgedCorpus, isUnmarked: (verdict: Verdict) => boolean): JudgedCorpus {
  for (const judged of corpus.judged) {
    judged.leftOut ??= { gold: [], answer: [] };
    judged.leftOut.answer.push(...judged.answer.filter(isUnmarked).map(({ type }) => `${type} (gold has none)`));
    judged.answer = judged.answer.filter((verdict) => !isUnmarked(verdict));
  }
  return corpus;
}

export function summarize({ judged, withoutPrediction, withoutGold }: JudgedCorpus, scorer: Scorer): Scores {
  const all: Judgement = { gold: judged.flatMap(({ gold }) => gold), answer: judged.flatMap(({ answer }) => answer) };
  const scoreWhere = (wanted: (verdict: Verdict) => boolean) => scoreOf(countVerdicts(onlyVerdicts(all, wanted)));
  const scoreClass = (name: string): Score => {
    const score = scoreWhere(({ type }) => type === name);
    const perfect = scorer.fullEvents && score.gold + score.answer === 0;
    return perfect ? { ...score, precision: 100, recall: 100, f: 100 } : score;
  };
  const occurring = [...new Set([...all.gold, ...all.answer].map(({ type }) => type))].sort();
  const classes = new Set([...(scorer.classes ?? []), ...occurring]);
  const subtotals = scorer.fullEvents &&
    all.gold.some(isModification) && {
      subtotals: {
        events: scoreWhere((verdict) => !isModification(verdict)),
        modifications: scoreWhere(isModification),
      },
    };
  return {
    task: scorer.task,
    mode: scorer.mode,
    total: scoreOf(countVerdicts(all)),
    classes: Object.fromEntries([...classes].map((name) => [name, scoreClass(name)])),
    ...subtotals,
    documents: { gold: judged.length, withoutPrediction, withoutGold },
    leftOut: {
      gold: tally(judged.flatMap(({ leftOut }) => leftOut?.gold ?? [])),
      predicted: tally(judged.flatMap(({ leftOut }) => leftOut?.answer ?? [])),
    },
  };
}

function isModification({ type }: Verdict): boolean {
  return MODIFICATIONS.includes(type);
}
