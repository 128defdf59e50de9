import type { Relation } from "../../document/record.js";
import type { Scheme } from "../scheme.js";
import { expressionAttributes, extentOf, interactionAttributes, interactionWord } from "./attributes.js";
import type { Link } from "./link.js";
import { isExcepted } from "./lists.js";
import { isDirect, isPositive, provenance } from "./properties.js";

export type Entry = Omit<Relation, "id">;

export function plainEntry(type: string, { ends, score, source }: Link): Entry {
  const args = ends.map(({ entity }, place) => ({ role: `Arg${place + 1}`, ref: entity.id }));
  return { type, args, ...(score !== undefined && { score }), source };
}

/**
 * A relation with its properties and attributes. An attribute has one value, so each further value makes a further
 * entry, which is negative if the sentence excepts that value: "in the presence of C but not D".
 */
export function detailedEntries(type: string, found: Link, scheme: Scheme): Entry[] {
  const link = { ...found, cue: found.cue ?? (scheme === "ppi" ? interactionWord(found) : undefined) };
  const ruled = {
    IsPositive: isPositive(link) ? "Positive" : "Negative",
    ...(scheme === "ppi" && { IsDirect: isDirect(link) ? "Direct" : "NotDirect" }),
    IsProven: provenance(link.sentence, link.cue ?? extentOf(link), link.speculated),
  };
  const properties = { ...ruled, ...link.properties };
  const isRuled = Object.keys(ruled).some((name) => link.properties?.[name] === undefined);
  const fillings = (scheme === "ppi" ? interactionAttributes : expressionAttributes)(
    link,
    properties.IsProven === "Proven",
  ).filter(({ values }) => values.length > 0);
  return Array.from({ length: Math.max(1, ...fillings.map(({ values }) => values.length)) }, (_, entry) => {
    const chosen = fillings.map((filling) => ({ ...filling, value: filling.values[entry] ?? filling.values[0] }));
    const isDenied = chosen.some(({ values, value }) => values.length > 1 && isExcepted(link.sentence, value));
    return {
      ...plainEntry(type, link),
      properties: isDenied ? { ...properties, IsPositive: "Negative" } : properties,
      ...((isRuled || isDenied) && { propertySource: "rule:properties" }),
      attributes: chosen.map(({ name, value, argument }) => ({
        name,
        ref: value.id,
        ...(argument && { argument: argument.id }),
        source: "rule:attributes",
      })),
    };
  });
}
