import { type Batching, slicesOf } from "../batching.js";
import { inBatches } from "../collections.js";
import { EVENT_LABELS } from "../events/candidates.js";
import type { Structure } from "../events/structure.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { WordFeatures } from "../features/words.js";
import type { EncodeOnceArchitecture } from "../network/architecture.js";
import type { Feed, Runner } from "../network/ops.js";
import type { Network, Reading } from "../reading.js";
import { timed } from "../stopwatch.js";
import { encoderFeed, encoderWords } from "./encoder.js";
import { candidateFeed, pairFeed } from "./feeds.js";
import { WordCache } from "./word-cache.js";

/** Each takes up to 30 kB while it is judged. */
const CANDIDATES_A_CALL = 512;
/** A larger batch gets more, about as many as prose has. */
const TOKENS_A_CANDIDATE = 16;

/** Runs the encoder once a batch, and the small heads on its output. A tagger has no `structure`. */
export class EncodeOnceNetwork implements Network {
  readonly #words: WordCache;

  constructor(
    private readonly architecture: EncodeOnceArchitecture,
    private readonly structure: Structure | undefined,
    features: WordFeatures,
    private readonly runner: Runner,
    private readonly batching: Batching,
  ) {
    this.#words = new WordCache(features, runner, architecture.width);
  }

  async read(windows: TokenWindow[]): Promise<Reading> {
    const { architecture, structure, runner } = this;
    const { logits, scores, ...encoded } = await this.#encode(slicesOf(windows, this.batching));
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
        const scores = new Float32Array(candidates.length * EVENT_LABELS);
        const size = Math.max(CANDIDATES_A_CALL, Math.ceil(rows[rows.length - 1] / TOKENS_A_CANDIDATE));
        for (const [at, some] of inBatches(candidates, size).entries()) {
          const inputs = { ...encoded, ...paired, ...candidateFeed(structure!, rows, some) };
          scores.set((await runner.run("events", inputs)).scores, at * size * EVENT_LABELS);
        }
        return scores;
      },
    };
  }

  /** The encoder's outputs for the slices, end to end. */
  async #encode(slices: TokenWindow[][]): Promise<Record<string, Float32Array>> {
    const { architecture, structure, runner } = this;
    const words = slices.map((slice) => encoderWords(architecture, slice));
    const { table, rows } = await timed("words", () => this.#words.lookUp(([] as string[]).concat(...words)));
    let word = 0;
    const feeds = slices.map((slice, index) => {
      const shown = { rows: rows.subarray(word, (word += words[index].length)) };
      return encoderFeed(architecture, slice, structure?.schema.given ?? [], shown);
    });
    const parts: Record<string, Float32Array>[] = [];
    for (const feed of feeds) parts.push(await runner.run("encoder", { words: table, ...feed }));
    return Object.fromEntries(Object.keys(parts[0]).map((name) => [name, joined(parts.map((part) => part[name]))]));
  }
}

function joined(parts: Float32Array[]): Float32Array {
  if (parts.length === 1) return parts[0];
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
