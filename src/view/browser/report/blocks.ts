import type { Section, Span } from "../../../document/record.js";
import type { PageDocument } from "../../page-document.js";

/** A paragraph or heading: a line of the text, or the part of one that lies in one section. */
export interface Block extends Span {
  type: string;
  section?: Section;
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The stretches between the offsets, which may repeat and come in any order. */
export function cutAt(offsets: number[]): Span[] {
  const cuts = [...new Set(offsets)].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => ({ start: cuts[index], end }));
}

export function blocksOf({ text, sections }: PageDocument): Block[] {
  const lineStarts = Array.from(text.matchAll(/\n/g), ({ index }) => index + 1);
  const innermostFirst = sections.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  return cutAt([0, text.length, ...lineStarts, ...sections.flatMap(({ start, end }) => [start, end])])
    .map(({ start, end }) => ({ start, end: start + text.slice(start, end).trimEnd().length }))
    .filter(({ start, end }) => start < end)
    .map((span) => {
      const section = innermostFirst.find((section) => overlaps(section, span));
      return { ...span, section, type: section?.type ?? "other" };
    });
}
