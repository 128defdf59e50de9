/** What became of a run's documents: read = written + filtered + failed + unfinished. */
export interface Counts {
  /** Counted at the source: documents, deletions, and each record or file that could not be read. */
  read: number;
  /** Counted at the sink: documents and deletions. */
  written: number;
  /** Left out on purpose, by a stage that said so. */
  filtered: number;
  /** Documents and files that were reported and left out. */
  failed: number;
  /** Under way when the run was stopped. */
  unfinished: number;
  /** Written, deletions aside. */
  documents: number;
  deletions: number;
  /** Files of no readable kind in folders and archives. */
  skipped: number;
  entities: number;
  events: number;
  relations: number;
  seconds: number;
}

export const NO_COUNTS: Readonly<Counts> = {
  ...{ read: 0, written: 0, filtered: 0, failed: 0, unfinished: 0, documents: 0, deletions: 0, skipped: 0 },
  ...{ entities: 0, events: 0, relations: 0, seconds: 0 },
};

/** Adds `b` to `a`, or with the sign -1 takes it off. */
export function sumCounts(a: Counts, b: Counts, sign: 1 | -1 = 1): Counts {
  const sum = { ...NO_COUNTS };
  for (const key of Object.keys(sum) as (keyof Counts)[]) sum[key] = a[key] + sign * b[key];
  return { ...sum, seconds: Math.round(sum.seconds * 1000) / 1000 };
}

export const figure = (count: number): string => count.toLocaleString("en");

export function amount(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

export function describeCounts(counts: Counts): string {
  const { documents, deletions, failed, skipped, entities, events, relations, seconds } = counts;
  const parts = [
    amount(documents, "document"),
    deletions && amount(deletions, "deletion"),
    entities && amount(entities, "entity", "entities"),
    events && amount(events, "event"),
    relations && amount(relations, "relation"),
    `${figure(failed)} failed`,
    skipped && `${amount(skipped, "other file")} skipped`,
    `${seconds.toFixed(1)} s`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function describeAccount({ read, written, filtered, failed, unfinished }: Counts): string {
  const sum = `${figure(written)} written + ${figure(filtered)} filtered + ${figure(failed)} failed`;
  return `${figure(read)} in ${unfinished === 0 ? "=" : "≠"} ${sum}`;
}
