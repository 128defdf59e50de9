import type { Document } from "../../document/record.js";
import { withoutAnnotations } from "../annotations.js";
import { Annotator } from "../annotator.js";
import { type Model, programsOf } from "../model.js";
import type { Runtime } from "../onnx/runtime.js";
import type { Thresholds } from "../task.js";

/** In percent. */
export interface Accuracy {
  precision: number;
  recall: number;
  f: number;
}

export type Scorer = (gold: Document[], predicted: Document[]) => Accuracy;

const THRESHOLD_STEPS = [-0.15, -0.1, -0.05, 0.05, 0.1, 0.15];

/** A validation set is small, and a smaller gain in F than this is chance. */
const REAL_GAIN = 0.25;

/** Scores a model on the training documents that were held out, through the runtime that users get. */
export class Validation {
  constructor(
    private readonly runtime: Runtime,
    private readonly gold: Document[],
    private readonly scorer: Scorer,
  ) {}

  score(model: Model): Promise<Accuracy> {
    return this.#with(model, (scoreAt) => scoreAt(model.thresholds));
  }

  /** Moves one threshold at a time to where F is best. */
  fitThresholds(model: Model): Promise<{ thresholds: Thresholds; accuracy: Accuracy }> {
    return this.#with(model, async (scoreAt) => {
      let best = { thresholds: model.thresholds, accuracy: await scoreAt(model.thresholds) };
      for (const name of Object.keys(model.thresholds).reverse()) {
        const start = best;
        for (const step of THRESHOLD_STEPS) {
          const value = Math.round(100 * (start.thresholds[name] + step)) / 100;
          const thresholds = { ...start.thresholds, [name]: Math.min(0.95, Math.max(0.05, value)) };
          const accuracy = await scoreAt(thresholds);
          if (accuracy.f > Math.max(best.accuracy.f, start.accuracy.f + REAL_GAIN)) best = { thresholds, accuracy };
        }
      }
      return best;
    });
  }

  async #with<T>(
    model: Model,
    use: (scoreAt: (thresholds: Thresholds) => Promise<Accuracy>) => Promise<T>,
  ): Promise<T> {
    const runner = await this.runtime.open(programsOf(model), model.weights);
    const annotator = new Annotator(model, runner);
    const inputs = this.gold.map((document) =>
      withoutAnnotations(document, (gold) => model.kind === "entities" || "args" in gold || gold.secondary === true),
    );
    try {
      return await use(async (thresholds) => this.scorer(this.gold, await annotator.annotate(inputs, thresholds)));
    } finally {
      await runner.release();
    }
  }
}
