import type { Structure } from "../events/structure.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { WordFeatures } from "../features/words.js";
import type { EncodeOnceArchitecture } from "../network/architecture.js";
import type { Feed, Runner } from "../network/ops.js";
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

  expect(windows: TokenWindow[]): Promise<void> {
    return this.#words.expect(windows);
  }

  async read(windows: TokenWindow[]): Promise<Reading> {
    const { architecture, structure, runner } = this;
    const { table, rows: wordRows } = await this.#words.lookUp(encoderWords(architecture, windows));
    const feed = encoderFeed(architecture, windows, structure?.schema.given ?? [], { rows: wordRows });
    const { logits, scores, ...encoded } = await runner.run("encoder", { words: table, ...feed });
    const rows = firstRows(windows);
    // Events without arguments can come of a batch without pairs, and the feed points at a first row.
    let paired: Feed = { pairs: new Float32Array(architecture.width) };
    return {
      tokens: structure ? scores : logits,
      async edges(nodes, pairs) {
        const inputs = { ...encoded, ...pairFeed(structure!, rows, nodes, pairs) };
        const { scores, ...carried } = await runner.run("edges", inputs);
        paired = carried;
        return scores;
      },
      async events(_nodes, candidates) {
        const inputs = { ...encoded, ...paired, ...candidateFeed(structure!, rows, candidates) };
        return (await runner.run("events", inputs)).scores;
      },
    };
  }
}
