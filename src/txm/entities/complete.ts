import type { Document, Entity } from "../../document/record.js";
import type { Lexicons } from "../../lexicon/lexicons.js";
import { freshIds, withoutAnnotations } from "../../model/annotations.js";
import { inTextOrder, type Sentence, sentencesOf } from "../sentences.js";
import { markConstructs } from "./constructs.js";
import { markCoordinations } from "./coordination.js";
import { withoutCrossings } from "./nesting.js";
import { markSpecies } from "./species.js";
import { termsIn } from "./terms.js";

/** Adds to a tagger's entities those of the TXM scheme that rules find, and leaves no two of them crossing. */
export function withRuleEntities(input: Document, lexicons?: Lexicons): Document {
  const document = withoutAnnotations(input, (old) => !("args" in old) && /^(rule|lexicon):/.test(old.source ?? ""));
  const { sentences, others } = sentencesOf(document);
  if (lexicons) markSpecies(document, sentences, lexicons);
  for (const sentence of sentences) {
    markConstructs(sentence);
    markCoordinations(sentence);
    sentence.entities = withoutCrossings([...sentence.entities, ...termsIn(sentence)]);
  }
  return withEntitiesOf(document, sentences, others);
}

/** The document with the entities that the sentences now have. What referred to one that is gone goes too. */
export function withEntitiesOf(document: Document, sentences: Sentence[], others: Entity[]): Document {
  const entities = [...sentences.flatMap((sentence) => sentence.entities), ...others].sort(inTextOrder);
  const nextId = freshIds(document);
  for (const entity of entities) entity.id ||= nextId("T");
  const ids = new Set(entities.map(({ id }) => id));
  return { ...withoutAnnotations(document, (old) => !("args" in old) && !ids.has(old.id)), entities };
}
