import type { Clause, Participant, Statement } from "./statements.js";

/** How an entity is called. Naming it by its identifier makes a phrase into a key that merges synonyms. */
export type Naming = (entity: Participant) => string;

const byMention: Naming = ({ name }) => name;
/** In the order in which they are said. The theme is last, so that a chain of regulations reads from left to right. */
const PREPOSITIONS = new Map(
  Object.entries({
    Cause: "by",
    Instrument: "with",
    Theme: "of",
    FromLoc: "from",
    AtLoc: "in",
    ToLoc: "to",
    Site: "at",
  }),
);
const UNDIRECTED = /^(ppi|ddi|bind|binding|association|comparison|cotreatment|drug_interaction|\w+_correlation)$/i;

/** Whether the order of a relation's arguments, or of an event's themes, says nothing. */
export function isUndirected(type: string): boolean {
  return UNDIRECTED.test(type);
}

/** `Negative_regulation` → `negative regulation`; `PPI` and `DNA_methylation` keep their capitals. */
export function typeInWords(type: string): string {
  return type.replaceAll("_", " ").replace(/^[A-Z](?=[a-z])/, (capital) => capital.toLowerCase());
}

function qualified({ negated, speculated }: Clause, phrase: string): string {
  return `${speculated ? "possibly " : ""}${negated ? "no " : ""}${phrase}`;
}

/** An entity with its site, or a nested event in brackets, so that what follows is not taken for a part of it. */
export function participantInWords(participant: Participant, nameOf = byMention): string {
  const { event, site } = participant;
  if (event) return `[${clauseInWords(event, nameOf)}]`;
  return site ? `${nameOf(participant)} at ${site.name}` : nameOf(participant);
}

function bareClause({ type, trigger, participants }: Clause, nameOf: Naming): string {
  const say = (participant: Participant): string => participantInWords(participant, nameOf);
  if (!trigger && participants.length === 2) {
    const [first, second] = isUndirected(type) ? participants.map(say).sort() : participants.map(say);
    return `${typeInWords(type)} ${isUndirected(type) ? `between ${first} and` : `from ${first} to`} ${second}`;
  }
  const others = participants.map(({ role }) => role).filter((role) => !PREPOSITIONS.has(role));
  const parts = [...PREPOSITIONS.keys(), ...new Set(others.sort())].flatMap((role) => {
    const names = participants.filter((participant) => participant.role === role).map(say);
    return names.length > 0
      ? [`${PREPOSITIONS.get(role) ?? `with ${typeInWords(role)}`} ${names.sort().join(" and ")}`]
      : [];
  });
  return [typeInWords(type), ...parts].join(" ");
}

/** "no negative regulation by SOCS3 of [phosphorylation of STAT3]", with every negation and hedge where it applies. */
export function clauseInWords(clause: Clause, nameOf = byMention): string {
  return qualified(clause, bareClause(clause, nameOf));
}

function unhedged(clause: Clause): Clause {
  const participants = clause.participants.map((participant) =>
    participant.event ? { ...participant, event: unhedged(participant.event) } : participant,
  );
  return { ...clause, participants, speculated: false };
}

/** What a statement affirms, denies or guesses: the same words for all three, so that contradictions meet. */
export function claimInWords({ clause }: Statement, nameOf = byMention): string {
  return bareClause(unhedged(clause), nameOf);
}
