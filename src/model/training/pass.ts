import type { Tensor } from "@tensorflow/tfjs";
import type { Feed, Program } from "../network/ops.js";
import { sigmoid } from "../network/sigmoid.js";
import type { Backend } from "../tensorflow/backend.js";
import type { DropoutMasks } from "../tensorflow/dropout.js";
import { type Matrix, TensorFlowOps } from "../tensorflow/ops.js";

/** The target of a label that the loss leaves out. */
export const UNKNOWN = -1;

/**
 * The forward pass of one training step. A loss is given as its gradient at the logits, which is
 * plain to write for masked labels and for the tagger's lattice; TensorFlow.js carries it back from there.
 */
export class Pass {
  loss = 0;
  readonly #terms: Tensor[] = [];

  constructor(
    private readonly backend: Backend,
    private readonly programs: Record<string, Program>,
    private readonly weights: Map<string, Tensor>,
    private readonly masks?: DropoutMasks,
  ) {}

  run(program: string, feed: Feed<Matrix>): Record<string, Matrix> {
    return this.programs[program](new TensorFlowOps(this.backend, this.weights, feed, this.masks));
  }

  addLoss(logits: Matrix, loss: number, gradient: Float32Array): void {
    const { tf } = this.backend;
    this.loss += loss;
    this.#terms.push(tf.sum(tf.mul(logits.tensor, tf.tensor(gradient, logits.tensor.shape))));
  }

  /** Binary cross-entropy over every target but the `UNKNOWN` ones. Returns the scores, made with `shift` added to each logit. */
  addLabelLoss(logits: Matrix, targets: Float32Array, shift = 0): Float32Array {
    const scores = sigmoid(logits.values(), shift);
    const gradient = new Float32Array(scores.length);
    let loss = 0;
    for (let at = 0; at < scores.length; at++) {
      if (targets[at] === UNKNOWN) continue;
      gradient[at] = scores[at] - targets[at];
      if (targets[at] > 0) loss -= targets[at] * Math.log(Math.max(1e-7, scores[at]));
      if (targets[at] < 1) loss -= (1 - targets[at]) * Math.log(Math.max(1e-7, 1 - scores[at]));
    }
    this.addLoss(logits, loss, gradient);
    return scores;
  }

  /** A scalar with the same gradient as the losses added. */
  surrogate(): Tensor {
    return this.backend.tf.addN(this.#terms);
  }
}
