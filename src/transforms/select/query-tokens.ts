import { LitmillError } from "../../document/errors.js";
import type { Span } from "../../document/record.js";

export interface QueryToken extends Span {
  kind: "word" | "phrase" | "tag" | "(" | ")" | "AND" | "OR" | "NOT" | "end";
  /** Without the quotes of a phrase or the brackets of a tag. */
  text: string;
}

const MAX_QUERY_LENGTH = 100_000;
const SHOWN_AROUND_FAULT = 40;
const TOKEN = /["“”„](?<phrase>[^"“”]*)["“”](?<star>\*)?|\[(?<tag>[^[\]]*)\]|(?<word>[^\s"“”„()[\]]+)|\S/g;
const UNPAIRED: Record<string, string> = { "[": "this [ is never closed", "]": "this ] closes nothing" };

/** An error that shows the query around index `at`, with a mark under that place. */
export function queryError(query: string, at: number, reason: string): LitmillError {
  const characters = [...query.replace(/[\s\p{Cc}]/gu, " ")];
  const column = [...query.slice(0, at)].length;
  const from = Math.max(0, column - SHOWN_AROUND_FAULT);
  const shown = characters.slice(from, column + SHOWN_AROUND_FAULT).join("");
  const mark = "^".padStart(column - from + 1);
  return new LitmillError("BAD_OPTION", `bad query at character ${column + 1}: ${reason}\n  ${shown}\n  ${mark}`);
}

/** The last token is always `end`. */
export function queryTokens(query: string): QueryToken[] {
  if (query.length > MAX_QUERY_LENGTH) {
    throw new LitmillError("BAD_OPTION", `the query has over ${MAX_QUERY_LENGTH.toLocaleString("en")} characters`);
  }
  const tokens = Array.from(query.matchAll(TOKEN), ({ 0: text, index: start, groups }): QueryToken => {
    const { phrase, star = "", tag, word } = groups as Partial<Record<string, string>>;
    const span = { start, end: start + text.length };
    const operator = (["AND", "OR", "NOT"] as const).find((name) => name === word?.toUpperCase());
    if (phrase !== undefined) return { ...span, kind: "phrase", text: phrase.trim() + star };
    if (tag !== undefined) return { ...span, kind: "tag", text: tag.trim().toLowerCase() };
    if (word !== undefined) return { ...span, kind: operator ?? "word", text };
    if (text === "(" || text === ")") return { ...span, kind: text, text };
    throw queryError(query, start, UNPAIRED[text] ?? "this quotation mark is never closed");
  });
  return [...tokens, { kind: "end", text: "", start: query.length, end: query.length }];
}
