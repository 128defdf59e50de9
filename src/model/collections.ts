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
  for (const list of lists) ways = ways.flatMap((way) => list.map((item) => [...way, item])).slice(0, most);
  return ways;
}

export function inBatches<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}
