import { splitIdentifier } from "../document/identifiers.js";
import type { Participant } from "../document/statements.js";
import { fold } from "../transforms/select/phrase.js";

/** What mentions of one thing have in common. */
export interface Concept {
  /** Its identifiers, or for want of any, `name:` and its term. */
  identity: string;
  ids: string[];
}

/** A name or identifier as it is looked up: "TGF-β 1", "tgfbeta1" and "TGF beta-1" are one term. "1-2" is not "12". */
export function termOf(name: string): string {
  return fold(name)
    .trim()
    .replace(/(?<=\d)[\s-]+(?=\d)/g, "_")
    .replace(/\s+/g, "")
    .replace(/-+(?=[\p{L}\p{N}])/gu, "");
}

/** A gene's identifier decides alone, so that mentions merge whether or not they have a RefSeq one too. */
export function conceptOf({ ids, name, type }: Participant): Concept {
  if (ids.length === 0) return { identity: `name:${termOf(name)}`, ids };
  const genes = ids.filter((id) => splitIdentifier(id)[0].toLowerCase() === "gene");
  const deciding = (genes.length > 0 ? genes : ids).toSorted();
  // Without a prefix, 9606 may be a gene or a species.
  const qualified = deciding.map((id) => (splitIdentifier(id)[0] === "" ? `${type}:${id}` : id).toLowerCase());
  return { identity: qualified.join(" "), ids: deciding };
}
