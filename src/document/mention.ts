import { LitmillError } from "./errors.js";
import type { Span } from "./record.js";

/** What entities and triggers have in common. */
export interface Mention extends Span {
  text: string;
  fragments?: Span[];
}

/** The mention made of `pieces` of the text. Several pieces are joined by a space, as brat does. */
export function mentionOf(text: string, pieces: Span[]): Mention {
  if (!pieces.every(({ start, end }) => Number.isInteger(start) && Number.isInteger(end))) {
    throw new LitmillError("BAD_DOCUMENT", "the start and end of a span must be whole numbers");
  }
  if (pieces.length === 0 || pieces.some(({ start, end }) => !(start >= 0 && start <= end && end <= text.length))) {
    const offsets = pieces.map(({ start, end }) => `${start}-${end}`).join(";");
    throw new LitmillError("BAD_DOCUMENT", `the span ${offsets} does not lie in the text`);
  }
  return {
    start: pieces.reduce((least, { start }) => Math.min(least, start), Infinity),
    end: pieces.reduce((most, { end }) => Math.max(most, end), 0),
    text: pieces.map(({ start, end }) => text.slice(start, end)).join(" "),
    ...(pieces.length > 1 && { fragments: pieces }),
  };
}

/** Catches offsets that count another unit, or belong to another text. White space is free: lines cannot hold all of it. */
export function checkQuotation(mention: Mention, quoted: string): void {
  if (mention.text === quoted || mention.text.replace(/\s/g, "") === quoted.replace(/\s/g, "")) return;
  throw new LitmillError(
    "BAD_DOCUMENT",
    `the offsets of ${JSON.stringify(quoted.slice(0, 80))} point at ${JSON.stringify(mention.text.slice(0, 80))}; ` +
      "they must count the code points of the text as it is saved, where a CRLF is two",
  );
}
