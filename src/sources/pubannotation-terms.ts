import { type Argument, baseRole } from "../document/record.js";

// PubAnnotation leaves its labels to each project. These follow its GENIA projects, and add what those lack.
export const FRAGMENT = "_FRAGMENT";
export const CHAINED_TO = "_lexicallyChainedTo";
export const EQUIVALENT_TO = "equivalentTo";
/** The `sourcedb` of a text that is from neither PubMed nor PMC. */
export const OWN_DATABASE = "litmill";

/** The attributes that carry structure. */
export const IDENTIFIER = "identifier";
/** Marks an event that has no argument to show it. */
export const IS_EVENT = "event";
/** An event argument's role, where predicate and order do not give it. */
export const ROLE = "role";
/** A relation's two roles, unless they are `Arg1` and `Arg2`. */
export const ROLES = ["subject_role", "object_role"];

const EVENT_ROLES = "Theme Cause Site CSite AtLoc ToLoc FromLoc Participant Instrument Product Sidechain Contextgene";
const ROLES_BY_PREDICATE = new Map(EVENT_ROLES.split(" ").map((role) => [`${role}Of`.toLowerCase(), role]));

/** `Theme2` → `themeOf`. */
export function predicateOf(role: string): string {
  return `${baseRole(role).replace(/^./, (first) => first.toLowerCase())}Of`;
}

/** The role that a predicate gives an argument which follows `earlier` ones: the second `themeOf` is `Theme2`. */
export function impliedRole(predicate: string, earlier: Argument[] = []): string | undefined {
  const base = ROLES_BY_PREDICATE.get(predicate.toLowerCase());
  const count = earlier.filter(({ role }) => baseRole(role) === base).length;
  return base && count > 0 ? `${base}${count + 1}` : base;
}
