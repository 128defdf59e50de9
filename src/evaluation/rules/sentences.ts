import type { Document, Span } from "../../document/record.js";
import { type Judge, quote } from "../verdict.js";
import { judgementOf, matchByKey } from "./matching.js";
import { spanKey } from "../../document/spans.js";

/** A sentence matches when both of its ends do. Splitters differ on who gets the space between two. */
export const judgeSentences: Judge = (gold, answer) =>
  judgementOf(matchByKey(trimmedSentences(gold), trimmedSentences(answer), spanKey), (sentence) => ({
    type: "Sentence",
    spans: [sentence],
    describe: () => quote(gold.text, sentence),
  }));

function trimmedSentences({ text, sentences = [] }: Document): Span[] {
  return sentences.flatMap(({ start, end }) => {
    const sentence = text.slice(start, end);
    if (sentence.trim() === "") return [];
    return [{ start: start + sentence.search(/\S/), end: start + sentence.trimEnd().length }];
  });
}
