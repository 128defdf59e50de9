import type { Scalar, Variable } from "@tensorflow/tfjs";
import type { Program } from "../network/ops.js";
import type { Backend } from "../tensorflow/backend.js";
import type { DropoutMasks } from "../tensorflow/dropout.js";
import type { Optimizer } from "./optimizer.js";
import { Pass } from "./pass.js";

/** Runs an optimiser's weights on TensorFlow.js, forward and back. */
export class Learner {
  readonly #variables: Map<string, Variable>;

  constructor(
    private readonly backend: Backend,
    private readonly programs: Record<string, Program>,
    private readonly optimizer: Optimizer,
  ) {
    const { tf } = backend;
    const variable = (shape: number[]): Variable => tf.tidy(() => tf.variable(tf.zeros(shape)));
    this.#variables = new Map(optimizer.parameters.map(({ name, shape }) => [name, variable(shape)]));
  }

  /** Takes a step on the mean loss of `examples` examples, and returns their summed loss. */
  step(addLosses: (pass: Pass) => void, examples: number, rate: number, masks: DropoutMasks): number {
    return this.#withPass(masks, (pass) => {
      const forward = (): Scalar => {
        addLosses(pass);
        return pass.surrogate() as Scalar;
      };
      const { grads } = this.backend.tf.variableGrads(forward, [...this.#variables.values()]);
      const gradients = new Map<string, Float32Array>();
      for (const [name, variable] of this.#variables) {
        if (grads[variable.name]) gradients.set(name, grads[variable.name].dataSync() as Float32Array);
      }
      this.optimizer.step(gradients, 1 / examples, rate);
    });
  }

  /** The loss alone, without dropout. */
  loss(addLosses: (pass: Pass) => void): number {
    return this.#withPass(undefined, addLosses);
  }

  dispose(): void {
    for (const variable of this.#variables.values()) variable.dispose();
  }

  #withPass(masks: DropoutMasks | undefined, use: (pass: Pass) => void): number {
    const { tf } = this.backend;
    return tf.tidy(() => {
      for (const [name, variable] of this.#variables) {
        variable.assign(tf.tensor(this.optimizer.views.weights.get(name)!, variable.shape));
      }
      const pass = new Pass(this.backend, this.programs, this.#variables, masks);
      use(pass);
      return pass.loss;
    });
  }
}
