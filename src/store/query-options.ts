import { LitmillError } from "../document/errors.js";
import { isoDate, publicationPeriod } from "../sources/services/period.js";
import { type Stance, STANCES } from "./results.js";

export const DEFAULT_LIMIT = 20;
export const DEFAULT_EVIDENCE = 10;
/** Each entity is a join, of which SQLite allows a few dozen. */
const MAX_ENTITIES = 10;

export interface StoreQuery {
  /** Names or identifiers, all of which must take part. */
  entities?: string[];
  /** The role of the first entity, such as `Theme` or `Cause`. */
  role?: string;
  /** Any of these, as the statement's type or that of an event that it acts on. */
  types?: string[];
  /** The statement must have evidence of each. */
  stances?: Stance[];
  /** Only evidence published in or after `YYYY[-MM[-DD]]`. */
  since?: string;
  /** Only evidence that entered the store on or after this local day, or ISO time. */
  addedSince?: string;
  /** Only evidence in these types of section. */
  sections?: string[];
  /** Only evidence with this score or more, or with none. */
  minScore?: number;
  /** The number of statements; may be `Infinity`. */
  limit?: number;
  /** The number of best statements to pass over. */
  offset?: number;
  /** The number of sentences for each statement; may be `Infinity`. */
  evidence?: number;
}

type Optional = "role" | "since" | "addedSince" | "minScore";
/** A checked query, with its dates as the store writes them. */
export interface Search extends Required<Omit<StoreQuery, Optional>>, Pick<StoreQuery, Optional> {
  /** Only this statement, whose further sentences the page asks for. */
  id?: string;
}

function expect(holds: boolean, reason: string): asserts holds {
  if (!holds) throw new LitmillError("BAD_OPTION", reason);
}

function names(list: unknown = [], what: string): string[] {
  const isName = (name: unknown): name is string => typeof name === "string" && name.trim() !== "";
  expect(Array.isArray(list) && list.every(isName), `${what} must be a list of names, none of them empty`);
  return list.map((name) => name.trim());
}

function count(value: number, what: string): number {
  expect(value === Infinity || (Number.isSafeInteger(value) && value >= 0), `${what} must be a whole number from 0`);
  return value;
}

function momentOf(typed: string): string {
  const [, day, time = "T00:00"] = /^(\d{4}-\d\d-\d\d)([T ].+)?$/.exec(String(typed).trim()) ?? [];
  const moment = new Date(day + time.replace(" ", "T"));
  // Date takes February 30 for a day in March.
  const isReal = !Number.isNaN(moment.getTime()) && new Date(day).toISOString().startsWith(day);
  expect(isReal, `--added-since takes a day or a time, such as 2026-01-31 or 2026-01-31T18:00, not "${typed}"`);
  return moment.toISOString();
}

export function searchOf(query: StoreQuery): Search {
  const { role, since, addedSince, minScore } = query;
  const entities = names(query.entities, "entities");
  const stances = names(query.stances, "stances").map((stance) => stance.toLowerCase()) as Stance[];
  const unknown = stances.find((stance) => !STANCES.includes(stance));
  expect(unknown === undefined, `"${unknown}" is no stance; choose from ${STANCES.join(", ")}`);
  expect(entities.length <= MAX_ENTITIES, `all entities must take part in one statement: give ${MAX_ENTITIES} at most`);
  expect(role === undefined || entities.length > 0, "a role needs an entity to have it");
  expect(minScore === undefined || (minScore >= 0 && minScore <= 1), "the lowest score must be from 0 to 1");
  return {
    ...{ entities, stances, minScore },
    role: role === undefined ? undefined : names([role], "roles")[0],
    // A type may be typed as the results say it.
    types: names(query.types, "types").flatMap((type) => [type, type.replaceAll(" ", "_")]),
    sections: names(query.sections, "sections"),
    since: since === undefined ? undefined : isoDate(publicationPeriod(since)!.first),
    addedSince: addedSince === undefined ? undefined : momentOf(addedSince),
    limit: count(query.limit ?? DEFAULT_LIMIT, "the limit"),
    offset: count(query.offset ?? 0, "the offset"),
    evidence: count(query.evidence ?? DEFAULT_EVIDENCE, "the number of sentences"),
  };
}

/** For numbers that are typed, in a command or an address. `Number` alone would read nothing as 0. */
export function typedNumber(text: string): number {
  return text.toLowerCase() === "all" ? Infinity : text.trim() === "" ? NaN : Number(text);
}
