import type { Parameter, Weights } from "../network/ops.js";
import { sizeOf } from "../onnx/graph.js";
import type { Random } from "../random.js";

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];
const WEIGHT_DECAY = 0.05;
const LONGEST_GRADIENT = 5;
const AVERAGE_DECAY = 0.998;
const WARM_UP = 0.1;
/** An idle momentum would decay into denormal numbers, on which CPUs are slow. */
const ABOVE_DENORMAL = 1e-30;

/** One cycle: a linear rise, then a cosine fall. `progress` runs from 0 to 1. */
export function rateAt(progress: number, peak: number): number {
  if (progress < WARM_UP) return peak * (0.04 + (0.96 * progress) / WARM_UP);
  return (peak * (1 + Math.cos((Math.PI * (progress - WARM_UP)) / (1 - WARM_UP)))) / 2;
}

export type OptimizerState = Record<"weights" | "average" | "momentum" | "variance", Float32Array>;

/**
 * AdamW with a clipped gradient and a moving average of the weights. It is one loop over flat
 * arrays, where TensorFlow.js's optimisers would launch a dozen kernels for every parameter.
 */
export class Optimizer {
  readonly state: OptimizerState;
  steps = 0;
  readonly #gradient: Float32Array;

  constructor(
    readonly parameters: Parameter[],
    random: Random,
  ) {
    const size = parameters.reduce((sum, parameter) => sum + sizeOf(parameter), 0);
    const zeros = (): Float32Array => new Float32Array(size);
    this.state = { weights: zeros(), average: zeros(), momentum: zeros(), variance: zeros() };
    this.#gradient = zeros();
    const weights = this.byName(this.state.weights);
    for (const { name, spread, centre = 0 } of parameters) {
      weights.get(name)!.forEach((_, at, values) => (values[at] = centre + spread * (2 * random.next() - 1)));
    }
  }

  /** Views of one of the flat arrays. */
  byName(flat: Float32Array): Weights {
    let end = 0;
    return new Map(this.parameters.map((p) => [p.name, flat.subarray(end, (end += sizeOf(p)))]));
  }

  /** A parameter that is missing from `gradients` took no part in the step. They are multiplied by `scale`. */
  step(gradients: Weights, scale: number, rate: number): void {
    const gradient = this.#gradient.fill(0);
    for (const [name, view] of this.byName(gradient)) view.set(gradients.get(name) ?? []);
    let squares = 0;
    for (let at = 0; at < gradient.length; at++) squares += gradient[at] * gradient[at];
    if (!Number.isFinite(squares)) throw new Error("training diverged; try a lower learning rate");
    const factor = Math.min(scale, LONGEST_GRADIENT / Math.sqrt(squares));

    const steps = ++this.steps;
    const stride = (rate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps);
    const shrink = 1 - rate * WEIGHT_DECAY;
    // The average forgets quickly at first, or short runs would keep their random start.
    const pull = Math.max(1 - AVERAGE_DECAY, 10 / (steps + 9));
    const { weights, average, momentum, variance } = this.state;
    for (let at = 0; at < gradient.length; at++) {
      const slope = gradient[at] * factor + ABOVE_DENORMAL;
      const mean = (momentum[at] = BETA1 * momentum[at] + (1 - BETA1) * slope);
      const square = (variance[at] = BETA2 * variance[at] + (1 - BETA2) * slope * slope);
      const weight = (weights[at] = weights[at] * shrink - (stride * mean) / (Math.sqrt(square) + EPSILON));
      average[at] += pull * (weight - average[at]);
    }
  }
}
