import type { Judgement, Verdict } from "../verdict.js";

/** The first item of each key, in their order. */
export function distinctBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  const firsts = new Map<string, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Which items of each side found a partner. Answers that are not to be counted are absent. */
export interface Matching<T> {
  gold: Map<T, boolean>;
  answer: Map<T, boolean>;
}

export function judgementOf<T>(matching: Matching<T>, present: (item: T) => Omit<Verdict, "matched">): Judgement {
  const verdicts = (side: Map<T, boolean>) => [...side].map(([item, matched]) => ({ ...present(item), matched }));
  return { gold: verdicts(matching.gold), answer: verdicts(matching.answer) };
}

/** Items match when their keys are equal, and a repeated item counts once. */
export function matchByKey<T>(gold: T[], answer: T[], keyOf: (item: T) => string): Matching<T> {
  const against = (items: T[], others: T[]) => {
    const keys = new Set(others.map(keyOf));
    return new Map(distinctBy(items, keyOf).map((item) => [item, keys.has(keyOf(item))]));
  };
  return { gold: against(gold, answer), answer: against(answer, gold) };
}

/**
 * Items match when `matches` says so of any partner. A class keeps no more matched answers than
 * matched gold items, so that several guesses at one item earn no more than one.
 */
export function matchWithoutExcess<T extends { type: string }>(
  gold: T[],
  answer: T[],
  matches: (answer: T, gold: T) => boolean,
): Matching<T> {
  const matching: Matching<T> = { gold: new Map(gold.map((item) => [item, false])), answer: new Map() };
  const goldByType = groupBy(gold, (item) => item.type);
  for (const [type, answers] of groupBy(answer, (item) => item.type)) {
    const found = new Set<T>();
    const repeats: T[] = [];
    let hits = 0;
    for (const item of answers) {
      const partners = (goldByType.get(type) ?? []).filter((candidate) => matches(item, candidate));
      matching.answer.set(item, partners.length > 0);
      if (partners.length === 0) continue;
      hits++;
      if (partners.every((partner) => found.has(partner))) repeats.push(item);
      for (const partner of partners) found.add(partner);
    }
    for (const item of found) matching.gold.set(item, true);
    for (const item of repeats.slice(0, Math.max(0, hits - found.size))) matching.answer.delete(item);
  }
  return matching;
}
