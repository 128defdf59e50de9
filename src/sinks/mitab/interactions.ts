import type { Participant, Statement } from "../../document/statements.js";
import type { Lose } from "../losses.js";
import { REACTIONS, TERMS } from "./vocabulary.js";

export interface Interaction {
  type: string;
  /** For a reaction, the enzyme and its target. */
  pair: [Participant, Participant];
  isReaction: boolean;
  /** One pair of several that a complex gives. */
  isExpanded: boolean;
  isNegative: boolean;
}

const BINDING = /^(ppi|bind|binding)$/i;

function bindingType({ properties }: Statement, size: number): string {
  const directness = String(properties.IsDirect).toLowerCase();
  if (size > 2 || directness === "notdirect") return TERMS.association;
  return directness === "direct" ? TERMS.directInteraction : TERMS.physicalAssociation;
}

/** A regulator may act from afar. Only `Catalysis` says that its cause is the enzyme. */
function catalysis({ regulations }: Statement): Statement["core"] | undefined {
  return regulations.at(-1)?.type === "Catalysis" ? regulations.at(-1) : undefined;
}

function pairsOf(statement: Statement): Omit<Interaction, "isNegative">[] {
  const { kind, core } = statement;
  const inRole = (role: string, { participants } = core): Participant[] =>
    participants.filter((participant) => !participant.event && (kind !== "event" || participant.role === role));
  const themes = inRole("Theme");
  if (BINDING.test(core.type)) {
    const shared = { type: bindingType(statement, themes.length), isReaction: false, isExpanded: themes.length > 2 };
    return themes.flatMap((first, at) => themes.slice(at + 1).map((second) => ({ ...shared, pair: [first, second] })));
  }
  const type = kind === "event" && REACTIONS.get(core.type.toLowerCase());
  if (!type) return [];
  return inRole("Cause", catalysis(statement)).flatMap((enzyme) =>
    themes.map((target) => ({ type, isReaction: true, isExpanded: false, pair: [enzyme, target] })),
  );
}

/** The pairs of molecules that a statement says do, or do not, interact. MITAB has no "perhaps" and no "unless". */
export function interactionsOf(statement: Statement, lose: Lose): Interaction[] {
  if (statement.stance === "nested") return [];
  const pairs = pairsOf(statement);
  const { core, regulations, speculated } = statement;
  const links = [...regulations, core];
  const isRegulated = regulations.length > (catalysis(statement) ? 1 : 0);
  const isNegative = links.some(({ negated }) => negated);
  const obstacle =
    (pairs.length === 0 && "statements that are no binding or modification between two molecules") ||
    (speculated && "speculated interactions") ||
    (isRegulated && isNegative && "regulated interactions with a negation");
  if (obstacle) lose(obstacle);
  return obstacle ? [] : pairs.map((pair) => ({ ...pair, isNegative }));
}
