import { WINDOW_TOKENS } from "../../text/windows.js";
import { type TokenWindow, wordsOf } from "../features/tokens.js";
import { AFFIX_BUCKETS, CHARACTERS, SHAPES } from "../features/words.js";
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
      layers.maxPool(trigrams, "characters"),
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
  const words = ops.floats("words", width);
  const tokens = ops.add(
    layers.gather(words, "tokenWord"),
    ...(architecture.readsNames ? [namePools(ops, words)] : []),
    layers.embed("tokenMark", 2 * (givenTypes + 1), width),
  );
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

/** For each given entity's token, a pool of its words. */
function namePools<T extends Rows, Indices>(ops: Ops<T, Indices>, words: T): T {
  const layers = new Layers(ops);
  const names = layers.project("name", layers.maxPool(layers.gather(words, "nameWord"), "name"), words.width);
  return ops.gatherOrZero(names, ops.indices("tokenName"));
}

/** The words whose rows the encoder takes: those of the tokens, then those of the names. */
export function encoderWords({ readsNames }: Architecture, windows: TokenWindow[]): string[] {
  const words = wordsOf(windows);
  if (readsNames) for (const { tokens } of windows) for (const { name } of tokens) if (name) words.push(...name);
  return words;
}

function nameFeed(windows: TokenWindow[], tokenCount: number, { rows, hideName }: Shown): Feed {
  const tokenName = new Int32Array(tokenCount).fill(-1);
  // A first, empty name keeps the inputs from being empty, which not all runtimes accept.
  const [nameWord, nameStart, nameEnd] = [[0], [0], [0]];
  let [row, word] = [0, tokenCount];
  for (const { tokens } of windows) {
    for (const { name } of tokens) {
      if (name) {
        nameStart.push(nameWord.length);
        for (const last = word + name.length; word < last; word++) nameWord.push(rows?.[word] ?? word);
        nameEnd.push(nameWord.length);
        if (!hideName?.()) tokenName[row] = nameEnd.length - 1;
      }
      row++;
    }
  }
  return {
    tokenName,
    nameWord: new Int32Array(nameWord),
    nameStart: new Int32Array(nameStart),
    nameEnd: new Int32Array(nameEnd),
  };
}

interface Shown {
  /** For each of `encoderWords`, its row in the input `words`. Default: each has its own. */
  rows?: Int32Array;
  /** In training, when to show an entity by its type alone. */
  hideName?: () => boolean;
}

/** The encoder's inputs, but for the words. A token's mark is its given type and whether it is attached. */
export function encoderFeed(
  { name, readsNames }: Architecture,
  windows: TokenWindow[],
  givenTypes: string[],
  shown: Shown = {},
): Feed {
  const lengths = windows.map(({ tokens }) => tokens.length);
  const tokenMark = new Int32Array(lengths.reduce((sum, length) => sum + length, 0));
  let row = 0;
  for (const { tokens } of windows) {
    for (const { entity, attached } of tokens) {
      tokenMark[row++] = 2 * (entity ? givenTypes.indexOf(entity.type) + 1 : 0) + Number(attached);
    }
  }
  const tokenWord = shown.rows?.subarray(0, row) ?? tokenMark.map((_, own) => own);
  const feed = { tokenWord, tokenMark, ...sequenceFeed(lengths), ...(readsNames && nameFeed(windows, row, shown)) };
  if (name === "bilstm") return feed;
  const places = windows.flatMap(({ tokens }) => tokens.map((_, place) => Math.min(place, WINDOW_TOKENS - 1)));
  return { ...feed, ...neighbourFeed(lengths), tokenPlace: new Int32Array(places) };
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
