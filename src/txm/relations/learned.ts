import type { Link } from "./link.js";
import type { Findings } from "./view.js";

/** The relations of these types that a model has found, in the order of their roles. */
export function learnedLinks({ relations = [], ends }: Findings, types: string[]): Link[] {
  return relations.flatMap(({ type, args, source, score, properties }) => {
    const [first, second] = args.map(({ ref }) => ends.get(ref));
    if (!types.includes(type) || !first || !second || first.entity === second.entity) return [];
    const { sentence } = first.at.start > second.at.start ? first : second;
    return [{ sentence, ends: [first, second], source: source!, score, properties }];
  });
}
