import { expect } from "vitest";
import { SPAN_LISTS } from "../../src/document/offsets.js";

/** Every span lies in the text and cuts no character in two, and every mention's text is its slice. */
export function expectTrueSpans(document) {
  const { text, entities = [], events = [] } = document;
  const mentions = [...entities, ...events.map(({ trigger }) => trigger)];
  const piecesOf = (mention) => mention.fragments ?? [mention];
  const isEdge = (at) => Number.isInteger(at) && at >= 0 && at <= text.length && !(text.codePointAt(at - 1) > 0xffff);
  const spans = [...SPAN_LISTS.flatMap((list) => document[list] ?? []), ...mentions, ...mentions.flatMap(piecesOf)];
  expect(spans.filter(({ start, end }) => !(isEdge(start) && isEdge(end) && start <= end))).toEqual([]);
  const sliceOf = (mention) => piecesOf(mention).map(({ start, end }) => text.slice(start, end));
  expect(mentions.map((mention) => mention.text)).toEqual(mentions.map((mention) => sliceOf(mention).join(" ")));
}
