import type { Document } from "../document/record.js";
import { WINDOW_TOKENS, windowsOf } from "../text/windows.js";
import { type TokenWindow, tokenWindows, withPrevious } from "./features/tokens.js";
import type { Reading } from "./reading.js";

export type Thresholds = Record<string, number>;
export type Warn = (message: string) => void;

/** How a kind of model, a tagger or an event model, turns a network's scores into annotations. */
export interface Task<Found = unknown> {
  /** The entity types that it reads. */
  readonly givenTypes: string[];
  /** Whether it reads each sentence together with the one before. */
  readonly crossesSentences?: boolean;
  /** Whether it can do without the windows that hold no given entity. */
  readonly needsGiven?: boolean;
  /** Whether a window is worth reading. */
  wants(window: TokenWindow): boolean;
  /** Gives a result for each window of a batch. */
  find(windows: TokenWindow[], reading: Reading, thresholds: Thresholds): Promise<Found[]> | Found[];
  /** Adds the results of a document's windows, which are in text order, as made by the model `source`. */
  write(document: Document, found: Found[], thresholds: Thresholds, source: string, warn?: Warn): Document;
}

/** The windows of a document that a task reads, in training as in use. */
export function readableWindows(document: Document, task: Task): TokenWindow[] {
  const given = (document.entities ?? []).filter(({ type }) => task.givenTypes.includes(type));
  const windows = tokenWindows(document, windowsOf(document), given, task.needsGiven);
  return (task.crossesSentences ? withPrevious(windows, WINDOW_TOKENS) : windows).filter(
    (window) => window.tokens.length > 0 && task.wants(window),
  );
}
