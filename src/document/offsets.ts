import type { Document, Span } from "./record.js";

/** Converts between the string indices of one text and its code points, which files count. */
export interface Offsets {
  toCodePoint: (index: number) => number;
  toIndex: (codePoint: number) => number;
}

/** The fields that hold a list of spans. Triggers, the only other spans, lie inside `events`. */
export const SPAN_LISTS = [
  "sections",
  "sentences",
  "tokens",
  "windows",
  "skipped",
  "entities",
  "alternatives",
] as const;

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;
const same = (offset: number): number => offset;
const SAME_OFFSETS: Offsets = { toCodePoint: same, toIndex: same };

function countBelow(sorted: number[], limit: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function offsetsOf(text: string): Offsets {
  const indices = Array.from(text.matchAll(SURROGATE_PAIR), (pair) => pair.index);
  if (indices.length === 0) return SAME_OFFSETS;
  const codePoints = indices.map((index, before) => index - before);
  return {
    toCodePoint: (index) => index - countBelow(indices, index),
    toIndex: (codePoint) => codePoint + countBelow(codePoints, codePoint),
  };
}

function convertSpans(document: Document, direction: keyof Offsets): Document {
  const convert = offsetsOf(document.text)[direction];
  if (convert === same) return document;
  const move = <T extends Span & { fragments?: Span[] }>(span: T): T => ({
    ...span,
    start: convert(span.start),
    end: convert(span.end),
    ...(span.fragments && { fragments: span.fragments.map(move) }),
  });
  const moved = { ...document };
  for (const field of SPAN_LISTS) {
    const spans = document[field];
    if (spans) Object.assign(moved, { [field]: spans.map(move) });
  }
  if (document.events) moved.events = document.events.map((event) => ({ ...event, trigger: move(event.trigger) }));
  return moved;
}

/** The document as files hold it. The argument is left as it is. */
export function toCodePoints(document: Document): Document {
  return convertSpans(document, "toCodePoint");
}

/** A document from a file, with the string indices that stages work with. */
export function fromCodePoints(document: Document): Document {
  return convertSpans(document, "toIndex");
}
