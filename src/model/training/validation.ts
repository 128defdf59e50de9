import type { Document } from "../../document/record.js";
import { withoutAnnotations } from "../annotations.js";
import { openAnnotator, type Predictor } from "../annotator.js";
import type { Model } from "../model.js";
import type { Runtime } from "../onnx/runtime.js";
import type { Thresholds } from "../task.js";

/** In percent. */
export interface Accuracy {
  precision: number;
  recall: number;
  f: number;
}

type Scorer = (gold: Document[], predicted: Document[]) => Accuracy;

export interface Scorers {
  main: Scorer;
  /** A task's main score may take no notice of negation and speculation, so their threshold has its own. */
  modifier: Scorer;
}

const THRESHOLD_STEPS = [-0.15, -0.1, -0.05, 0.05, 0.1, 0.15, 0.25, 0.35, 0.45, 0.55];

/** A validation set is small, and a smaller gain in F than this is chance. */
const REAL_GAIN = 0.25;

/** Scores a model on the training documents that were held out, through the runtime that users get. */
export class Validation {
  constructor(
    private readonly runtime: Runtime,
    private readonly gold: Document[],
    private readonly scorers: Scorers,
  ) {}

  score(model: Model): Promise<Accuracy> {
    return this.#with(model, async (predict) => this.scorers.main(this.gold, await predict(model.thresholds)));
  }

  /** Moves one threshold at a time to where F is best. */
  fitThresholds(model: Model): Promise<{ thresholds: Thresholds; accuracy: Accuracy }> {
    return this.#with(model, async (predict) => {
      let best = { thresholds: model.thresholds, predicted: await predict(model.thresholds) };
      for (const [name, start] of Object.entries(model.thresholds)) {
        const scorer = this.scorers[name === "modifier" ? name : "main"];
        let toBeat = scorer(this.gold, best.predicted).f + REAL_GAIN;
        for (const step of THRESHOLD_STEPS) {
          const thresholds = { ...best.thresholds, [name]: Math.round(100 * (start + step)) / 100 };
          if (thresholds[name] < 0 || thresholds[name] > 1) continue;
          const predicted = await predict(thresholds);
          const { f } = scorer(this.gold, predicted);
          if (f > toBeat) [best, toBeat] = [{ thresholds, predicted }, f];
        }
      }
      return { thresholds: best.thresholds, accuracy: this.scorers.main(this.gold, best.predicted) };
    });
  }

  async #with<T>(model: Model, use: (predict: Predictor) => Promise<T>): Promise<T> {
    const annotator = await openAnnotator(model, this.runtime);
    const inputs = this.gold.map((document) =>
      withoutAnnotations(document, (gold) => model.kind === "entities" || "args" in gold || gold.secondary === true),
    );
    try {
      return await use(annotator.rehearse(inputs));
    } finally {
      await annotator.release();
    }
  }
}
