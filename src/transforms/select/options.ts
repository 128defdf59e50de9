import { LitmillError } from "../../document/errors.js";
import type { StageOptions } from "../../stream/stage.js";
import type { SectionOptions } from "../../text/sections.js";

/** Why a document can be left out, each with the words that follow its count in a summary. */
export const DROP_REASONS = {
  years: "of other years",
  noDate: "without a date",
  mesh: "with other MeSH terms",
  noMesh: "without MeSH terms",
  pubType: "by publication type",
  noSections: "without the sections to search",
  query: "not matching the query",
  preset: "not matching the preset",
  clinicalTrial: "as clinical trials",
  sample: "not drawn",
  top: "below the top",
  deleted: "deleted later in the input",
};

export type DropReason = keyof typeof DROP_REASONS;
export type DropHandler = (reason: DropReason, count: number) => void;

export interface SelectOptions extends StageOptions, SectionOptions {
  /** Words, "phrases", prefix*, AND, OR, NOT, brackets, and tags such as [title] or [mesh]. */
  query?: string;
  /** A term list of the ITI TXM corpora, without clinical trials. */
  preset?: "ppi" | "te";
  /** The section types in which terms without a tag are sought. Default: the whole text. */
  in?: string[];
  /** A document needs one of these MeSH terms. */
  mesh?: string[];
  /** A document needs one of these publication types. */
  pubTypes?: string[];
  /** A document must have none of these publication types. */
  skipPubTypes?: string[];
  /** `2020`, `"2015-2020"`, `"2015-"` or `"-2020"`. */
  years?: string | number;
  /** Best BM25 score first, or newest first. Default: input order, or `score` with `top`. */
  sort?: "score" | "date";
  top?: number;
  /** Draws this many of the documents that pass, before any sorting. */
  sample?: number;
  /** Default 1. */
  seed?: number;
  /** Told of the documents that are left out, one or many at a time. */
  onDrop?: DropHandler;
}

export interface Order extends Pick<SelectOptions, "sort" | "sample"> {
  top: number;
  seed: number;
}

const MAX_SEED = 2 ** 32 - 1;

export function expectOption(holds: boolean, reason: string): asserts holds {
  if (!holds) throw new LitmillError("BAD_OPTION", reason);
}

export function resolveOrder({ sort, top, sample, seed }: SelectOptions): Order {
  expectOption([undefined, "score", "date"].includes(sort), `unknown order "${sort}": sort by score or date`);
  for (const [name, count] of Object.entries({ top, sample })) {
    const isCount = count === undefined || (Number.isSafeInteger(count) && count > 0);
    expectOption(isCount, `${name} must be a whole number above 0, not ${JSON.stringify(count)}`);
  }
  if (seed !== undefined) {
    expectOption(sample !== undefined, "a seed has no effect without a sample");
    expectOption(Number.isInteger(seed) && seed >= 0 && seed <= MAX_SEED, `seed must be from 0 to ${MAX_SEED}`);
  }
  return { sort: sort ?? (top === undefined ? undefined : "score"), top: top ?? Infinity, sample, seed: seed ?? 1 };
}
