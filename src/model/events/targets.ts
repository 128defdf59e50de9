import type { TokenWindow } from "../features/tokens.js";
import type { Candidate } from "./candidates.js";
import type { Node, Pair } from "./graph.js";

/** What each stage should say of one window, from gold or from a teacher: a confidence, or `UNKNOWN`. */
export interface Targets {
  readonly window: TokenWindow;
  readonly nodes: Node[];
  /** The first stage's targets, a row a token. */
  readonly tokenTargets: Float32Array;
  /** Whether a predicted node is known to be wrong, so that the later stages can learn to refuse it. */
  refutes(node: Node): boolean;
  /** One for each edge label. */
  edgeTargets(pair: Pair): number[];
  /** Whether the candidate is an event and, if it is, whether it has each modifier. */
  eventTargets(candidate: Candidate): number[];
}
