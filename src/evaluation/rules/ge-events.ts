import type { Entity } from "../../document/record.js";
import type { Judge } from "../verdict.js";
import { approximateSpans, type Extension, type SpanMatcher } from "./approximate-span.js";
import {
  type Claim,
  eventClaims,
  type EventNode,
  type EventSchema,
  isEvent,
  modificationClaims,
  presentClaim,
  resolveEvents,
} from "./event-graph.js";
import { geNormalizer, isProtein } from "./ge-normal-form.js";
import { judgementOf, matchWithoutExcess } from "./matching.js";
import { sameSpan } from "../../document/spans.js";

const EXTENSION: Extension = { stop: /[ .!?,"']/, entersNeighbour: true };

export interface GeRules {
  schema: EventSchema;
  /** 1: Themes and Causes. 2: sites and locations too. 3: negation and speculation alone. */
  subtask: 1 | 2 | 3;
  /** Neither approximate spans nor approximate nested events. */
  strict?: boolean;
  /** AtLoc, ToLoc and FromLoc count as one role. */
  mergesLocations?: boolean;
}

/** The rules of the GE tasks of 2009, 2011 and 2013. */
export function geEventJudge(rules: GeRules): Judge {
  const claimsOf = rules.subtask === 3 ? modificationClaims : eventClaims;
  return (gold, answer) => {
    const expected = resolveEvents(gold, rules.schema);
    const predicted = resolveEvents(answer, rules.schema);
    const normalize = geNormalizer(gold, rules.subtask === 2);
    const annotated = [...(gold.entities ?? []), ...(gold.events ?? []).map(({ trigger }) => trigger)];
    const spansMatch = rules.strict ? sameSpan : approximateSpans(gold.text, annotated, EXTENSION);
    const matching = matchWithoutExcess(
      claimsOf(normalize(expected.events)),
      claimsOf(normalize(predicted.events)),
      claimMatcher(spansMatch, rules),
    );
    return {
      ...judgementOf(matching, (claim) => presentClaim(gold.text, claim)),
      leftOut: { gold: expected.leftOut, answer: predicted.leftOut },
    };
  };
}

function claimMatcher(spansMatch: SpanMatcher, rules: GeRules): (answer: Claim, gold: Claim) => boolean {
  const roleName = (role: string) => (rules.mergesLocations && role.endsWith("Loc") ? "Loc" : role);

  function eventsMatch(answer: EventNode, gold: EventNode, nested: boolean): boolean {
    if (answer.type !== gold.type || !spansMatch(answer.trigger, gold.trigger)) return false;
    const [answerArgs, goldArgs] = [answer, gold].map(({ args }) =>
      nested && !rules.strict ? args.filter(({ role }) => role === "Theme") : args,
    );
    return (
      answerArgs.length === goldArgs.length &&
      answerArgs.every(
        ({ role, target }, i) =>
          roleName(role) === roleName(goldArgs[i].role) && targetsMatch(target, goldArgs[i].target),
      )
    );
  }

  function targetsMatch(answer: Entity | EventNode, gold: Entity | EventNode): boolean {
    if (isEvent(answer) || isEvent(gold)) return isEvent(answer) && isEvent(gold) && eventsMatch(answer, gold, true);
    return isProtein(answer) || isProtein(gold) ? answer === gold : spansMatch(answer, gold);
  }

  return (answer, gold) => eventsMatch(answer.event, gold.event, answer.isModification);
}
