import { basename } from "node:path";
import { bytesOf, type ListedFile, type Units } from "./inputs.js";

const MIB = 2 ** 20;
/** Small files are bundled up to this size, which is minutes of work beside a second for loading the models. */
const BUNDLE_BYTES = 32 * MIB;
/** Several parts for each task even out the differences between them. */
const PARTS_A_TASK = 4;
/** A larger file is sliced, so that a killed task loses a bounded amount of work. */
const SLICE_BYTES = 256 * MIB;
/** Each slice has to pass over all that lies before it, so size alone does not make more of them. */
const MOST_SLICES_BY_SIZE = 64;
/** Below this, counting a file's records takes a moment, and so does the work on all of them. */
const SMALL_BYTES = 16 * MIB;

/** Units that are one part together, or one unit that is several parts. */
export interface Bundle {
  name: string;
  units: string[];
  slices: number;
}

/** The `index`th of `count` stretches, which have equal numbers of records or of an archive's files. */
export interface Slice {
  index: number;
  count: number;
}

export interface Part {
  /** Its place in the plan, which decides its shard. */
  number: number;
  name: string;
  /** Those of its files that are among this run's inputs. */
  files: ListedFile[];
  slice: Slice;
}

export interface Cutting {
  tasks: number;
  countRecords: (files: ListedFile[]) => Promise<number>;
}

/** Sorts as the input does, and shows where the part begins. */
function nameOf(number: number, unit: string): string {
  const stem = basename(unit)
    .replace(/\.(tar|tgz|n?xml|jsonl|ndjson|csv|tsv|html?)$/i, "")
    .replace(/[^\w.-]+/g, "_")
    .slice(0, 80);
  return `${String(number).padStart(6, "0")}-${stem}`;
}

/** The bundles for the units that `earlier` does not hold. Those stay as they are, whatever the number of tasks. */
export async function furtherBundles(earlier: Bundle[], all: Units, cutting: Cutting): Promise<Bundle[]> {
  const { tasks, countRecords } = cutting;
  const planned = new Set(earlier.flatMap(({ units }) => units));
  const sizes = new Map<string, number>();
  for (const [unit, files] of all) if (!planned.has(unit)) sizes.set(unit, bytesOf(files));
  const taskBytes =
    Math.max(
      1,
      [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0),
    ) / tasks;
  const bundleBytes = Math.min(BUNDLE_BYTES, taskBytes / PARTS_A_TASK);

  async function slicesOf(unit: string, bytes: number): Promise<number> {
    const wouldIdleTasks = all.size < tasks || (bytes > SMALL_BYTES && bytes > 2 * taskBytes);
    const slices = Math.max(
      wouldIdleTasks ? Math.ceil(bytes / taskBytes - 1e-9) : 1,
      Math.min(MOST_SLICES_BY_SIZE, Math.ceil(bytes / SLICE_BYTES)),
    );
    if (slices <= 1 || bytes > SMALL_BYTES) return Math.max(1, slices);
    return Math.max(1, Math.min(slices, await countRecords(all.get(unit)!)));
  }

  const bundles: Bundle[] = [];
  let room = -1;
  for (const [unit, bytes] of sizes) {
    const slices = await slicesOf(unit, bytes);
    if (slices === 1 && bytes <= room) bundles.at(-1)!.units.push(unit);
    else {
      bundles.push({ name: nameOf(earlier.length + bundles.length, unit), units: [unit], slices });
      room = slices === 1 && sizes.size > PARTS_A_TASK * tasks ? bundleBytes : -1;
    }
    room -= bytes;
  }
  return bundles;
}

export function partsOf(bundles: Bundle[], all: Units): Part[] {
  const parts: Part[] = [];
  for (const { name, units, slices: count } of bundles) {
    const files = units.flatMap((unit) => all.get(unit) ?? []);
    for (let index = 0; index < count; index++) {
      const suffix = count > 1 ? `.${String(index + 1).padStart(String(count).length, "0")}of${count}` : "";
      parts.push({ number: parts.length, name: name + suffix, files, slice: { index, count } });
    }
  }
  return parts;
}
