import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { listUnits } from "../../src/cluster/inputs.js";
import { furtherBundles, partsOf } from "../../src/cluster/parts.js";
import { shardOf } from "../../src/cluster/shard.js";
import { scratchFolder } from "../helpers/cli.js";
import { range } from "../helpers/parts.js";

const [KIB, MIB, GIB] = [2 ** 10, 2 ** 20, 2 ** 30];

/** Sparse files, of which only the sizes are looked at. */
function unitsOf(sizes, extension) {
  const names = sizes.map((_, number) => `f${String(number).padStart(5, "0")}.${extension}`);
  const folder = scratchFolder(Object.fromEntries(names.map((name) => [name, ""])));
  for (const [at, name] of names.entries()) truncateSync(join(folder, name), sizes[at]);
  return listUnits([folder]);
}

async function plan(sizes, extension, tasks, records = 1000) {
  const units = await unitsOf(sizes, extension);
  return partsOf(await furtherBundles([], units, { tasks, countRecords: async () => records }), units);
}

test("each of PubMed's baseline files is a part under its own name", async () => {
  const parts = await plan(
    range(0, 1300).map((number) => (18 + (number % 60)) * MIB),
    "xml.gz",
    200,
  );
  expect(parts.map(({ files, slice }) => [files.length, slice.count])).toEqual(parts.map(() => [1, 1]));
  expect([parts.length, parts[12].name]).toEqual([1300, "000012-f00012"]);
});

test("small files are bundled, so that the models load once for hundreds of them", async () => {
  const parts = await plan(Array(4000).fill(100 * KIB), "nxml", 2);
  expect(parts.map(({ files }) => files.length)).toEqual([...Array(12).fill(327), 76]);
});

test.each([
  ["for each task to have work", [GIB, 3 * GIB], 40, [10, 30]],
  ["by size, however few the tasks", [GIB, 40 * GIB], 1, [4, 64]],
  ["where one would outlast all the others", [100 * MIB, ...Array(4).fill(MIB)], 4, [4, 1]],
])("archives are sliced %s", async (_title, sizes, tasks, slices) => {
  const parts = await plan(sizes, "tar.gz", tasks);
  expect(parts.flatMap(({ slice }) => (slice.index === 0 ? slice.count : [])).slice(0, 2)).toEqual(slices);
});

test("a file of one document is not sliced", async () => {
  expect(await plan([KIB, KIB], "nxml", 8, 1)).toHaveLength(2);
});

test("any files, added in two goes for any numbers of tasks, are in parts exactly once, and no task is idle", async () => {
  const size = fc.oneof(fc.integer({ min: 1, max: MIB }), fc.integer({ min: MIB, max: 2 ** 31 - 1 }));
  const tasks = fc.integer({ min: 1, max: 12 });
  async function holds(sizes, first, [before, after]) {
    const units = await unitsOf(sizes, "xml");
    const countRecords = async () => 1000;
    const early = new Map([...units].slice(0, first));
    const earlier = await furtherBundles([], early, { tasks: before, countRecords });
    expect(new Set(partsOf(earlier, early).map((part) => shardOf(part, before))).size).toBe(before);

    const bundles = [...earlier, ...(await furtherBundles(earlier, units, { tasks: after, countRecords }))];
    const parts = partsOf(bundles, units);
    expect(parts.flatMap(({ files, slice }) => (slice.index === 0 ? files : []))).toEqual([...units.values()].flat());
    const names = parts.map(({ name }) => name);
    expect([...new Set(names)].sort()).toEqual(names);
    expect(await furtherBundles(bundles, units, { tasks: after + 5, countRecords })).toEqual([]);
  }
  const files = fc.array(size, { minLength: 1, maxLength: 60, size: "max" });
  await fc.assert(fc.asyncProperty(files, fc.integer({ min: 1, max: 60 }), fc.tuple(tasks, tasks), holds), {
    seed: 8,
    numRuns: 60,
  });
});
