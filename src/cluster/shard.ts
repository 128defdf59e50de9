import { LitmillError } from "../document/errors.js";
import type { Share } from "../sources/input/walk.js";
import { isPipe, listUnits } from "./inputs.js";
import { furtherBundles, type Part, partsOf } from "./parts.js";
import { countRecords, type Counting, extentOf, sliceShare, stridedShare, wholeShare } from "./shares.js";

export const MOST_SHARDS = 100_000;

export interface Shard {
  /** From 0. */
  index: number;
  count: number;
}

/** N/N is 0/N, so that tasks cover the input whether their scheduler numbers them from 0 or from 1. */
export function parseShard(text: string): Shard {
  const [index, count] = (/^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text) ?? []).slice(1).map(Number);
  if (count >= 1 && count <= MOST_SHARDS && index <= count) return { index: index % count, count };
  const reason = `--shard is written I/N, with N from 1 to ${MOST_SHARDS} and I from 0 to N - 1 or from 1 to N, not "${text}"`;
  throw new LitmillError("BAD_OPTION", reason);
}

/** Parts are dealt out in turn, so that those which new files add are spread over the tasks too. */
export const shardOf = (part: Part, shards: number): number => part.number % shards;

/** A shard's input for one pass into a stream. Unless it comes from a pipe, it is one stretch of the whole. */
export async function streamShare(inputs: string[], shard: Shard, counting: Counting): Promise<Share> {
  if (inputs.some(isPipe)) return stridedShare(inputs, shard);
  const units = await listUnits(inputs);
  const cutting = { tasks: shard.count, countRecords: (files: Part["files"]) => countRecords(files, counting) };
  const parts = partsOf(await furtherBundles([], units, cutting), units);
  const own = parts.filter(({ number }) => Math.floor((number * shard.count) / parts.length) === shard.index);
  return async function* (onFault) {
    for (const [at, { files, slice }] of own.entries()) {
      // The slices of one file are read in one go.
      if (own[at - 1]?.files === files) continue;
      const last = own.findLast((part) => part.files === files)!.slice.index;
      if (slice.index === 0 && last === slice.count - 1) yield* wholeShare(files)(onFault);
      else yield* sliceShare(files, await extentOf(files, slice.count, counting), slice, last)(onFault);
    }
  };
}
