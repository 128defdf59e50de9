import type { Citation } from "./citation.js";
import type { EvidenceDetails } from "./rows.js";

export const STANCES = ["affirmed", "negated", "speculated"] as const;
export type Stance = (typeof STANCES)[number];

/** One sentence that affirms, denies or guesses a statement. */
export interface Evidence extends Citation, EvidenceDetails {
  stance: Stance;
  /** The document's id. */
  document: string;
  /** The id of the event or relation in that document. */
  annotation: string;
  /** A relation of a whole document has none. */
  sentence?: string;
  section?: string;
  score?: number;
  /** The model that found it. */
  source?: string;
  /** When it entered the store, in UTC. */
  added: string;
}

export interface StatementParticipant {
  role: string;
  /** The spelling that most documents use. */
  name: string;
  ids: string[];
}

/** One claim, merged across papers. The three stances count sentences. */
export interface MergedStatement extends Record<Stance, number> {
  /** The same in every store. */
  id: string;
  words: string;
  /** The outermost type first, then those of the events that it acts on. */
  types: string[];
  participants: StatementParticipant[];
  papers: number;
  /** The papers that have it too, but whose evidence the filters leave out. */
  otherPapers: number;
  evidence: Evidence[];
}
