import { WINDOW_TOKENS } from "../../text/windows.js";
import { NAME_WORDS, type Token, type TokenWindow, wordsOf } from "../features/tokens.js";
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
  const words = ops.floats("words", width);
  const tokens = ops.add(
    architecture.readsNames ? withNames(ops, words) : words,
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

/** Adds to each given entity's token a pool of its words. */
function withNames<T extends Rows, Indices>(ops: Ops<T, Indices>, words: T): T {
  const layers = new Layers(ops);
  const names = layers.project(
    "name",
    layers.maxPool(layers.gather(words, "nameWord"), "name", NAME_WORDS),
    words.width,
  );
  return ops.add(layers.gather(words, "tokenWord"), ops.gatherOrZero(names, ops.indices("tokenName")));
}

/** The words whose rows the encoder takes: those of the tokens, then those of the names. */
export function encoderWords({ readsNames }: Architecture, windows: TokenWindow[]): string[] {
  const words = wordsOf(windows);
  if (readsNames) for (const { tokens } of windows) for (const { name } of tokens) if (name) words.push(...name);
  return words;
}

function nameFeed(windows: TokenWindow[], hide?: () => boolean): Feed {
  const tokens = windows.flatMap((window) => window.tokens);
  // A first, empty name keeps the inputs from being empty, which not all runtimes accept.
  const [nameWord, nameStart, nameEnd] = [[0], [0], [0]];
  const tokenName = tokens.map(({ name }) => {
    if (!name) return -1;
    nameStart.push(nameWord.length);
    for (let word = 0; word < name.length; word++) nameWord.push(tokens.length + nameWord.length - 1);
    nameEnd.push(nameWord.length);
    return hide?.() ? -1 : nameEnd.length - 1;
  });
  const columns = { tokenWord: tokens.map((_, row) => row), tokenName, nameWord, nameStart, nameEnd };
  return Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, Int32Array.from(values)]));
}

/**
 * The encoder's inputs, but for the words. A token's mark is its given type and whether it is attached.
 * In training, `hideName` says when to show an entity by its type alone.
 */
export function encoderFeed(
  { name, readsNames }: Architecture,
  windows: TokenWindow[],
  givenTypes: string[],
  hideName?: () => boolean,
): Feed {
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
  const feed = { tokenMark, ...sequenceFeed(lengths), ...(readsNames && nameFeed(windows, hideName)) };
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
