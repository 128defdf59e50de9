// The bounds on the work for one window, and how a run says that one was reached.
import { WINDOW_TOKENS } from "../../text/windows.js";

/** Pairs grow as the square. There is a token for each, unless given entities lie on top of each other. */
export const MOST_GIVEN_A_WINDOW = 200;
/** Subsets grow as 2^edges. The smallest are listed first, so that every edge is at least tried alone. */
export const CANDIDATES_A_TRIGGER = 256;
/** Outside training, the triggers of a window share this many more: enough for one that binds a list of 22. */
export const SPARE_CANDIDATES_A_WINDOW = 10_000;
/** Copies multiply with each level of nesting. The likeliest are kept. */
export const MOST_EVENTS_A_TRIGGER = 200;

/** Each may cost results. Long sentences are common, so that warning names no document, and a run gives it once. */
export const LIMIT_WARNINGS = {
  window: (): string =>
    `sentences of more than ${WINDOW_TOKENS} tokens are read in windows, and no event or relation spans two`,
  groupings: (id: string): string =>
    `document ${id}: a trigger has so many arguments that only their smallest groupings were tried`,
  events: (id: string): string =>
    `document ${id}: of a trigger's events, only the ${MOST_EVENTS_A_TRIGGER} likeliest are kept`,
};

export type Limit = keyof typeof LIMIT_WARNINGS;
