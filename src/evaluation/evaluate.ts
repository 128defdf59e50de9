import { failOnError, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { type InputFormat, parseInputFormat } from "../sources/formats.js";
import type { Input } from "../sources/input/file.js";
import { read } from "../sources/read.js";
import { type DistanceBin, scoreByDistance } from "./analyses/distance.js";
import { listMistakes, type Mistake } from "./analyses/mistakes.js";
import { bootstrapIntervals, type Intervals, pairedTest, type PairedTest } from "./analyses/resampling.js";
import { countVerdicts } from "./counts.js";
import { indexById, type JudgedCorpus } from "./pairing.js";
import { nameOfInput, readPredictions } from "./predictions/read.js";
import { someOf } from "./report.js";
import { judgeUnder, type ScoreOptions, type Scores, summarize } from "./score.js";
import { type Scorer, scorerFor } from "./tasks.js";

export const DEFAULTS = { resamples: 2000, seed: 1, binWidth: 5 };

export interface EvaluateOptions extends ScoreOptions {
  /** The format of the gold, if it is not to be told from the files. */
  from?: InputFormat;
  /** The same for the predictions. */
  predFrom?: InputFormat;
  /** List every miss and false alarm with its sentence. */
  mistakes?: boolean;
  /** Give 95% intervals of the total. */
  bootstrap?: boolean;
  /** The predictions of other systems, each to be compared with this one by a paired test. */
  against?: Input[];
  resamples?: number;
  seed?: number;
  /** Also score by the number of tokens between the parts of an event or relation. */
  distance?: boolean;
  binWidth?: number;
  signal?: AbortSignal;
}

export interface Evaluation extends Scores {
  mistakes?: Mistake[];
  intervals?: Intervals;
  byDistance?: DistanceBin[];
  comparisons?: Comparison[];
}

/** Another system's scores, and by how much the evaluated one leads it. */
export interface Comparison extends Scores, PairedTest {
  name: string;
  byDistance?: DistanceBin[];
}

/** Reads gold and predictions from files, folders, archives or streams, and scores them. */
export async function evaluate(gold: Input, predicted: Input, options: EvaluateOptions): Promise<Evaluation> {
  const { against = [], distance, onError = failOnError, signal } = options;
  const { resamples = DEFAULTS.resamples, seed = DEFAULTS.seed, binWidth = DEFAULTS.binWidth } = options;
  const scorer = scorerFor(options);
  const predFrom = options.predFrom && parseInputFormat(options.predFrom);
  checkWholeNumber("the number of resamples", resamples, 100);
  checkWholeNumber("the seed", seed, 0);
  checkWholeNumber("the bin width", binWidth, 1);
  if (distance && scorer.scoresMentions) {
    throw new LitmillError("BAD_OPTION", `distances are for events and relations, not for ${scorer.task}`);
  }
  if ([gold, predicted, ...against].filter((input) => input === "-").length > 1) {
    throw new LitmillError("BAD_OPTION", "only one of the inputs can be stdin");
  }

  const documents = (await read(gold, { from: options.from, onError, signal }).toArray()) as Document[];
  const goldById = indexById(documents, "gold", onError);
  if (goldById.size === 0) throw badInput(gold, "no gold document could be read");

  async function judge(input: Input): Promise<JudgedCorpus> {
    const { task, scoresMentions = false } = scorer;
    const reading = { gold: goldById, task, scoresMentions, from: predFrom, onError, signal };
    const corpus = judgeUnder(scorer, goldById.values(), await readPredictions(input, reading), onError);
    checkGold(corpus, gold, scorer, options.types);
    checkOverlap(corpus, input);
    return corpus;
  }
  const countsOf = ({ judged }: JudgedCorpus) => judged.map(countVerdicts);
  const scoresOf = (corpus: JudgedCorpus) => ({
    ...summarize(corpus, scorer),
    ...(distance && { byDistance: scoreByDistance(corpus.judged, binWidth) }),
  });

  const corpus = await judge(predicted);
  const evaluation: Evaluation = scoresOf(corpus);
  if (options.bootstrap) evaluation.intervals = bootstrapIntervals(countsOf(corpus), { resamples, seed });
  for (const input of against) {
    const other = await judge(input);
    const test = pairedTest(countsOf(corpus), countsOf(other), { resamples, seed });
    (evaluation.comparisons ??= []).push({ name: nameOfInput(input), ...test, ...scoresOf(other) });
  }
  if (options.mistakes) evaluation.mistakes = listMistakes(corpus.judged);
  return evaluation;
}

function checkWholeNumber(what: string, value: number, least: number): void {
  if (Number.isSafeInteger(value) && value >= least) return;
  throw new LitmillError("BAD_OPTION", `${what} must be a whole number of at least ${least}`);
}

function badInput(input: Input, reason: string): LitmillError {
  return new LitmillError("BAD_INPUT", reason, { file: nameOfInput(input) });
}

/** A score of 0 against empty gold would be taken for a result. */
function checkGold({ judged }: JudgedCorpus, gold: Input, { task, mode }: Scorer, types?: string[]): void {
  if (judged.some((judgement) => judgement.gold.length > 0)) return;
  const among = types ? ` among the types ${types.join(", ")}` : "";
  throw badInput(gold, `the gold holds nothing that ${task} (${mode}) scores${among}`);
}

function checkOverlap({ judged, withoutPrediction, withoutGold }: JudgedCorpus, predicted: Input): void {
  if (withoutPrediction.length < judged.length) return;
  if (withoutGold.length === 0) throw badInput(predicted, "it holds no usable prediction");
  const ids = `gold has ${someOf(withoutPrediction)} and the predictions ${someOf(withoutGold)}`;
  throw badInput(predicted, `no usable prediction has the id of a gold document: ${ids}`);
}
