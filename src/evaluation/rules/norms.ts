import { groundingOf } from "../../document/identifiers.js";
import type { Document, Entity } from "../../document/record.js";
import { type Judge, quote } from "../verdict.js";
import { judgementOf, matchByKey } from "./matching.js";
import { spanKey } from "../../document/spans.js";

interface Link {
  norm: string;
  entity: Entity;
}

/** Database identifiers, each counted once per document, or once per span that carries it. */
export function normJudge(per: "document" | "mention"): Judge {
  const keyOf = ({ norm, entity }: Link) => (per === "document" ? norm : `${spanKey(entity)} ${norm}`);
  return (gold, answer) =>
    judgementOf(matchByKey(linksOf(gold), linksOf(answer), keyOf), ({ norm, entity }) => ({
      type: /^([^:]+):/.exec(norm)?.[1] ?? "(no prefix)",
      spans: [entity],
      describe: () => `${norm} ${quote(gold.text, entity)}`,
    }));
}

function linksOf({ entities = [] }: Document): Link[] {
  return entities.flatMap((entity) => groundingOf(entity).ids.map((norm) => ({ norm, entity })));
}
