import { WINDOW_TOKENS } from "../../text/windows.js";
import type { Token, TokenWindow } from "../features/tokens.js";
import { AFFIX_BUCKETS, CHARACTERS, LONGEST_WORD, SHAPES } from "../features/words.js";
import type { EncodeOnceArchitecture as Architecture } from "../network/architecture.js";
import { Layers } from "../network/layers.js";
import { CONVOLUTION_SIZES, LocalityBlocks, type Probe } from "../network/locality.js";
import type { Feed, Ops, Program, Rows } from "../network/ops.js";
import { neighbourFeed, sequenceFeed, sequencesOf } from "../network/sequences.js";
import { TAGS } from "../tagging/lattice.js";

const CHARACTER_FILTERS = 48;

/** All that depends on a word's spelling alone, so that inference can compute it once a word. */
export function wordsProgram({ width, dropout }: Architecture, vectorWidth: number, vocabularySize: number): Program {
  return (ops) => {
    const layers = new Layers(ops);
    // A convolution of width 3 over one-hot characters is the sum of three look-ups.
    const trigrams = ops.add(
      layers.embed("characterBefore", CHARACTERS, CHARACTER_FILTERS),
      layers.embed("character", CHARACTERS, CHARACTER_FILTERS),
      layers.embed("characterAfter", CHARACTERS, CHARACTER_FILTERS),
    );
    const features = ops.concat(
      ops.floats("vector", vectorWidth),
      layers.embed("word", vocabularySize, 48),
      layers.embed("prefix", AFFIX_BUCKETS, 24),
      layers.embed("suffix", AFFIX_BUCKETS, 24),
      layers.embed("shape", SHAPES, 8),
      layers.maxPool(trigrams, "characters", LONGEST_WORD),
    );
    return { words: layers.linear("words", ops.dropout(features, dropout * 1.3), width) };
  };
}

/** Reads each window once; every head scores its candidates from the result. */
export function encode<T extends Rows, Indices>(
  ops: Ops<T, Indices>,
  architecture: Architecture,
  givenTypes: number,
  probe?: Probe<T>,
): T {
  const { width, dropout } = architecture;
  const layers = new Layers(ops);
  const tokens = ops.add(ops.floats("words", width), layers.embed("tokenMark", 2 * (givenTypes + 1), width));
  let context = tokens;
  if (architecture.name === "bilstm") {
    for (let layer = 0; layer < architecture.layers; layer++) {
      if (layer > 0) context = ops.dropout(context, dropout * 1.15);
      context = layers.bilstm(`lstm${layer}`, context, sequencesOf(ops), architecture.units);
    }
  } else {
    const blocks = new LocalityBlocks(ops, probe);
    const placed = ops.add(tokens, layers.embed("tokenPlace", WINDOW_TOKENS, width));
    const branches = CONVOLUTION_SIZES.map((size, branch) =>
      blocks.convolve(`convolution${size}`, blocks.attend(`attention${branch + 1}`, placed), size),
    );
    context = ops.concat(...branches);
  }
  return layers.layerNorm("encoding", ops.add(tokens, layers.linear("context", ops.dropout(context, dropout), width)));
}

/** The encoder's inputs, but for the words. A token's mark is its given type and whether it is attached. */
export function encoderFeed({ name }: Architecture, windows: TokenWindow[], givenTypes: string[]): Feed {
  const lengths = windows.map(({ tokens }) => tokens.length);
  const perToken = (valueOf: (token: Token, place: number) => number): Int32Array => {
    const values = new Int32Array(lengths.reduce((sum, length) => sum + length, 0));
    let row = 0;
    for (const { tokens } of windows) tokens.forEach((token, place) => (values[row++] = valueOf(token, place)));
    return values;
  };
  const tokenMark = perToken(
    ({ entity, attached }) => 2 * (entity ? givenTypes.indexOf(entity.type) + 1 : 0) + Number(attached),
  );
  const feed = { tokenMark, ...sequenceFeed(lengths) };
  if (name === "bilstm") return feed;
  return { ...feed, ...neighbourFeed(lengths), tokenPlace: perToken((_, place) => Math.min(place, WINDOW_TOKENS - 1)) };
}

export function taggerProgram(architecture: Architecture, types: number): Program {
  return (ops) => ({ logits: tokenHead(ops, encode(ops, architecture, 0), architecture, types * TAGS) });
}

/** Most tokens carry no label, and starting there saves the first steps of training. */
const RARE_LABEL_BIAS = -4;

/** Scores every token for `labels` labels. */
export function tokenHead<T extends Rows, Indices>(
  ops: Ops<T, Indices>,
  encoding: T,
  { width, dropout }: Architecture,
  labels: number,
): T {
  const layers = new Layers(ops);
  const hidden = layers.dense("tokenHidden", encoding, width);
  return layers.linear("tokenLabels", ops.dropout(hidden, dropout), labels, RARE_LABEL_BIAS);
}
