import { offsetsOf } from "../document/offsets.js";
import { type Claim, rolesOf, typesOf, wordsOf } from "./claim.js";
import { conceptReader, findConcepts } from "./lookup.js";
import { type Database, readStore } from "./open.js";
import { type Search, searchOf, type StoreQuery } from "./query-options.js";
import { type Evidence, type MergedStatement, type Stance, STANCES } from "./results.js";
import type { EvidenceDetails } from "./rows.js";

// The SQL below is put together from fixed phrases alone. Every value is a parameter, and a list is one in JSON.
type Parameters = Record<string, string | number | undefined>;

interface Ranked extends Record<Stance | "key" | "papers" | "allPapers", number> {
  id: string;
}

type EvidenceColumns = Omit<Evidence, keyof EvidenceDetails | "retracted"> & { details: string; retracted: number };

const all = (conditions: (string | false)[]): string => conditions.filter(Boolean).join(" AND ") || "1";
const listed = (parameter: string): string => `(SELECT value FROM json_each(@${parameter}))`;
const sqlLimit = (limit: number): number => (limit === Infinity ? -1 : limit);

function parametersOf(database: Database, search: Search): Parameters {
  const { id, entities, role, types, sections, since, addedSince, minScore } = search;
  const concepts = entities.map((name, index) => [`entity${index}`, JSON.stringify(findConcepts(database, name))]);
  return {
    ...{ id, role, since, addedSince, minScore, types: JSON.stringify(types), sections: JSON.stringify(sections) },
    ...(Object.fromEntries(concepts) as Parameters),
  };
}

/** Conditions on the evidence `e` and its document `d`. */
function evidenceFilters({ since, addedSince, sections, minScore }: Search): string[] {
  return [
    since !== undefined && "d.last_day >= @since",
    addedSince !== undefined && "e.added >= @addedSince",
    sections.length > 0 && `coalesce(e.section, 'other') COLLATE NOCASE IN ${listed("sections")}`,
    !!minScore && "coalesce(e.score, 1) >= @minScore",
  ].filter((condition) => condition !== false);
}

/** Conditions on the statement whose key is in `column`, but for the first entity. The + keeps a look-up short. */
function statementFilters({ id, entities, types }: Search, column: string): string[] {
  const has = (table: string, field: string, parameter: string): string =>
    `EXISTS (SELECT 1 FROM ${table} x WHERE x.statement = ${column} AND +x.${field} IN ${listed(parameter)})`;
  return [
    ...(id === undefined ? [] : [`${column} = (SELECT key FROM statements WHERE id = @id)`]),
    ...(types.length > 0 ? [has("types", "type", "types")] : []),
    ...entities.slice(1).map((_name, index) => has("participants", "concept", `entity${index + 1}`)),
  ];
}

/** The matching statements with their counts: the stored totals, unless a filter leaves out evidence. */
function countingSql(search: Search): string {
  const candidates =
    search.entities.length > 0 &&
    `(SELECT DISTINCT statement FROM participants p WHERE ${all([
      `concept IN ${listed("entity0")}`,
      search.role !== undefined && "role = @role",
      ...statementFilters(search, "p.statement"),
    ])})`;
  const filters = evidenceFilters(search);
  if (filters.length === 0) {
    const counts = "SELECT key, papers, affirmed, negated, speculated FROM";
    return candidates
      ? `${counts} ${candidates} CROSS JOIN statements ON key = statement`
      : `${counts} statements s WHERE ${all(statementFilters(search, "s.key"))}`;
  }
  // CROSS JOIN fixes the order: from the entity's statements, or else from the few rows that are new.
  const source = candidates
    ? `${candidates} c CROSS JOIN evidence e ON e.statement = c.statement CROSS JOIN documents d ON d.key = e.document`
    : search.since !== undefined && search.addedSince === undefined
      ? "documents d CROSS JOIN evidence e ON d.key = e.document"
      : "evidence e CROSS JOIN documents d ON d.key = e.document";
  return `
    SELECT e.statement key, count(DISTINCT d.paper) papers,
      ${STANCES.map((stance) => `sum(e.stance = '${stance}') ${stance}`).join(", ")}
    FROM ${source}
    WHERE ${all([...filters, ...(candidates ? [] : statementFilters(search, "e.statement"))])}
    GROUP BY ${!candidates && (search.since ?? search.addedSince) ? "+" : ""}e.statement`;
}

/** By papers, then by sentences, then in the order in which they entered the store. */
function rank(database: Database, search: Search, parameters: Parameters): (Ranked & { json: string })[] {
  const order = (table: string): string =>
    `ORDER BY ${table}.papers DESC, ${STANCES.map((stance) => `${table}.${stance}`).join(" + ")} DESC, ${table}.key`;
  const sql = `
    SELECT best.*, s.id, s.papers allPapers, claims.json
    FROM (
      SELECT * FROM (${countingSql(search)}) counted
      WHERE ${all(STANCES.map((stance) => search.stances.includes(stance) && `${stance} > 0`))}
      ${order("counted")} LIMIT @limit OFFSET @offset
    ) best
    CROSS JOIN statements s ON s.key = best.key CROSS JOIN claims ON claims.statement = best.key
    ${order("best")}`;
  const page = { limit: sqlLimit(search.limit), offset: Math.min(search.offset, 2 ** 40) };
  return database.prepare<Ranked & { json: string }>(sql).all({ ...parameters, ...page });
}

function evidenceFrom({ details, retracted, ...columns }: EvidenceColumns): Evidence {
  const { spans, ...others } = JSON.parse(details) as EvidenceDetails;
  const { toIndex } = offsetsOf(columns.sentence ?? "");
  return {
    ...(Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== null)) as typeof columns),
    ...(retracted === 1 && { retracted: true }),
    spans: spans.map((span) => ({ ...span, start: toIndex(span.start), end: toIndex(span.end) })),
    ...others,
  };
}

/** The stances take turns at the places, so that one denial shows among a hundred affirmations. */
function shareOut(places: number, counts: Record<Stance, number>): Record<Stance, number> {
  const shares = { affirmed: 0, negated: 0, speculated: 0 };
  let free = Math.min(places, counts.affirmed + counts.negated + counts.speculated);
  for (let turn = 0; free > 0; turn++) {
    const stance = STANCES[turn % STANCES.length];
    if (shares[stance] === counts[stance]) continue;
    shares[stance]++;
    free--;
  }
  return shares;
}

function evidenceReader(database: Database, search: Search, parameters: Parameters): (row: Ranked) => Evidence[] {
  const order = "ORDER BY e.score DESC, e.document DESC, e.annotation";
  const find = database.prepare<EvidenceColumns>(`
    SELECT e.stance, d.id document, e.annotation, d.pmid, d.pmcid, d.doi, d.title, d.journal, d.date, d.retracted,
      e.section, sentences.text sentence, e.score, e.source, e.added, e.details
    FROM (
      SELECT e.* FROM evidence e ${search.since ? "CROSS JOIN documents d ON d.key = e.document" : ""}
      WHERE ${all(["e.statement = @key", "e.stance = @stance", ...evidenceFilters(search)])}
      ${order} LIMIT @share
    ) e
    CROSS JOIN documents d ON d.key = e.document LEFT JOIN sentences ON sentences.key = e.sentence
    ${order}`);
  return (row) =>
    Object.entries(shareOut(search.evidence, row)).flatMap(([stance, share]) =>
      share > 0 ? find.all({ ...parameters, key: row.key, stance, share }).map(evidenceFrom) : [],
    );
}

export function findStatements(database: Database, search: Search): MergedStatement[] {
  const parameters = parametersOf(database, search);
  const [conceptOf, evidenceOf] = [conceptReader(database), evidenceReader(database, search, parameters)];
  return rank(database, search, parameters).map((row) => {
    const { id, papers, allPapers, affirmed, negated, speculated } = row;
    const claim = JSON.parse(row.json) as Claim;
    const participants = rolesOf(claim).map(({ role, concept }) => {
      const { name, ids } = conceptOf(concept);
      return { role, name, ids };
    });
    return {
      ...{ id, words: wordsOf(claim, (identity) => conceptOf(identity).name), types: typesOf(claim), participants },
      ...{ papers, otherPapers: allPapers - papers, affirmed, negated, speculated, evidence: evidenceOf(row) },
    };
  });
}

/** The statements of a store that match, merged across papers, best supported first. */
export async function queryStore(file: string, query: StoreQuery = {}): Promise<MergedStatement[]> {
  const search = searchOf(query);
  return Promise.resolve(readStore(file, (database) => findStatements(database, search)));
}
