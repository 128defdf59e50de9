import type { Random } from "./random.js";

/** Each name once, sorted. */
export function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}

/** The list under `key`, which is made if there is none. */
export function listAt<Key, Item>(lists: Map<Key, Item[]>, key: Key): Item[] {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = []));
  return list;
}

export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) listAt(groups, keyOf(item)).push(item);
  return groups;
}

/** Every way to take one item from each list, but no more than `most` ways. */
export function combinations<Item>(lists: Item[][], most: number): Item[][] {
  let ways: Item[][] = [[]];
  for (const list of lists) {
    const longer: Item[][] = [];
    for (const way of ways) for (const item of list) if (longer.length < most) longer.push([...way, item]);
    ways = longer;
  }
  return ways;
}

/** Items of like length share a batch, which saves padding. The jitter gives each other batch mates every time. */
export function inBatchesByLength<T>(items: T[], size: number, lengthOf: (item: T) => number, random: Random): T[][] {
  const sorted = items
    .map((item) => ({ item, length: lengthOf(item) * (1 + 0.1 * random.next()) }))
    .sort((a, b) => a.length - b.length)
    .map(({ item }) => item);
  return inBatches(sorted, size);
}

export function inBatches<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
