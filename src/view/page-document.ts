import { clauseInWords } from "../document/phrasing.js";
import type { Argument, Document, Entity, Section, Span } from "../document/record.js";
import { type Statement, statementsOf } from "../document/statements.js";
import { type Citation, citationOf } from "../store/citation.js";
import { withSentences } from "../text/windows.js";

/** How an annotation fared against gold. `context` is gold's own, drawn only because a miss points at it. */
export type Outcome = "missed" | "false alarm" | "context";

export interface Judged {
  outcome?: Outcome;
  /** `Negation` or `Speculation`, if the event is right and only that is not. */
  fault?: string;
}

export interface Stretch extends Span {
  fragments?: Span[];
}

export interface PageEntity extends Stretch, Judged {
  id: string;
  type: string;
  text: string;
  score?: number;
  norms?: string[];
  species?: string;
}

/** An event, or without a trigger, a relation. */
export interface PageLink extends Judged {
  id: string;
  type: string;
  trigger?: Stretch;
  args: Argument[];
  negated: boolean;
  speculated: boolean;
  words: string;
  score?: number;
  properties: Record<string, string>;
}

/** What the report shows of a document. Offsets are string indices, which a browser counts as Node does. */
export interface PageDocument extends Citation {
  id: string;
  text: string;
  sections: Section[];
  sentences: Span[];
  entities: PageEntity[];
  links: PageLink[];
  /** Relations of the whole document, in words. */
  claims: string[];
  note?: string;
}

/** One row of the table of scores beside a comparison with gold. */
export interface PageScore {
  task: string;
  precision: number;
  recall: number;
  f: number;
  missed: number;
  falseAlarms: number;
}

const stretchOf = ({ start, end, fragments }: Stretch): Stretch => ({ start, end, ...(fragments && { fragments }) });

function pageEntity(entity: Entity): PageEntity {
  const { id, type, text, score, norms, species } = entity;
  return {
    ...{ id, type, text, norms, ...stretchOf(entity) },
    ...(typeof score === "number" && { score }),
    ...(species && { species: String(species) }),
  };
}

function pageLink({ id, type, clause, attributes, score, properties }: Statement, args: Argument[]): PageLink {
  return {
    ...{ id, type, score, negated: clause.negated, speculated: clause.speculated, words: clauseInWords(clause) },
    trigger: clause.trigger && stretchOf(clause.trigger),
    args: [...args, ...attributes].map(({ role, ref }) => ({ role, ref })),
    properties: Object.fromEntries(Object.entries(properties).map(([name, value]) => [name, String(value)])),
  };
}

/** Takes only what is shown, and only in the types expected: reading does not check every field. */
export function pageDocumentOf(document: Document): PageDocument {
  const { id, text, sections = [], entities = [], events = [], relations = [] } = document;
  const statements = statementsOf(document);
  const isPlaced = ({ kind }: Statement): boolean => kind !== "conceptRelation";
  const args = new Map([...events, ...relations].map(({ id, args }) => [id, args]));
  return {
    ...{ id, text, ...citationOf(document) },
    sections: sections.map(({ type, start, end, path }) => ({
      ...{ type, start, end },
      path: Array.isArray(path) ? path.map(String) : undefined,
    })),
    sentences: withSentences(document).sentences.map(stretchOf),
    entities: entities.map(pageEntity),
    links: statements.filter(isPlaced).map((statement) => pageLink(statement, args.get(statement.id)!)),
    claims: statements.filter((statement) => !isPlaced(statement)).map(({ clause }) => clauseInWords(clause)),
  };
}
