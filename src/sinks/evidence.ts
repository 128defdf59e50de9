import type { Document } from "../document/record.js";
import { type Statement, statementsOf } from "../document/statements.js";
import { withSentences } from "../text/windows.js";

/** A document's statements, each with its sentence even where the document has none marked. */
export function statementsWithSentences(document: Document): Statement[] {
  return statementsOf(document.events?.length || document.relations?.length ? withSentences(document) : document);
}

/** A relation's properties and attributes, as `IsDirect=Direct`. */
export function qualifiersOf({ properties, attributes }: Statement): string[] {
  const pairs = [...Object.entries(properties), ...attributes.map(({ role, name }) => [role, name])];
  return pairs.map(([name, value]) => `${name}=${value}`);
}
