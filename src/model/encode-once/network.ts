import type { Structure } from "../events/structure.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { WordFeatures } from "../features/words.js";
import type { EncodeOnceArchitecture } from "../network/architecture.js";
import type { Feed, Runner } from "../network/ops.js";
import type { Network, Reading } from "../reading.js";
import { encoderFeed, encoderWords } from "./encoder.js";
import { candidateFeed, pairFeed } from "./feeds.js";
import { WordCache, type WordRows } from "./word-cache.js";

/** Runs the encoder once a batch, and the small heads on its output. A tagger has no `structure`. */
export class EncodeOnceNetwork implements Network {
  readonly #words: WordCache;
  #expected = new WeakMap<TokenWindow[], WordRows>();

  constructor(
    private readonly architecture: EncodeOnceArchitecture,
    private readonly structure: Structure | undefined,
    features: WordFeatures,
    private readonly runner: Runner,
  ) {
    this.#words = new WordCache(features, runner, architecture.width);
  }

  /** Neighbouring batches share most of their words, so they share one table of them. */
  async expect(batches: TokenWindow[][]): Promise<void> {
    const words = batches.map((batch) => encoderWords(this.architecture, batch));
    const { table, rows } = await this.#words.lookUp(([] as string[]).concat(...words));
    let at = 0;
    const rowsOf = words.map(({ length }) => rows.subarray(at, (at += length)));
    this.#expected = new WeakMap(batches.map((batch, index) => [batch, { table, rows: rowsOf[index] }]));
  }

  async read(windows: TokenWindow[]): Promise<Reading> {
    const { architecture, structure, runner } = this;
    if (!this.#expected.has(windows)) await this.expect([windows]);
    const words = this.#expected.get(windows)!;
    const feed = encoderFeed(architecture, windows, structure?.schema.given ?? [], words);
    const { logits, scores, ...encoded } = await runner.run("encoder", { words: words.table, ...feed });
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
