import { LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import { fold } from "./phrase.js";

export type NameField = "mesh" | "publicationTypes";
export type DocumentTest = (document: Document) => boolean;

export const YEAR_FORMS = "2020, 2015-2020, 2015- or -2020";

/** PubMed's names for the article types of JATS, so that one filter serves both. */
const PUBMED_TYPES = new Map([
  ["research-article", "Journal Article"],
  ["review-article", "Review"],
  ["case-report", "Case Reports"],
  ["article-commentary", "Comment"],
  ["correction", "Published Erratum"],
]);

export function namesIn({ meta }: Document, field: NameField): string[] {
  const names: unknown[] = [meta?.[field] ?? []].flat();
  if (!names.every((name) => typeof name === "string")) {
    throw new LitmillError("BAD_DOCUMENT", `"meta.${field}" must be a list of strings`);
  }
  return field === "mesh" ? names : names.flatMap((name) => [name, PUBMED_TYPES.get(name) ?? []].flat());
}

/** Holds for the name itself and for its narrower forms: "Clinical Trial" finds "Clinical Trial, Phase II". */
export function hasName(field: NameField, name: string): DocumentTest {
  const keyOf = (text: string): string => fold(text).replace(/[\s*-]/g, "");
  const wanted = keyOf(name);
  const beginning = name.trimEnd().endsWith("*") ? wanted : `${wanted},`;
  return (document) => namesIn(document, field).some((found) => `${keyOf(found)},`.startsWith(beginning));
}

/** The date as the number YYYYMMDD, with zeros for the parts that it lacks. */
export function dateOf({ meta }: Document): number | undefined {
  const date = String(meta?.date ?? "").trim();
  if (date === "") return undefined;
  const [, year, month = 0, day = 0] = /^(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?)(?:[T ].*)?)?)?$/.exec(date) ?? [];
  if (year) return Number(year) * 10_000 + Number(month) * 100 + Number(day);
  const found = JSON.stringify(meta?.date).slice(0, 40);
  throw new LitmillError("BAD_DOCUMENT", `"meta.date" is ${found}, not YYYY, YYYY-MM or YYYY-MM-DD`);
}

/** The test for a range in one of the `YEAR_FORMS`, or nothing if it is in none or runs backwards. */
export function inYears(range: string): DocumentTest | undefined {
  const [, from, dash, to] = /^(\d{4})?([-:])?(\d{4})?$/.exec(fold(range).replaceAll(" ", "")) ?? [];
  const first = Number(from ?? 0);
  const last = Number(dash ? (to ?? Infinity) : from);
  if (!(from || to) || (to && !dash) || first > last) return undefined;
  return (document) => {
    const year = Math.floor((dateOf(document) ?? NaN) / 10_000);
    return year >= first && year <= last;
  };
}
