import type { Document, Entity, Span } from "../document/record.js";
import { contains, overlaps, SpanIndex } from "../document/spans.js";
import { withSentences } from "../text/windows.js";

/** The rules compare each entity of a sentence with every other, so a longer one is read in parts. */
export const LONGEST_SENTENCE = 2000;

/** A sentence, or a part of an over-long one, as the rules see it. */
export class Sentence implements Span {
  /** In text order, and the outer one first. */
  entities: Entity[] = [];
  /** The one before it in its paragraph. */
  previous?: Sentence;
  section?: string;
  /** It goes on from the part before it. */
  continues = false;
  readonly text: string;

  constructor(
    readonly start: number,
    readonly end: number,
    documentText: string,
  ) {
    this.text = documentText.slice(start, end);
  }

  /** By the document's offsets, and never beyond the sentence. */
  slice(start: number, end: number): string {
    return this.text.slice(Math.max(0, start - this.start), Math.max(0, end - this.start));
  }

  before({ start }: Span, length = 60): string {
    return this.slice(start - length, start);
  }

  after({ end }: Span, length = 60): string {
    return this.slice(end, end + length);
  }

  between(a: Span, b: Span): string {
    return this.slice(Math.min(a.end, b.end), Math.max(a.start, b.start));
  }

  ofType(...types: string[]): Entity[] {
    return this.entities.filter(({ type }) => types.includes(type));
  }

  /** The matches of a global pattern. With the flag `d`, the span is that of its first group. */
  find(pattern: RegExp): Span[] {
    const spans: Span[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(this.text); match; match = pattern.exec(this.text)) {
      const [start, end] = match.indices?.[1] ?? [match.index, pattern.lastIndex];
      spans.push({ start: this.start + start, end: this.start + end });
    }
    return spans;
  }

  /** An entity that a rule has found. It gets its id when it joins the document. */
  mark(type: string, { start, end }: Span, rule: string): Entity {
    return { id: "", type, start, end, text: this.slice(start, end), source: `rule:${rule}` };
  }
}

export const inTextOrder = (a: Span, b: Span): number => a.start - b.start || b.end - a.end;
export const distance = (a: Span, b: Span): number => Math.max(0, a.start - b.end, b.start - a.end);

export function nearest<T extends Span>(to: Span, choices: T[]): T | undefined {
  return choices.reduce<T | undefined>(
    (best, one) => (best && distance(best, to) <= distance(one, to) ? best : one),
    undefined,
  );
}

/** A part ends outside every entity and after a space, if there is such a place near its greatest length. */
function partsOf(text: string, { start, end }: Span, entities: SpanIndex<Entity>): Span[] {
  const parts: Span[] = [];
  while (end - start > LONGEST_SENTENCE) {
    const most = start + LONGEST_SENTENCE;
    const isFree = (at: number): boolean =>
      !(text.codePointAt(at - 1)! > 0xffff) && entities.overlapping({ start: at, end: at }).length === 0;
    const near = Array.from({ length: LONGEST_SENTENCE / 10 }, (_, back) => most - back);
    const cut = near.find((at) => text[at - 1] === " " && isFree(at)) ?? near.find(isFree) ?? most;
    parts.push({ start, end: cut });
    start = cut;
  }
  return [...parts, { start, end }];
}

/** The sentences that are to be annotated, each with its entities, and the entities that lie in none of them. */
export function sentencesOf(document: Document): { sentences: Sentence[]; others: Entity[] } {
  const { text, sentences: spans, sections = [], skipped = [], entities = [] } = withSentences(document);
  const sentences: Sentence[] = [];
  const others: Entity[] = [];
  const [entitiesAhead, sectionsAhead, skippedAhead] = [entities, sections, skipped].map((all) =>
    all.toSorted(inTextOrder).reverse(),
  ) as [Entity[], typeof sections, Span[]];
  let index: SpanIndex<Entity> | undefined;
  for (const span of spans.toSorted(inTextOrder)) {
    for (const ahead of [sectionsAhead, skippedAhead])
      while (ahead.length > 0 && ahead.at(-1)!.end <= span.start) ahead.pop();
    if (skippedAhead.length > 0 && overlaps(skippedAhead.at(-1)!, span)) continue;
    const section = sectionsAhead.at(-1);
    const isLong = span.end - span.start > LONGEST_SENTENCE;
    for (const part of isLong ? partsOf(text, span, (index ??= new SpanIndex(entities))) : [span]) {
      const sentence = new Sentence(part.start, part.end, text);
      sentence.continues = part.start > span.start;
      if (section && overlaps(section, span)) sentence.section = section.type;
      const last = sentences.at(-1);
      if (last && /^[^\S\n]*$/.test(text.slice(last.end, part.start))) sentence.previous = last;
      while (entitiesAhead.length > 0 && entitiesAhead.at(-1)!.start < part.end) {
        const entity = entitiesAhead.pop()!;
        (contains(part, entity) ? sentence.entities : others).push(entity);
      }
      sentences.push(sentence);
    }
  }
  return { sentences, others: [...others, ...entitiesAhead] };
}
