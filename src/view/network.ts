import { termOf } from "../store/concepts.js";
import { findConcepts, nameOfConcept } from "../store/lookup.js";
import type { Database } from "../store/open.js";
import type { Search } from "../store/query-options.js";
import { findStatements } from "../store/search.js";
import type { Neighbour, Network } from "./api.js";

const STATEMENTS = 300;
const NEIGHBOURS = 18;
const PLACES = /^(C?Site|\w+Loc)$/;

const strengthOf = ({ ties }: Neighbour): number => ties.reduce((sum, { papers }) => sum + papers, 0);

/**
 * The entities that share the best statements with the first of the search. Ties have a direction and no sign:
 * "loss of A raises B" has the type of activation, and means the opposite.
 */
export function networkAround(database: Database, search: Search): Network {
  const [centre = ""] = search.entities;
  const ownTerms = new Set(findConcepts(database, centre).map((key) => termOf(nameOfConcept(database, key))));
  const statements = findStatements(database, { ...search, offset: 0, limit: STATEMENTS, evidence: 0 });
  const neighbours = new Map<string, Neighbour>();
  for (const { participants, words, papers, affirmed, negated } of statements) {
    const own = participants.filter(({ name }) => ownTerms.has(termOf(name)));
    const tie = { words, papers, affirmed, negated };
    for (const { role, name } of participants.filter((other) => !own.includes(other) && !PLACES.test(other.role))) {
      const neighbour = neighbours.get(termOf(name)) ?? { name, actsOnCentre: false, isActedOn: false, ties: [] };
      neighbours.set(termOf(name), neighbour);
      neighbour.actsOnCentre ||= role === "Cause" && own.some((self) => self.role !== "Cause");
      neighbour.isActedOn ||= role !== "Cause" && own.some((self) => self.role === "Cause");
      if (!neighbour.ties.includes(tie)) neighbour.ties.push(tie);
    }
  }
  const ranked = [...neighbours.values()].sort((a, b) => strengthOf(b) - strengthOf(a));
  const hasMore = ranked.length > NEIGHBOURS || statements.length === STATEMENTS;
  return { centre, neighbours: ranked.slice(0, NEIGHBOURS), hasMore };
}
