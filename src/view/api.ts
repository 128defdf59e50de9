import type { Overview } from "../store/lookup.js";

// What the search page and its server agree on. It is private to the two, and no promise to other programs.

export interface About extends Overview {
  name: string;
  /** Tells this store's marks from another's in the browser. */
  key: string;
}

export interface Tie {
  /** Of the statement. */
  words: string;
  papers: number;
  affirmed: number;
  negated: number;
}

export interface Neighbour {
  name: string;
  /** Some statement has it as a cause, and the centre among what is acted on; or the other way round. */
  actsOnCentre: boolean;
  isActedOn: boolean;
  ties: Tie[];
}

export interface Network {
  centre: string;
  neighbours: Neighbour[];
  /** Weaker neighbours were left out. */
  hasMore: boolean;
}
