import type { Document } from "../document/record.js";
import { type DocumentTransform, mapStage, type StageOptions } from "../stream/stage.js";
import { tokenize } from "../text/tokenize.js";
import { withSentences } from "../text/windows.js";

/** Adds `sentences` and `tokens` to each document that lacks them. No sentence ends inside a given entity. */
export function segment(options: StageOptions = {}): DocumentTransform {
  return mapStage(segmentDocument, options);
}

function segmentDocument(document: Document): Document {
  const { text, sentences } = withSentences(document);
  // Sentence by sentence, so that no token reaches across a given boundary.
  const tokens = document.tokens ?? sentences.flatMap(({ start, end }) => tokenize(text, start, end));
  return { ...document, sentences, tokens };
}
