import { LitmillError } from "../../document/errors.js";
import type { Parameter, Weights } from "../network/ops.js";
import { sizeOf } from "../network/parameters.js";
import type { Random } from "../random.js";

const [BETA1, BETA2, EPSILON] = [0.9, 0.999, 1e-8];
/** Idle moments would decay into denormal numbers, on which CPUs are slow. */
const ABOVE_DENORMAL = 1e-30;

export interface OptimizerSettings {
  weightDecay: number;
  /** A longer gradient is scaled down to this. */
  longestGradient: number;
  /** With it, the kept weights are a moving average; without it, the regimen sets them. */
  averageDecay?: number;
}

type State = Record<"weights" | "kept" | "momentum" | "variance", Float32Array>;

/** AdamW as one loop over arrays, where TensorFlow.js's optimisers launch a dozen kernels for every parameter. */
export class Optimizer {
  /** Flat arrays, of which `views` has each parameter's part. */
  readonly state: State;
  readonly views: Record<keyof State, Weights>;
  /** Each parameter's steps so far, and whatever else a resumed run must know. */
  counters: Record<string, number> = {};

  constructor(
    readonly parameters: Parameter[],
    private readonly settings: OptimizerSettings,
    random: Random,
  ) {
    const size = parameters.reduce((sum, parameter) => sum + sizeOf(parameter), 0);
    const [weights, kept, momentum, variance] = [0, 1, 2, 3].map(() => new Float32Array(size));
    this.state = { weights, kept, momentum, variance };
    const split = (flat: Float32Array, end = 0): Weights =>
      new Map(parameters.map((parameter) => [parameter.name, flat.subarray(end, (end += sizeOf(parameter)))]));
    this.views = { weights: split(weights), kept: split(kept), momentum: split(momentum), variance: split(variance) };
    for (const { name, spread, centre = 0 } of parameters) {
      this.views.weights
        .get(name)!
        .forEach((_, at, values) => (values[at] = centre + spread * (2 * random.next() - 1)));
    }
    kept.set(weights);
  }

  /** Moves the parameters that have a gradient, which is first multiplied by `scale`. */
  step(gradients: Weights, scale: number, rate: number): void {
    let squares = 0;
    for (const gradient of gradients.values()) squares += sumOfSquares(gradient);
    if (!Number.isFinite(squares)) throw new LitmillError("BAD_OPTION", "training diverged; try a lower rate");
    const factor = Math.min(scale, this.settings.longestGradient / Math.sqrt(squares));
    for (const [name, gradient] of gradients) this.#move(name, gradient, factor, rate);
  }

  #move(name: string, gradient: Float32Array, factor: number, rate: number): void {
    const { weightDecay, averageDecay } = this.settings;
    const steps = (this.counters[name] = (this.counters[name] ?? 0) + 1);
    const stride = (rate * Math.sqrt(1 - BETA2 ** steps)) / (1 - BETA1 ** steps);
    const shrink = 1 - rate * weightDecay;
    // The average forgets quickly at first, or short runs would keep their random start.
    const pull = averageDecay === undefined ? 0 : Math.max(1 - averageDecay, 10 / (steps + 9));
    const { views } = this;
    const [weights, kept, momentum, variance] = [views.weights, views.kept, views.momentum, views.variance].map(
      (view) => view.get(name)!,
    );
    for (let at = 0; at < gradient.length; at++) {
      const slope = gradient[at] * factor + ABOVE_DENORMAL;
      const mean = (momentum[at] = BETA1 * momentum[at] + (1 - BETA1) * slope);
      const square = (variance[at] = BETA2 * variance[at] + (1 - BETA2) * (slope * slope + ABOVE_DENORMAL));
      const weight = (weights[at] = weights[at] * shrink - (stride * mean) / (Math.sqrt(square) + EPSILON));
      kept[at] += pull * (weight - kept[at]);
    }
  }
}

function sumOfSquares(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum;
}
