import { AFFIX_BUCKETS, CHARACTERS, LONGEST_WORD, SHAPES } from "../features/words.js";
import { Layers } from "./layers.js";
import type { Ops, Program, Rows } from "./ops.js";

export interface Architecture {
  name: "bilstm";
  /** Of a token's encoding, and of the hidden layers of the heads. */
  width: number;
  /** LSTM units a direction. */
  units: number;
  layers: number;
  dropout: number;
}

export const DEFAULT_ARCHITECTURE: Architecture = { name: "bilstm", width: 128, units: 96, layers: 2, dropout: 0.3 };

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
  { width, units, layers: depth, dropout }: Architecture,
  tokenMarks: number,
): T {
  const layers = new Layers(ops);
  const sequences = {
    lengths: ops.indices("lengths"),
    padded: ops.indices("padded"),
    unpadded: ops.indices("unpadded"),
  };
  const tokens = ops.add(ops.floats("words", width), layers.embed("tokenMark", tokenMarks, width));
  let context = tokens;
  for (let layer = 0; layer < depth; layer++) {
    context = layers.bilstm(`lstm${layer}`, context, sequences, units);
    context = ops.dropout(context, layer < depth - 1 ? dropout * 1.15 : dropout);
  }
  return layers.layerNorm("encoding", ops.add(tokens, layers.linear("context", context, width)));
}

/** Most tokens carry no label, and starting there saves the first steps of training. */
export const RARE_LABEL_BIAS = -4;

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
