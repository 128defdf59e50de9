import { baseRole, type Entity } from "../../document/record.js";
import type { Judge } from "../verdict.js";
import { approximateSpans, type Extension, type SpanMatcher } from "./approximate-span.js";
import { coreEntities, coreEvents } from "./core-task.js";
import { equivalentsIn } from "./equivalents.js";
import {
  type Claim,
  eventClaims,
  type EventNode,
  type EventSchema,
  isEvent,
  modificationClaims,
  presentClaim,
  resolveEvents,
  roleNumber,
} from "./event-graph.js";
import { groupBy, judgementOf, type Matching } from "./matching.js";
import { sameSpan, typedSpanKey } from "../../document/spans.js";

const EXTENSION: Extension = { stop: /[\s.!?,"']/, entersNeighbour: false };

export interface FullRules {
  /** Without it, every type and role is scored. */
  schema?: EventSchema;
  /** Neither approximate spans nor approximate nested events. */
  strict?: boolean;
  core?: boolean;
  /** Entities too match by approximate span, and not triggers only. */
  approximatesEntities?: boolean;
  pathwayThemesAreParticipants?: boolean;
}

interface Leniency {
  triggersMatch: SpanMatcher;
  entitySpansMatch: SpanMatcher;
  /** A nested event is compared on type, trigger and Themes only. */
  nestedByThemes: boolean;
}

const STRICT: Leniency = { triggersMatch: sameSpan, entitySpansMatch: sameSpan, nestedByThemes: false };

type Target = Entity | EventNode;
type ClaimMatcher = (answer: Claim, gold: Claim) => boolean;

/** An argument without its number. A Theme carries its Site, since the two must match together. */
interface Slot {
  role: string;
  target: Target;
  site?: Target;
}

/** The rules of the EPI, ID, CG and PC tasks, which score all arguments, negation and speculation at once. */
export function fullEventJudge(rules: FullRules): Judge {
  return (gold, answer) => {
    const expected = resolveEvents(gold, rules.schema);
    const predicted = resolveEvents(answer, rules.schema);
    const [goldEvents, answerEvents] = [expected, predicted].map(({ events }) =>
      rules.core ? coreEvents(events) : events,
    );

    const entities = rules.core ? coreEntities(gold, goldEvents) : (gold.entities ?? []);
    const annotated = [...entities, ...goldEvents.map(({ trigger }) => trigger)];
    const approximately = approximateSpans(gold.text, annotated, EXTENSION);
    const relaxed: Leniency = {
      triggersMatch: approximately,
      entitySpansMatch: rules.approximatesEntities ? approximately : sameSpan,
      nestedByThemes: true,
    };
    const equivalents = equivalentsIn(gold, typedSpanKey);
    const matching = matchClaims(
      claimsOf(goldEvents),
      withoutRepeats(claimsOf(answerEvents), claimMatcher(STRICT, equivalents, rules)),
      claimMatcher(rules.strict ? STRICT : relaxed, equivalents, rules),
    );
    return {
      ...judgementOf(matching, (claim) => presentClaim(gold.text, claim)),
      leftOut: { gold: expected.leftOut, answer: predicted.leftOut },
    };
  };
}

function claimsOf(events: EventNode[]): Claim[] {
  return [...eventClaims(events), ...modificationClaims(events)];
}

function withoutRepeats(claims: Claim[], same: ClaimMatcher): Claim[] {
  const kept: Claim[] = [];
  for (const claim of claims) if (!kept.some((earlier) => same(claim, earlier))) kept.push(claim);
  return kept;
}

/** Of the answers that match the same gold items, only as many count as there are such items. */
function matchClaims(gold: Claim[], answer: Claim[], matches: ClaimMatcher): Matching<Claim> {
  const matching: Matching<Claim> = { gold: new Map(gold.map((claim) => [claim, false])), answer: new Map() };
  const answersTo = new Map<string, number>();
  for (const claim of answer) {
    const partners = gold.flatMap((candidate, index) => (matches(claim, candidate) ? [index] : []));
    const earlier = answersTo.get(partners.join()) ?? 0;
    if (partners.length > 0 && earlier >= partners.length) continue;
    answersTo.set(partners.join(), earlier + 1);
    matching.answer.set(claim, partners.length > 0);
    for (const index of partners) matching.gold.set(gold[index], true);
  }
  return matching;
}

function claimMatcher(leniency: Leniency, equivalents: (entity: Entity) => Entity[], rules: FullRules): ClaimMatcher {
  function eventsMatch(answer: EventNode, gold: EventNode, nested: boolean): boolean {
    if (answer.type !== gold.type || !leniency.triggersMatch(answer.trigger, gold.trigger)) return false;
    const [answerSlots, free] = [answer, gold].map((event) => slotsOf(event, nested && leniency.nestedByThemes, rules));
    // Greedy, as officially: each answer takes the first gold argument that is still free.
    return (
      answerSlots.length === free.length &&
      answerSlots.every((slot) => {
        const index = free.findIndex((candidate) => slotsMatch(slot, candidate));
        return index >= 0 && free.splice(index, 1).length > 0;
      })
    );
  }

  function slotsMatch(answer: Slot, gold: Slot): boolean {
    if (answer.role !== gold.role || !targetsMatch(answer.target, gold.target)) return false;
    return answer.site && gold.site ? targetsMatch(answer.site, gold.site) : answer.site === gold.site;
  }

  function targetsMatch(answer: Target, gold: Target): boolean {
    if (isEvent(answer) || isEvent(gold)) return isEvent(answer) && isEvent(gold) && eventsMatch(answer, gold, true);
    return equivalents(answer).some((a) =>
      equivalents(gold).some((g) => a.type === g.type && leniency.entitySpansMatch(a, g)),
    );
  }

  return (answer, gold) => answer.type === gold.type && eventsMatch(answer.event, gold.event, answer.isModification);
}

function slotsOf({ type, args }: EventNode, themesOnly: boolean, rules: FullRules): Slot[] {
  const byRole = groupBy(args, ({ role }) => {
    const name = baseRole(role);
    return name === "Theme" && type === "Pathway" && rules.pathwayThemesAreParticipants ? "Participant" : name;
  });
  const themes = byRole.get("Theme") ?? [];
  if (themesOnly) return themes.map(({ target }) => ({ role: "Theme", target }));

  const sites = byRole.get("Site") ?? [];
  const pairs = themes.map(({ role, target }): Slot => {
    const index = sites.findIndex((site) => roleNumber(site.role) === roleNumber(role));
    return { role: "Theme", target, site: index < 0 ? undefined : sites.splice(index, 1)[0].target };
  });
  // What is left under "Site" now has no Theme, as in some Mutations.
  byRole.delete("Theme");
  return [...pairs, ...[...byRole].flatMap(([role, edges]) => edges.map(({ target }) => ({ role, target })))];
}
