import { offsetsOf, toCodePoints } from "../document/offsets.js";
import { claimInWords } from "../document/phrasing.js";
import type { Document, Span } from "../document/record.js";
import { clausesIn, entitiesIn, type Participant, type Statement } from "../document/statements.js";
import { statementsWithSentences } from "../sinks/evidence.js";
import { sha256 } from "../stored-files.js";
import { type Citation, citationOf } from "./citation.js";
import { type Claim, claimOf } from "./claim.js";
import { type Concept, conceptOf, termOf } from "./concepts.js";

/** 80 bits: no two of a billion statements will share an id. */
const ID_LENGTH = 20;

export interface Highlight extends Span {
  /** Of the entity, or of the event whose trigger this is. */
  type: string;
  isTrigger?: boolean;
}

export interface EvidenceDetails {
  /** Where the participants and triggers stand in the sentence. */
  spans: Highlight[];
  /** Of a relation, such as `IsDirect` and `IsProven`. */
  properties?: Record<string, string>;
  /** Of a relation: its method, its cell line. */
  attributes?: { role: string; name: string }[];
}

export interface EvidenceRow {
  statement: { id: string; words: string; claim: Claim };
  stance: string;
  annotation: string;
  score?: number;
  source?: string;
  section?: string;
  sentence?: { start: number; text: string };
  details: EvidenceDetails;
}

export interface NameRow {
  concept: Concept;
  kind: "name" | "id";
  name: string;
  term: string;
}

/** All that one document adds to the store, with offsets in code points. */
export interface Rows extends Citation {
  id: string;
  json: string;
  evidence: EvidenceRow[];
  names: NameRow[];
}

function mentionsIn({ clause }: Statement): Participant[] {
  return entitiesIn(clause).flatMap((entity) => (entity.site ? [entity, entity.site] : [entity]));
}

function detailsOf(statement: Statement): EvidenceDetails {
  const { clause, sentence, properties, attributes } = statement;
  const { toCodePoint } = offsetsOf(sentence?.text ?? "");
  const inSentence = ({ start, end }: Span): Span => ({
    start: toCodePoint(start - sentence!.start),
    end: toCodePoint(end - sentence!.start),
  });
  const spans: Highlight[] = [
    ...mentionsIn(statement).flatMap(({ span, type }) => (span ? { ...inSentence(span), type } : [])),
    ...clausesIn(clause).flatMap(({ trigger, type }) =>
      trigger ? { ...inSentence(trigger), type, isTrigger: true } : [],
    ),
  ];
  const values = Object.entries(properties).map(([name, value]) => [name, String(value)] as const);
  return {
    spans: spans.sort((a, b) => a.start - b.start),
    ...(values.length > 0 && { properties: Object.fromEntries(values) }),
    ...(attributes.length > 0 && { attributes: attributes.map(({ role, name }) => ({ role, name })) }),
  };
}

/** A sentence counts once for a statement and stance, though it may name a protein twice. The best score stands. */
function evidenceOf(statements: Statement[], text: string): EvidenceRow[] {
  const { toCodePoint } = offsetsOf(text);
  const rows = new Map<string, EvidenceRow>();
  for (const statement of statements.toSorted((a, b) => (b.score ?? 0) - (a.score ?? 0))) {
    const { stance, score, source, section, sentence } = statement;
    const claim = claimOf(statement.clause);
    const id = sha256(JSON.stringify(claim)).slice(0, ID_LENGTH);
    const key = `${id} ${stance} ${sentence?.start}`;
    if (rows.has(key)) continue;
    rows.set(key, {
      statement: { id, words: claimInWords(statement), claim },
      ...{ stance, score, annotation: statement.id, section: section?.type },
      source: typeof source === "string" ? source : undefined,
      sentence: sentence && { start: toCodePoint(sentence.start), text: sentence.text },
      details: detailsOf(statement),
    });
  }
  return [...rows.values()];
}

function namesOf(statements: Statement[]): NameRow[] {
  const rows = new Map<string, NameRow>();
  for (const mention of statements.flatMap(mentionsIn)) {
    const concept = conceptOf(mention);
    const add = (kind: NameRow["kind"], name: string): void =>
      void rows.set(JSON.stringify([concept.identity, kind, name]), { concept, kind, name, term: termOf(name) });
    add("name", mention.name);
    for (const id of mention.ids) add("id", id);
  }
  return [...rows.values()];
}

/** Throws for a bad document, before the store is touched. */
export function rowsOf(document: Document): Rows {
  // An event that another acts on is stored inside that one, and never as a fact of its own.
  const statements = statementsWithSentences(document).filter(({ stance }) => stance !== "nested");
  return {
    ...citationOf(document),
    id: document.id,
    json: JSON.stringify(toCodePoints(document)),
    evidence: evidenceOf(statements, document.text),
    names: namesOf(statements),
  };
}
