import type { Document, Span } from "../../document/record.js";
import { tokenize } from "../../text/tokenize.js";
import { withSentences } from "../../text/windows.js";
import type { Lose } from "../losses.js";
import { xmlText } from "../xml-text.js";

export interface Word extends Span {
  id: string;
}

/** XML cannot have elements overlap, so of two spans that do, the later goes. */
function apart(spans: Span[], lose: () => void): Span[] {
  const kept: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.start >= (kept.at(-1)?.end ?? 0) && span.start < span.end) kept.push(span);
    else lose();
  }
  return kept;
}

/** The text in `<p>`, `<s>` and `<w>` elements, with every character of it and no other between the tags. */
export function markedText(
  document: Document,
  toCodePoint: (index: number) => number,
  lose: Lose,
): { xml: string; words: Word[] } {
  const { text, skipped = [] } = document;
  const sentences = apart(withSentences(document).sentences, () => lose("sentences that overlap"));
  const given = document.tokens && apart(document.tokens, () => lose("tokens that overlap")).reverse();
  const skippedAhead = skipped.toSorted((a, b) => b.start - a.start);
  const words: Word[] = [];
  function plain(start: number, end: number): string {
    const xml = xmlText(text.slice(start, end), lose);
    return xml.includes("&#") ? xml.replace(/&#(9|10);/g, (_, code: string) => String.fromCharCode(Number(code))) : xml;
  }

  function wordsOf(start: number, end: number): string {
    const tokens = given ? [] : tokenize(text, start, end);
    while (given?.length && given.at(-1)!.start < end) {
      const token = given.pop()!;
      if (token.end > end) lose("tokens across the edge of a sentence");
      tokens.push({ start: token.start, end: Math.min(end, token.end) });
    }
    // Joined at once, since a paper's worth of small strings keeps the collector busy.
    const pieces: string[] = [];
    let at = start;
    for (const token of tokens) {
      // As in the corpus, a word is named after its offset.
      const id = `A${toCodePoint(token.start)}`;
      words.push({ id, start: token.start, end: token.end });
      pieces.push(plain(at, token.start), '<w id="', id, '">', plain(token.start, token.end), "</w>");
      at = token.end;
    }
    return pieces.join("") + plain(at, end);
  }
  function isSkipped({ start, end }: Span): boolean {
    while (skippedAhead.length > 0 && skippedAhead.at(-1)!.end <= start) skippedAhead.pop();
    return skippedAhead.length > 0 && skippedAhead.at(-1)!.start < end;
  }

  const paragraphs: Span[][] = [];
  for (const [index, sentence] of sentences.entries()) {
    if (index === 0 || text.slice(sentences[index - 1].end, sentence.start).includes("\n")) paragraphs.push([]);
    paragraphs.at(-1)!.push(sentence);
  }
  const mark = (unannotated: boolean): string => (unannotated ? ' annotated="false"' : "");
  let [xml, at] = ["", 0];
  for (const paragraph of paragraphs) {
    const left = paragraph.map(isSkipped);
    const isWhole = left.every(Boolean);
    for (const [index, { start, end }] of paragraph.entries()) {
      xml += wordsOf(at, start) + (index === 0 ? `<p${mark(isWhole)}>` : "");
      xml += `<s${mark(left[index] && !isWhole)}>${wordsOf(start, end)}</s>`;
      at = end;
    }
    xml += "</p>";
  }
  return { xml: xml + wordsOf(at, text.length), words };
}
