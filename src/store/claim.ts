import { clauseInWords, isUndirected } from "../document/phrasing.js";
import type { Clause, Participant } from "../document/statements.js";
import { conceptOf } from "./concepts.js";

/** What a statement says, with nothing of one paper left in it: no wording, no order, no stance. */
export interface Claim {
  type: string;
  isRelation?: true;
  /** Only further in: the outermost negation is the stance. */
  negated?: true;
  args: ClaimArgument[];
}

/** Has `concept`, an identity, or `event`. */
interface ClaimArgument {
  role: string;
  concept?: string;
  site?: string;
  event?: Claim;
}

const identityOf = (participant: Participant): string => conceptOf(participant).identity;

/** Not by locale: the order is stored. */
function inFixedOrder(args: ClaimArgument[]): ClaimArgument[] {
  const texts = args.map((argument) => JSON.stringify(argument));
  return texts.sort().map((text) => JSON.parse(text) as ClaimArgument);
}

export function claimOf({ type, trigger, participants }: Clause): Claim {
  const isRelation = !trigger;
  const hasNumberedRoles = participants.every(({ role }) => /^Arg\d+$/.test(role));
  const isSymmetric = isRelation && hasNumberedRoles && isUndirected(type);
  const args = participants.map((participant): ClaimArgument => {
    const { site, event } = participant;
    const role = isSymmetric ? "Arg" : participant.role;
    if (event) return { role, event: { ...claimOf(event), ...(event.negated && { negated: true }) } };
    return { role, concept: identityOf(participant), ...(site && { site: identityOf(site) }) };
  });
  // Named roles are said in the order given, so there the order is part of the claim.
  return { type, ...(isRelation && { isRelation }), args: isRelation && !hasNumberedRoles ? args : inFixedOrder(args) };
}

/** The outermost type, and those of the events that it acts on. A cause is a statement of its own. */
export function typesOf({ type, args }: Claim): string[] {
  return [...new Set([type, ...args.flatMap(({ role, event }) => (event && role === "Theme" ? typesOf(event) : []))])];
}

/** Each concept's role in the whole. All that lies inside a cause is a cause, whatever its role further in. */
export function rolesOf({ args }: Claim, outerRole?: string): { role: string; concept: string }[] {
  const all = args.flatMap(({ role, concept, site, event }) => {
    if (event) return rolesOf(event, outerRole ?? (role === "Theme" ? undefined : role));
    return [{ role: outerRole ?? role, concept: concept! }, ...(site ? [{ role: "Site", concept: site }] : [])];
  });
  return all.filter((a, index) => index === all.findIndex((b) => a.role === b.role && a.concept === b.concept));
}

export function wordsOf(claim: Claim, nameOf: (identity: string) => string): string {
  const entity = (role: string, name: string): Participant => ({ role, ref: "", type: "", name, ids: [] });
  function clauseOf({ type, isRelation, negated, args }: Claim): Clause {
    const participants = args.map(({ role, concept, site, event }): Participant => {
      if (event) return { ...entity(role, ""), event: clauseOf(event) };
      return { ...entity(role, nameOf(concept!)), ...(site && { site: entity("Site", nameOf(site)) }) };
    });
    const trigger = isRelation ? undefined : { start: 0, end: 0, text: "" };
    return { id: "", type, trigger, participants, negated: !!negated, speculated: false };
  }
  return clauseInWords(clauseOf(claim));
}
