import type { Feed, Ops, Rows, Sequences } from "./ops.js";

/** The widest convolution sees this many tokens on each side. */
const REACH = 3;

export function sequencesOf<Indices>(ops: Ops<Rows, Indices>): Sequences<Indices> {
  return { lengths: ops.indices("lengths"), padded: ops.indices("padded"), unpadded: ops.indices("unpadded") };
}

/** The inputs of `sequencesOf`, for sequences of these lengths that lie end to end. */
export function sequenceFeed(lengths: number[]): Feed {
  const padded = new Int32Array(lengths.reduce((longest, length) => Math.max(longest, length)) * lengths.length);
  const unpadded = new Int32Array(lengths.reduce((sum, length) => sum + length, 0));
  let row = 0;
  lengths.forEach((length, sequence) => {
    for (let step = 0; step < length; step++, row++) {
      unpadded[row] = step * lengths.length + sequence;
      padded[unpadded[row]] = row;
    }
  });
  return { lengths: new Int32Array(lengths), padded, unpadded };
}

export function neighbourInput(offset: number): string {
  return `neighbour${offset}`;
}

/** What convolutions need: for each offset, each row's neighbour there, or -1 past its sequence's end. */
export function neighbourFeed(lengths: number[]): Feed {
  const feed: Feed = {};
  for (let offset = -REACH; offset <= REACH; offset++) {
    const rows: number[] = [];
    for (const length of lengths) {
      for (let step = offset; step < length + offset; step++) {
        rows.push(step >= 0 && step < length ? rows.length + offset : -1);
      }
    }
    feed[neighbourInput(offset)] = new Int32Array(rows);
  }
  return feed;
}
