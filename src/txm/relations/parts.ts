// FRAG and CHILD-PARENT: from a fragment or a mutant to the protein that it is made of.
import type { Entity } from "../../document/record.js";
import { contains } from "../../document/spans.js";
import { NAME_TYPES } from "../scheme.js";
import type { Sentence } from "../sentences.js";
import { endAt, type Link } from "./link.js";

const PARENT_FIRST = /^('s |[ -]| ?\(((residues|amino acids|a\.?a\.?) ?)?)$/;
const PART_FIRST = /^\)?( mutants?| mutations?)? (of|in|from) (the |human |mouse |murine |yeast )?$/;

const partsIn = (sentence: Sentence): Entity[] => sentence.ofType("Fragment", "Mutant");

function statedParent(sentence: Sentence, part: Entity): Entity | undefined {
  const names = sentence.ofType(...NAME_TYPES);
  const inside = names.find((name) => contains(part, name));
  // "the Ubc9-binding domain of RanBP2"
  const isPartner = inside && /^[ -](binding|interact)/.test(sentence.after(inside));
  return (
    (isPartner ? undefined : inside) ??
    names.find(
      (name) =>
        name !== inside && (name.start < part.start ? PARENT_FIRST : PART_FIRST).test(sentence.between(name, part)),
    )
  );
}

/** Whether the sentence has a part whose parent only a model can choose. */
export function hasLoosePart(sentence: Sentence): boolean {
  return partsIn(sentence).some((part) => !statedParent(sentence, part));
}

/** The parent is the name at the part; else the model's choice; else the one protein of the sentence before. */
export function partLinks(sentence: Sentence, learned: Link[]): Link[] {
  return partsIn(sentence).flatMap((part): Link[] => {
    const linkTo = (parent: Entity, rule: string): Link[] => [
      { sentence, ends: [endAt(part), endAt(parent)], source: `rule:${rule}` },
    ];
    const stated = statedParent(sentence, part);
    if (stated) return linkTo(stated, "adjacent-parent");
    const chosen = learned.filter(({ ends }) => ends[0].entity === part);
    if (chosen.length > 0 || sentence.ofType(...NAME_TYPES).length > 0) return chosen;
    const earlier = sentence.previous?.ofType(...NAME_TYPES) ?? [];
    return new Set(earlier.map(({ text }) => text)).size === 1 ? linkTo(earlier.at(-1)!, "previous-sentence") : [];
  });
}
