/** A token's logits for one type: it begins a mention, is inside one, ends one, or is one. Outside is 0. */
export const [BEGIN, INSIDE, END, SINGLE] = [0, 1, 2, 3];
export const TAGS = 4;

export interface TokenRange {
  first: number;
  last: number;
}

/** A typed array would cost more to allocate than a short window costs to compute. */
function zeros(length: number): number[] {
  return new Array<number>(length).fill(0);
}

/**
 * The distribution over all ways to mark mentions of one type in a window: a conditional random
 * field whose only transition knowledge is which tag sequences are well formed.
 */
export class Lattice {
  readonly #weights: number[];
  // Forward and backward sums at each gap between tokens, for no mention open there and for one open.
  readonly #closedBefore: number[];
  readonly #openBefore: number[];
  readonly #closedAfter: number[];
  readonly #openAfter: number[];
  /** Each token's weights are divided by this, which keeps the forward sums at 1. */
  readonly #scales: number[];

  /** Token `t`'s logits begin at `offset + t * stride`. */
  constructor(
    logits: Float32Array,
    offset: number,
    stride: number,
    private readonly length: number,
  ) {
    const weights = (this.#weights = zeros(length * TAGS));
    const closed = (this.#closedBefore = zeros(length + 1));
    const open = (this.#openBefore = zeros(length + 1));
    const scales = (this.#scales = zeros(length));
    closed[0] = 1;
    for (let token = 0, at = 0; token < length; token++, at += TAGS) {
      for (let tag = 0; tag < TAGS; tag++) weights[at + tag] = Math.exp(logits[offset + token * stride + tag]);
      const toClosed = closed[token] * (1 + weights[at + SINGLE]) + open[token] * weights[at + END];
      const toOpen = token + 1 < length ? closed[token] * weights[at + BEGIN] + open[token] * weights[at + INSIDE] : 0;
      scales[token] = toClosed + toOpen;
      closed[token + 1] = toClosed / scales[token];
      open[token + 1] = toOpen / scales[token];
      for (let tag = 0; tag < TAGS; tag++) weights[at + tag] /= scales[token];
    }

    const closedAfter = (this.#closedAfter = zeros(length + 1));
    const openAfter = (this.#openAfter = zeros(length + 1));
    closedAfter[length] = 1;
    for (let token = length - 1, at = token * TAGS; token >= 0; token--, at -= TAGS) {
      const stayClosed = 1 / scales[token] + weights[at + SINGLE];
      closedAfter[token] = stayClosed * closedAfter[token + 1] + weights[at + BEGIN] * openAfter[token + 1];
      openAfter[token] = weights[at + END] * closedAfter[token + 1] + weights[at + INSIDE] * openAfter[token + 1];
    }
  }

  /** The logarithm of the summed weight of all markings. */
  logTotal(): number {
    return this.#scales.reduce((sum, scale) => sum + Math.log(scale), 0);
  }

  tagProbability(token: number, tag: number): number {
    const before = tag === BEGIN || tag === SINGLE ? this.#closedBefore : this.#openBefore;
    const after = tag === END || tag === SINGLE ? this.#closedAfter : this.#openAfter;
    return before[token] * this.#weights[token * TAGS + tag] * after[token + 1];
  }

  /** Every mention that is more probable than `floor`; they may overlap. */
  mentions(floor: number): (TokenRange & { score: number })[] {
    const mentions = [];
    for (let first = 0; first < this.length; first++) {
      const alone = this.tagProbability(first, SINGLE);
      if (alone > floor) mentions.push({ first, last: first, score: alone });
      let begun = this.#closedBefore[first] * this.#weights[first * TAGS + BEGIN];
      for (let last = first + 1; begun * this.#openAfter[last] > floor; last++) {
        const score = begun * this.#weights[last * TAGS + END] * this.#closedAfter[last + 1];
        if (score > floor) mentions.push({ first, last, score });
        begun *= this.#weights[last * TAGS + INSIDE];
      }
    }
    return mentions;
  }
}

/** The highest summed logits of any mention. That bounds its log-probability, and costs far less than a lattice. */
export function bestMention(logits: Float32Array, offset: number, stride: number, length: number): number {
  let [best, open] = [-Infinity, -Infinity];
  for (let at = offset; at < offset + length * stride; at += stride) {
    best = Math.max(best, logits[at + SINGLE], open + logits[at + END]);
    open = Math.max(logits[at + BEGIN], open + logits[at + INSIDE]);
  }
  return best;
}

export function tagOf(token: number, { first, last }: TokenRange): number {
  return first === last ? SINGLE : token === first ? BEGIN : token === last ? END : INSIDE;
}
