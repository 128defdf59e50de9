import type { Scalar, Variable } from "@tensorflow/tfjs";
import { encoderFeed, wordsOf } from "../features/tokens.js";
import { WordFeatures } from "../features/words.js";
import { type Model, programsOf } from "../model.js";
import type { Program } from "../network/ops.js";
import type { Random } from "../random.js";
import type { Backend } from "../tensorflow/backend.js";
import type { DropoutMasks } from "../tensorflow/dropout.js";
import type { Example, Objective } from "./objective.js";
import type { Optimizer } from "./optimizer.js";
import { Pass } from "./pass.js";

/** How often a known word is shown as unknown, so that the network also learns to do without it. */
const WORD_FORGETTING = 0.25;

/** Takes training steps on TensorFlow.js. */
export class Learner {
  readonly #programs: Record<string, Program>;
  readonly #features: WordFeatures;
  readonly #variables: Map<string, Variable>;

  constructor(
    private readonly backend: Backend,
    model: Model,
    private readonly objective: Objective,
    private readonly optimizer: Optimizer,
  ) {
    const { tf } = backend;
    this.#programs = programsOf(model);
    this.#features = new WordFeatures(model.vocabulary, model.vectors);
    const variable = (shape: number[]): Variable => tf.tidy(() => tf.variable(tf.zeros(shape)));
    this.#variables = new Map(optimizer.parameters.map(({ name, shape }) => [name, variable(shape)]));
  }

  /** Returns the batch's loss. */
  step(batch: Example[], epoch: number, rate: number, random: Random, masks: DropoutMasks): number {
    const { tf } = this.backend;
    const { optimizer, objective } = this;
    const windows = batch.map(({ window }) => window);
    const pass = new Pass(this.backend, this.#programs, this.#variables, masks);
    const forward = (): Scalar => {
      const forget = (): boolean => random.next() < WORD_FORGETTING;
      const { words } = pass.run("words", this.#features.feed(wordsOf(windows), forget));
      const encoded = pass.run("encoder", { words, ...encoderFeed(windows, objective.givenTypes) });
      objective.addLosses(pass, batch, encoded, epoch);
      return pass.surrogate() as Scalar;
    };
    tf.tidy(() => {
      for (const [name, values] of optimizer.byName(optimizer.state.weights)) {
        const variable = this.#variables.get(name)!;
        variable.assign(tf.tensor(values, variable.shape));
      }
      const { grads } = tf.variableGrads(forward, [...this.#variables.values()]);
      const gradients = new Map<string, Float32Array>();
      for (const [name, variable] of this.#variables) {
        if (grads[variable.name]) gradients.set(name, grads[variable.name].dataSync() as Float32Array);
      }
      optimizer.step(gradients, 1 / batch.length, rate);
    });
    return pass.loss;
  }

  dispose(): void {
    for (const variable of this.#variables.values()) variable.dispose();
  }
}

/** Batches of windows of like length, in random order. */
export function trainingBatches(examples: Example[], size: number, random: Random): Example[][] {
  // The jitter gives a window other batch mates in every epoch.
  const sorted = examples
    .map((example) => ({ example, length: example.window.tokens.length * (1 + 0.1 * random.next()) }))
    .sort((a, b) => a.length - b.length)
    .map(({ example }) => example);
  const batches: Example[][] = [];
  for (let at = 0; at < sorted.length; at += size) batches.push(sorted.slice(at, at + size));
  return random.shuffled(batches);
}
