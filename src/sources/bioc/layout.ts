import { LitmillError } from "../../document/errors.js";
import { MAX_TEXT_LENGTH, tooMany } from "../../document/limits.js";
import type { Span } from "../../document/record.js";
import { firstPassing } from "../../document/spans.js";
import { type BiocAnnotation, type BiocDocument, type BiocPassage, type BiocSentence, OWN } from "./structure.js";
import { codePoints, type Ruler, type Unit, unitOf } from "./units.js";

interface Placed extends Ruler {
  offset: number;
  /** Where it begins in the document's text. */
  start: number;
}

function checkOffset(offset: number, of: string): void {
  if (Number.isInteger(offset) && offset >= 0) return;
  throw new LitmillError("BAD_DOCUMENT", `${of} has no offset, or one that is not a whole number from 0 up`);
}

function checkLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw tooMany("the text, by its offsets,", MAX_TEXT_LENGTH, "characters");
}

/** Of the stretches, which are in order of offset, the last that begins at an offset, or before it if that is an end. */
function lastBegun(stretches: Placed[], offset: number, isEnd: boolean): Placed | undefined {
  return stretches[firstPassing(stretches, (placed) => placed.offset > offset - Number(isEnd)) - 1];
}

const byOffset = (a: Placed, b: Placed): number => a.offset - b.offset;

/** Some corpora give annotations without their passage. What they quote is then all the text there is. */
function withQuotedText<T extends BiocSentence>(stretch: T): T {
  if (stretch.text !== "") return stretch;
  const quotations = stretch.annotations
    .flatMap(({ locations, text }) =>
      locations.length === 1 ? [{ at: locations[0].offset - stretch.offset, text }] : [],
    )
    .filter(({ at }) => at >= 0 && at <= MAX_TEXT_LENGTH)
    .sort((a, b) => a.at - b.at);
  let text = "";
  for (const quotation of quotations)
    text = text.padEnd(quotation.at) + quotation.text.slice(Math.max(text.length - quotation.at, 0));
  return { ...stretch, text };
}

function stretchesOf(passage: BiocPassage): BiocSentence[] {
  return passage.text === "" && passage.sentences.length > 0 ? passage.sentences : [passage];
}

/**
 * One text made of a document's passages. They keep their offsets, with line breaks in the gaps, wherever that
 * leaves room for a line break between them; otherwise they move apart, and their annotations with them.
 */
export class Layout {
  text = "";
  readonly spans = new Map<BiocPassage, Span>();
  readonly #placed = new Map<BiocPassage, Placed[]>();
  readonly #allPlaced: Placed[];
  readonly #unit: Unit;
  /** Where the text so far ends, as the file counts. */
  #end = 0;

  constructor({ passages, infons }: BiocDocument, isOwn: boolean) {
    let length = 0;
    const parts = passages.map((passage) =>
      stretchesOf(passage).map((given) => {
        const stretch = withQuotedText(given);
        checkLength((length += stretch.text.length));
        return stretch;
      }),
    );
    this.#unit = isOwn ? codePoints : unitOf(parts.flat());
    passages.forEach((passage, at) => {
      checkOffset(passage.offset, "a passage");
      const placed = parts[at].map((stretch, within) => {
        checkOffset(stretch.offset, "a sentence");
        const gap = Math.max(stretch.offset - this.#end, at + within > 0 ? 1 : 0);
        checkLength(this.text.length + gap + stretch.text.length);
        const filling = within > 0 ? " ".repeat(gap) : (passage.infons[OWN.precededBy] ?? "\n".repeat(gap));
        return this.#append(filling, stretch);
      });
      this.#placed.set(passage, placed.toSorted(byOffset));
      this.spans.set(passage, { start: placed[0].start, end: this.text.length });
    });
    this.#allPlaced = [...this.#placed.values()].flat().sort(byOffset);
    this.text += infons[OWN.followedBy] ?? "";
  }

  #append(filling: string, { offset, text }: BiocSentence): Placed {
    const placed = { ...this.#unit(text), offset, start: this.text.length + filling.length };
    this.text += filling + text;
    this.#end = offset + placed.length;
    return placed;
  }

  /** The string index of an offset, looked for first in the passage that gives it. An end belongs to what precedes it. */
  #indexOf(offset: number, passage: BiocPassage | undefined, isEnd: boolean): number {
    const own = passage && lastBegun(this.#placed.get(passage)!, offset, isEnd);
    const found = own && offset <= own.offset + own.length ? own : lastBegun(this.#allPlaced, offset, isEnd);
    return found ? found.start + found.toIndex(offset - found.offset) : offset;
  }

  spanOf({ offset, length }: BiocAnnotation["locations"][number], passage?: BiocPassage): Span {
    checkOffset(offset, "a location");
    const start = this.#indexOf(offset, passage, false);
    return { start, end: length === 0 ? start : this.#indexOf(offset + length, passage, true) };
  }

  sentenceSpans(passage: BiocPassage): Span[] {
    return passage.sentences.map(({ offset, text }) =>
      this.spanOf({ offset, length: this.#unit(text).length }, passage),
    );
  }
}
