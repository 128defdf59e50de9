import { checkQuotation, type Mention, mentionOf } from "../document/mention.js";
import type { Span } from "../document/record.js";

/** Published corpora have offsets that are out by up to about ten characters. */
const MAX_DRIFT = 20;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const spaced = (text: string): string => text.replace(/\s/g, " ");

function nearestOccurrence(text: string, quoted: string, { start, end }: Span): Span | undefined {
  if (Math.abs(end - start - quoted.length) > 2) return undefined;
  for (let drift = 0; drift <= MAX_DRIFT; drift++) {
    const found = [start - drift, start + drift].find((at) => at >= 0 && text.startsWith(quoted, at));
    if (found !== undefined) return { start: found, end: found + quoted.length };
  }
  return undefined;
}

/**
 * The mention that a corpus gives both by offsets and by quoting it, which do not always agree.
 * Offsets that drifted move to the quoted words. Otherwise they stand, if the quotation is a loose copy of them.
 */
export function quotedMention(text: string, pieces: Span[], quoted: string): Mention {
  // A line of a table quotes a line break as a space, and that is no drift.
  const isInPlace = ({ start, end }: Span): boolean =>
    start >= 0 &&
    end <= text.length &&
    end - start === quoted.length &&
    spaced(text.slice(start, end)) === spaced(quoted);
  const mayMove = pieces.length === 1 && quoted !== "" && !isInPlace(pieces[0]);
  const moved = mayMove && nearestOccurrence(text, quoted, pieces[0]);
  const mention = mentionOf(text, moved ? [moved] : pieces);
  if (moved) return mention;
  // Only the start of a far longer mention can matter.
  const [found, expected] = [lettersOf(mention.text.slice(0, 2 * quoted.length + 100)), lettersOf(quoted)];
  if (!found.startsWith(expected) && !expected.startsWith(found)) checkQuotation(mention, quoted);
  return mention;
}
