import { baseRole, type Document, type Entity } from "../../document/record.js";
import { type Edge, type EventNode, isEvent, roleNumber, triggerKey } from "./event-graph.js";
import { groupBy } from "./matching.js";
import { spanKey } from "../../document/spans.js";

const ROLE_ORDER = ["Theme", "Cause", "Site", "CSite", "AtLoc", "ToLoc", "FromLoc"];
const CORE_ROLES = ["Theme", "Cause"];

/** GE has two kinds of argument in the text: given proteins, and the sites and locations of type `Entity`. */
export function isProtein(entity: Entity): boolean {
  return entity.type !== "Entity";
}

/**
 * Brings events of either side into the form that the GE scorers compare: proteins replaced by
 * gold's, arguments in a fixed order, and duplicates merged.
 */
export function geNormalizer(gold: Document, keepsSites: boolean): (events: EventNode[]) => EventNode[] {
  const goldProteins = (gold.entities ?? []).filter(isProtein);
  const proteinsBySpan = groupBy(goldProteins, spanKey);
  const representatives = representativesOf(gold, goldProteins);

  /** Ids only choose among gold proteins on one span: a prediction from raw text numbers its own. */
  function align(target: Entity | EventNode): Entity | EventNode {
    if (isEvent(target) || !isProtein(target)) return target;
    const candidates = proteinsBySpan.get(spanKey(target));
    if (!candidates) return { ...target, id: `unknown ${spanKey(target)}` };
    return candidates.find(({ id }) => id === target.id) ?? candidates[0];
  }

  return (events) => {
    const keptByKey = new Map<string, EventNode>();
    const keptFor = new Map<EventNode, EventNode>();

    function normalize(event: EventNode): EventNode {
      const known = keptFor.get(event);
      if (known) return known;
      const aligned = event.args.map(({ role, target }) => ({ role, target: align(target) }));
      // Equivalents are replaced after sorting, as officially, although that can unsort a Binding.
      const args = inFixedOrder(aligned)
        .filter(({ role }) => keepsSites || CORE_ROLES.includes(role))
        .map(({ role, target }) => ({
          role,
          target: isEvent(target) ? normalize(target) : (representatives.get(target) ?? target),
        }));
      const key = [triggerKey(event), ...args.map(({ role, target }) => `${role}:${target.id}`)].join(" ");
      const kept = keptByKey.get(key) ?? { ...event, args, modifications: [] };
      kept.modifications = [...new Set([...kept.modifications, ...event.modifications])];
      keptByKey.set(key, kept);
      keptFor.set(event, kept);
      return kept;
    }

    return [...new Set(events.map(normalize))];
  };
}

/** For each protein with equivalents, the member of its set that gold events refer to. */
function representativesOf(gold: Document, proteins: Entity[]): Map<Entity, Entity> {
  const byId = new Map(proteins.map((protein) => [protein.id, protein]));
  const referred = new Set(gold.events?.flatMap(({ args }) => args.map(({ ref }) => ref)));
  const representatives = new Map<Entity, Entity>();
  for (const ids of gold.equivalences ?? []) {
    const members = ids.flatMap((id) => byId.get(id) ?? []);
    const first = members.find(({ id }) => referred.has(id)) ?? members[0];
    for (const member of members) representatives.set(member, first);
  }
  return representatives;
}

/** Themes sorted by id and left unnumbered, each Site numbered after the new place of its Theme. */
function inFixedOrder(args: Edge[]): Edge[] {
  const themes = args
    .filter(({ role }) => baseRole(role) === "Theme")
    .sort((a, b) => a.target.id.localeCompare(b.target.id, "en", { numeric: true }));
  const others = args
    .filter(({ role }) => baseRole(role) !== "Theme")
    .map(({ role, target }) => {
      if (baseRole(role) !== "Site") return { role: baseRole(role), target };
      const place = themes.findIndex((theme) => roleNumber(theme.role) === roleNumber(role));
      return { role: place > 0 ? `Site${place + 1}` : "Site", target };
    })
    .sort(
      (a, b) =>
        ROLE_ORDER.indexOf(baseRole(a.role)) - ROLE_ORDER.indexOf(baseRole(b.role)) ||
        roleNumber(a.role) - roleNumber(b.role),
    );
  return [...themes.map(({ target }) => ({ role: "Theme", target })), ...others];
}
