import type { Entity, Span } from "../../document/record.js";
import type { Sentence } from "../sentences.js";

/** One end of a relation. `at` is where the sentence mentions it: for an entity of the sentence before, a pronoun. */
export interface End {
  entity: Entity;
  at: Span;
}

/** A relation that has been found, before it gets its properties and attributes. */
export interface Link {
  sentence: Sentence;
  ends: [End, End];
  source: string;
  score?: number;
  /** The word that states it. */
  cue?: Span;
  /** What a model has said of it. */
  negated?: boolean;
  speculated?: boolean;
  properties?: Record<string, string>;
}

export const endAt = (entity: Entity): End => ({ entity, at: entity });
