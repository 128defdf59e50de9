import { LitmillError } from "../../document/errors.js";
import { publicationDate } from "../publication-date.js";

/** Whole numbers from `first` to `last`, both included. */
export interface Range {
  first: number;
  last: number;
}

/** A range of days, counted from 1970. */
export type Period = Range;

const DAY_MS = 86_400_000;

/** The days of a `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. */
export function periodOf(date: string): Period {
  const [year, month, day] = date.split("-").map(Number) as [number, number?, number?];
  const first = Date.UTC(year, (month ?? 1) - 1, day ?? 1) / DAY_MS;
  // Day 0 of a month is the last of the month before.
  return { first, last: day ? first : Date.UTC(year, month ?? 12, 0) / DAY_MS };
}

/** Wider than any record's date, so that no search depends on this machine's clock. */
export const ALL_TIME: Period = { first: periodOf("1700").first, last: periodOf("2299").last };

export function isoDate(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

function typedPeriod(option: string, typed: string): Period {
  const [, ...parts] = /^([12]\d{3})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?$/.exec(String(typed).trim()) ?? [];
  const date = publicationDate(...parts);
  if (date && date.split("-").length === parts.filter(Boolean).length) return periodOf(date);
  throw new LitmillError("BAD_OPTION", `${option} takes a date as YYYY, YYYY-MM or YYYY-MM-DD, not "${typed}"`);
}

export function publicationPeriod(since?: string, until?: string): Period | undefined {
  if (since === undefined && until === undefined) return undefined;
  const { first } = since === undefined ? ALL_TIME : typedPeriod("--since", since);
  const { last } = until === undefined ? ALL_TIME : typedPeriod("--until", until);
  if (first > last) throw new LitmillError("BAD_OPTION", `no day lies from ${isoDate(first)} to ${isoDate(last)}`);
  return { first, last };
}
