import type { Document, Section, Span } from "../../document/record.js";
import { sectionInfons } from "../../sources/bioc/sections.js";
import { type Infons, OWN } from "../../sources/bioc/structure.js";
import type { Lose } from "../losses.js";

export interface Stretch extends Span {
  infons: Infons;
}

/** The text between two sections, without the white space at its ends. */
function between(text: string, from: number, to: number): Stretch[] {
  const gap = text.slice(from, to);
  const start = from + gap.length - gap.trimStart().length;
  return gap.trim() === "" ? [] : [{ start, end: start + gap.trim().length, infons: {} }];
}

/**
 * A passage for each section, and for the text between them. A reader puts line breaks between passages,
 * so any other white space there goes into an infon, as does what follows the last one.
 */
export function passagesOf({ text, sections = [] }: Document, lose: Lose): { stretches: Stretch[]; rest: string } {
  const stretches: Stretch[] = [];
  const reached = (): number => stretches.at(-1)?.end ?? 0;
  const add = ({ start, end, properties, ...section }: Section): unknown =>
    stretches.push(...between(text, reached(), start), {
      start,
      end,
      infons: { ...sectionInfons(section), ...properties },
    });
  for (const section of sections.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (section.start >= reached()) add(section);
    else lose("sections that overlap");
  }
  if (stretches.length === 0) return { stretches: [{ start: 0, end: text.length, infons: {} }], rest: "" };
  stretches.push(...between(text, reached(), text.length));

  stretches.forEach(({ start, infons }, at) => {
    const gap = text.slice(stretches[at - 1]?.end ?? 0, start);
    if (!(at === 0 ? /^\n*$/ : /^\n+$/).test(gap)) infons[OWN.precededBy] = gap;
  });
  return { stretches, rest: text.slice(reached()) };
}
