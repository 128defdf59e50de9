import { finished } from "node:stream/promises";
import type { InputFormat } from "../sources/formats.js";
import { type Share, type SharedFile, walk } from "../sources/input/walk.js";
import { readShare } from "../sources/read.js";
import type { ListedFile } from "./inputs.js";
import type { Slice } from "./parts.js";

/** With fewer, the slices would differ too much in size, and the records in the files are counted instead. */
const FILES_A_SLICE = 16;

/** What a unit is sliced by: the files in an archive, which are passed over unread, or else records. */
export interface Extent {
  of: "files" | "records";
  count: number;
}

/** Of an input's files or records, numbered from 0, the ones to read. */
interface Choice {
  of: Extent["of"];
  takes: (number: number) => boolean;
  /** From this one on, none is taken. */
  end: number;
}

export interface Counting {
  from?: InputFormat;
  signal: AbortSignal;
}

const ignore = (): void => {};

function chosenShare(inputs: ListedFile[], { of, takes, end }: Choice): Share {
  async function* files(onFault: Parameters<Share>[0]): AsyncGenerator<SharedFile> {
    let next = 0;
    function choose(): "take" | "skip" | "stop" {
      const number = next++;
      return number >= end ? "stop" : takes(number) ? "take" : "skip";
    }
    // Many shares may meet an archive's fault. It belongs to the one that has what came just before.
    const onOwnFault: typeof onFault = (error, path) =>
      takes(Math.max(0, next - 1)) ? onFault(error, path) : undefined;
    for await (const file of walk(inputs, onOwnFault)) {
      if (of === "records") yield { ...file, choose };
      else if (choose() === "take") yield file;
      if (next > end) return;
    }
  }
  return Object.assign(files, { readsStdin: inputs.includes("-") });
}

export function wholeShare(files: ListedFile[]): Share {
  return (onFault) => walk(files, onFault);
}

/** The slices from `index` to `last`. The final one is open, so that none is lost even if the count was too low. */
export function sliceShare(files: ListedFile[], extent: Extent, { index, count }: Slice, last = index): Share {
  const start = Math.floor((extent.count * index) / count);
  const end = last === count - 1 ? Infinity : Math.floor((extent.count * (last + 1)) / count);
  return chosenShare(files, { of: extent.of, takes: (number) => number >= start && number < end, end });
}

/** Every `count`th record, for input that cannot be counted beforehand. */
export function stridedShare(inputs: string[], { index, count }: Slice): Share {
  return chosenShare(inputs, { of: "records", takes: (number) => number % count === index, end: Infinity });
}

export async function countRecords(files: ListedFile[], { from, signal }: Counting): Promise<number> {
  let count = 0;
  function choose(): "skip" {
    count++;
    return "skip";
  }
  async function* share(): AsyncGenerator<SharedFile> {
    for await (const file of walk(files, ignore)) yield { ...file, choose };
  }
  await finished(readShare(share, { from, signal, onError: ignore, onWarning: ignore }).resume());
  return count;
}

export async function extentOf(files: ListedFile[], slices: number, counting: Counting): Promise<Extent> {
  const entries = walk(files, ignore);
  let count = 0;
  for (; !counting.signal.aborted && !(await entries.next()).done;) count++;
  await entries.return(undefined);
  counting.signal.throwIfAborted();
  if (count >= FILES_A_SLICE * slices) return { of: "files", count };
  return { of: "records", count: await countRecords(files, counting) };
}
