import { inBatchesByLength } from "../collections.js";
import type { TokenWindow } from "../features/tokens.js";
import { learnVocabulary, WordFeatures } from "../features/words.js";
import type { EncodeOnceArchitecture } from "../network/architecture.js";
import type { Random } from "../random.js";
import type { WordVectors } from "../storage/vectors.js";
import type { Matrix } from "../tensorflow/ops.js";
import type { Pass } from "../training/pass.js";
import type { Corpus, Recipe, Regimen } from "../training/regimen.js";
import { encoderFeed, encoderWords } from "./encoder.js";

export interface Example {
  window: TokenWindow;
}

/** What a kind of model learns from the encoder's outputs. */
export interface Objective<E extends Example = Example> {
  readonly givenTypes: string[];
  examples(corpus: Corpus): E[];
  /** Epochs count from 1. */
  addLosses(pass: Pass, batch: E[], encoded: Record<string, Matrix>, epoch: number): void;
}

/** What other models hand on. */
export interface Inheritance {
  /** The vocabulary of the model that training starts from. */
  knownWords?: string[];
  /** Unlabelled windows with a teacher's confidences, drawn like auxiliary ones. */
  taught?: Example[];
}

/** How often a known word is shown as unknown, so that the network also learns to do without it. */
const WORD_FORGETTING = 0.25;
/** The same for an entity's name, by which it would otherwise learn facts by heart. */
const NAME_HIDING = 0.4;
const WARM_UP = 0.1;

/** All heads together on batches of sentences, by AdamW on one cycle. What is kept is a moving average. */
export class EncodeOnceRegimen implements Regimen<Example> {
  readonly optimizer = { weightDecay: 0.05, longestGradient: 5, averageDecay: 0.998 };
  readonly vocabulary: string[];
  readonly #main: Example[];
  readonly #auxiliary: Example[];
  readonly #features: WordFeatures;

  constructor(
    private readonly architecture: EncodeOnceArchitecture,
    private readonly recipe: Recipe,
    private readonly objective: Objective,
    corpora: Corpus[],
    vectors: WordVectors,
    { knownWords = [], taught = [] }: Inheritance,
  ) {
    [this.#main, this.#auxiliary] = [false, true].map((auxiliary) =>
      corpora.filter((corpus) => corpus.auxiliary === auxiliary).flatMap((corpus) => objective.examples(corpus)),
    );
    const windows = [...this.#main, ...this.#auxiliary].map(({ window }) => window);
    this.vocabulary = [...new Set([...learnVocabulary(encoderWords(architecture, windows)), ...knownWords])];
    this.#auxiliary = this.#auxiliary.concat(taught);
    this.#features = new WordFeatures(this.vocabulary, vectors);
  }

  /** A linear rise, then a cosine fall. */
  rateAt(progress: number): number {
    if (progress < WARM_UP) return this.recipe.rate * (0.04 + (0.96 * progress) / WARM_UP);
    return (this.recipe.rate * (1 + Math.cos((Math.PI * (progress - WARM_UP)) / (1 - WARM_UP)))) / 2;
  }

  batches(random: Random): Example[][] {
    const drawn = random
      .shuffled(this.#auxiliary)
      .slice(0, Math.round(this.#auxiliary.length * this.recipe.auxiliaryShare));
    const lengthOf = ({ window }: Example): number => window.tokens.length;
    return random.shuffled(inBatchesByLength([...this.#main, ...drawn], this.recipe.batch, lengthOf, random));
  }

  addLosses(pass: Pass, batch: Example[], epoch: number, random: Random): void {
    const windows = batch.map(({ window }) => window);
    const forget = (): boolean => random.next() < WORD_FORGETTING;
    const { words } = pass.run("words", this.#features.feed(encoderWords(this.architecture, windows), forget));
    const hideName = (): boolean => random.next() < NAME_HIDING;
    const feed = { words, ...encoderFeed(this.architecture, windows, this.objective.givenTypes, { hideName }) };
    this.objective.addLosses(pass, batch, pass.run("encoder", feed), epoch);
  }
}
