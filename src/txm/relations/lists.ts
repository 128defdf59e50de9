import type { Entity, Span } from "../../document/record.js";
import type { Sentence } from "../sentences.js";
import type { Link } from "./link.js";
import { participantsOf } from "./view.js";

/** What may stand between two items of a list: commas and conjunctions, a few modifiers, and a bracket. */
const JOINT =
  /^(?: ?\([^()]{0,40}\))?\)?(?: (?:cells?|mRNAs?|proteins?|genes?|tissues?))?(?:\/| \(|(?:,|,? (?:and|or|nor|as well as|and also|including|such as))(?: (?:in|to|with|by|of|on))?(?: (?:the|\w+(?:al|ic|ed|ing|ar|ry)|adult|mature|human|mouse|other|both)){0,3} )$/;
const CONTRAST =
  /(?:\bbut|\band|,|\(|\bthough|\balthough) ?(?:not|never|neither)(?: (?:in|to|with|by|of|on|from))?(?: the)?(?: [a-z]+)?? $|\b(?:but|except|unlike|rather than)(?: in| for)? (?<!but (?:in |for )?)(?:the )?$|\b(?:neither|nor)(?: in)? $/i;

/** The items of the list that `member` is in, in text order. `others` are all that could be. */
export function listAround(sentence: Sentence, member: Entity, others: Entity[]): Entity[] {
  const joins = (a?: Entity, b?: Entity): boolean =>
    a !== undefined && b !== undefined && (a.end > b.start || JOINT.test(sentence.between(a, b)));
  let [first, last] = [others.indexOf(member), others.indexOf(member)];
  while (joins(others[first - 1], others[first])) first--;
  while (joins(others[last], others[last + 1])) last++;
  return others.slice(first, last + 1);
}

/** Whether the sentence leaves this one out of what it says: "in A but not in B or C". */
export function isExcepted(sentence: Sentence, at: Span): boolean {
  const entity = sentence.entities.find((one) => one === at);
  const kin = entity && sentence.entities.filter(({ type }) => type === entity.type);
  const first = entity ? listAround(sentence, entity, kin!)[0] : at;
  return CONTRAST.test(sentence.before(first));
}

/** Whether the two are only fellow partners of a third: "binds to A and B", "of A and B with". */
export function areFellows({ sentence, ends: [a, b] }: Link): boolean {
  const participants = participantsOf(sentence);
  const list = participants.includes(a.entity) ? listAround(sentence, a.entity, participants) : [];
  if (!list.includes(b.entity) || sentence.between(a.at, b.at) === "/") return false;
  if (list.length > 2 && !/among|between|complex|each other|one another/.test(sentence.text)) return true;
  return (
    /\b(with|to|by|binds|bound)( both)? $/.test(sentence.before(list[0])) ||
    /^,? (with|to) (?!each|one another)/.test(sentence.after(list.at(-1)!))
  );
}
