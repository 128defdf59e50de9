import { LitmillError } from "../document/errors.js";
import type { Document, Span } from "../document/record.js";

export const SECTION_TYPES = [
  "title",
  "abstract",
  "summary",
  "introduction",
  "methods",
  "results",
  "discussion",
  "conclusions",
  "case",
  "caption",
  "table",
  "acknowledgements",
  "supplementary",
  "appendix",
  "other",
];

export interface SectionOptions {
  /** The only section types to annotate. */
  sections?: string[];
  /** Section types not to annotate. */
  skipSections?: string[];
}

/** Refuses an unknown name, since a misspelt one would match nothing without a word. */
export function parseSectionTypes(names: string[]): string[] {
  const choices = `choose from ${SECTION_TYPES.join(", ")}`;
  if (!Array.isArray(names) || names.length === 0) {
    throw new LitmillError("BAD_OPTION", `sections are given as a list of one or more types: ${choices}`);
  }
  return names.map((name) => {
    const type = String(name).trim().toLowerCase();
    if (SECTION_TYPES.includes(type)) return type;
    throw new LitmillError("BAD_OPTION", `unknown section type "${name}": ${choices}`);
  });
}

/** The text of these types, in order and without overlaps. Text in no section of a known type is `other`. */
export function spansOfTypes({ text, sections = [] }: Document, types: string[]): Span[] {
  const ofTypes = (wanted: string[]): Span[] => sections.filter(({ type }) => wanted.includes(type.toLowerCase()));
  const untyped = types.includes("other") ? outside(text, ofTypes(SECTION_TYPES)) : [];
  return joined(text, [...ofTypes(types), ...untyped]);
}

/** Checks the options, and gives the function that adds the unwanted sections to a document's `skipped`. */
export function sectionSkipper({ sections, skipSections }: SectionOptions): (document: Document) => Document {
  const wanted = sections && parseSectionTypes(sections);
  const unwanted = skipSections && parseSectionTypes(skipSections);
  return (document) => {
    const spans = [
      ...(wanted ? outside(document.text, spansOfTypes(document, wanted)) : []),
      ...(unwanted ? spansOfTypes(document, unwanted) : []),
    ];
    if (spans.length === 0) return document;
    return { ...document, skipped: joined(document.text, [...(document.skipped ?? []), ...spans]) };
  };
}

/** Spans that overlap, or have only white space between them, become one. */
function joined(text: string, spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && text.slice(last.end, start).trim() === "") last.end = Math.max(last.end, end);
    else if (start < end) result.push({ start, end });
  }
  return result;
}

/** What the spans leave uncovered, without the white space at its ends. */
function outside(text: string, spans: Span[]): Span[] {
  const covered = joined(text, spans);
  return [0, ...covered.map(({ end }) => end)].flatMap((from, index) => {
    const gap = text.slice(from, covered[index]?.start);
    const start = from + gap.length - gap.trimStart().length;
    const end = from + gap.trimEnd().length;
    return start < end ? [{ start, end }] : [];
  });
}
