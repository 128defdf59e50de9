import type { Structure } from "../events/structure.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { WordFeatures } from "../features/words.js";
import type { EncodeOnceArchitecture } from "../network/architecture.js";
import type { Runner } from "../network/ops.js";
import { sigmoid } from "../network/sigmoid.js";
import type { Network, Reading } from "../reading.js";
import { encoderFeed, encoderWords } from "./encoder.js";
import { candidateFeed, pairFeed } from "./feeds.js";
import { WordCache } from "./word-cache.js";

/** Runs the encoder once a batch, and the small heads on its output. A tagger has no `structure`. */
export class EncodeOnceNetwork implements Network {
  readonly #words: WordCache;

  constructor(
    private readonly architecture: EncodeOnceArchitecture,
    private readonly structure: Structure | undefined,
    features: WordFeatures,
    private readonly runner: Runner,
  ) {
    this.#words = new WordCache(features, runner, architecture.width);
  }

  async read(windows: TokenWindow[]): Promise<Reading> {
    const { architecture, structure, runner } = this;
    const words = await this.#words.rows(encoderWords(architecture, windows));
    const feed = { words, ...encoderFeed(architecture, windows, structure?.schema.given ?? []) };
    const { encoding, logits } = await runner.run("encoder", feed);
    const rows = firstRows(windows);
    // Events without arguments can come of a batch without pairs, and the feed points at a first row.
    let pairVectors: Float32Array = new Float32Array(architecture.width);
    return {
      tokens: structure ? sigmoid(logits) : logits,
      async edges(nodes, pairs) {
        const scored = await runner.run("edges", { encoding, ...pairFeed(structure!, rows, nodes, pairs) });
        pairVectors = scored.pairs;
        return sigmoid(scored.logits);
      },
      async events(_nodes, candidates) {
        const inputs = { encoding, pairs: pairVectors, ...candidateFeed(structure!, rows, candidates) };
        return sigmoid((await runner.run("events", inputs)).logits);
      },
    };
  }
}
