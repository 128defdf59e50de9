import type { Document, Span } from "../document/record.js";
import { splitSentences } from "./sentences.js";
import { tokenize } from "./tokenize.js";

/** Longer than all but about one sentence in a thousand; it bounds the work on a window's pairs. */
export const WINDOW_TOKENS = 160;
const OVERLAP_TOKENS = 48;

/** The document with `sentences`; those that it has are kept. */
export function withSentences(document: Document): Document & { sentences: Span[] } {
  return { ...document, sentences: document.sentences ?? splitSentences(document.text, document.entities) };
}

/** The stretches that the networks read, in text order: the document's own windows, or its sentences. */
export function windowsOf(document: Document): Span[] {
  const stretches = document.windows ?? withSentences(document).sentences;
  const wanted = withoutSpans(stretches, document.skipped ?? []);
  const tables = document.sections?.filter(({ type }) => type === "table") ?? [];
  const prose = tables.length > 0 ? new Set(withoutSpans(wanted, tables)) : undefined;
  const windows: Span[] = [];
  for (const stretch of wanted) {
    if (!prose || prose.has(stretch)) addWindows(windows, document.text, stretch);
    else for (const cell of cells(document.text, stretch)) addWindows(windows, document.text, cell);
  }
  return windows;
}

/** Cells are read one by one, or names would run across them and their separator be taken for a verb. */
function cells(text: string, { start, end }: Span): Span[] {
  return [...text.slice(start, end).matchAll(/[^|\s](?:[^|]*[^|\s])?/g)]
    .filter(([cell]) => /\p{L}/u.test(cell))
    .map(({ 0: cell, index }) => ({ start: start + index, end: start + index + cell.length }));
}

function withoutSpans(stretches: Span[], skipped: Span[]): Span[] {
  const waiting = skipped.toSorted((a, b) => b.start - a.start);
  return stretches
    .toSorted((a, b) => a.start - b.start)
    .filter(({ start, end }) => {
      while (waiting.length > 0 && waiting[waiting.length - 1].end <= start) waiting.pop();
      return waiting.length === 0 || waiting[waiting.length - 1].start >= end;
    });
}

/** A lower-case letter after another begins no token, which settles nearly every sentence at little cost. */
function mayBeLong(text: string, start: number, end: number): boolean {
  let most = end - start;
  for (let at = start, wasLetter = false; at < end && most > WINDOW_TOKENS; at++) {
    const code = text.charCodeAt(at);
    const isLetter = code >= 0x61 && code <= 0x7a;
    if (isLetter && wasLetter) most--;
    wasLetter = isLetter;
  }
  return most > WINDOW_TOKENS;
}

function addWindows(windows: Span[], text: string, { start, end }: Span): void {
  const tokens = mayBeLong(text, start, end) ? tokenize(text, start, end) : undefined;
  if (!tokens || tokens.length <= WINDOW_TOKENS) return void windows.push({ start, end });
  // Windows of equal length, so that the last one is not a stub without context.
  const count = Math.ceil((tokens.length - OVERLAP_TOKENS) / (WINDOW_TOKENS - OVERLAP_TOKENS));
  const stride = (tokens.length - OVERLAP_TOKENS) / count;
  for (let index = 0; index < count; index++) {
    const last = Math.round((index + 1) * stride) + OVERLAP_TOKENS - 1;
    windows.push({ start: tokens[Math.round(index * stride)].start, end: tokens[last].end });
  }
}
