import { fromCodePoints } from "../document/offsets.js";
import type { Document } from "../document/record.js";
import { termOf } from "./concepts.js";
import type { Database } from "./open.js";

/** Below this share, both of a name's uses and of a concept's, a pairing is taken for a slip in normalising. */
const LEAST_SHARE = 0.1;

export interface Overview {
  documents: number;
  statements: number;
  types: string[];
}

/** The keys of the concepts that a name or identifier stands for. */
export function findConcepts(database: Database, name: string): number[] {
  const sql = `
    WITH uses AS (
      SELECT concept, max(kind = 'id') isId, sum(documents) documents FROM names WHERE term = @term GROUP BY concept
    )
    SELECT concept FROM uses
    WHERE isId
      OR documents >= @share * (SELECT sum(documents) FROM uses)
      OR documents >= @share * (SELECT sum(documents) FROM names WHERE concept = uses.concept AND kind = 'name')`;
  return database
    .prepare(sql)
    .pluck()
    .all({ term: termOf(name), share: LEAST_SHARE }) as number[];
}

const COMMONEST_NAME = "kind = 'name' ORDER BY documents DESC, name LIMIT 1";

export function nameOfConcept(database: Database, key: number): string {
  return database.prepare(`SELECT name FROM names WHERE concept = ? AND ${COMMONEST_NAME}`).pluck().get(key) as string;
}

/** A function from a concept's identity to its commonest spelling and its identifiers. */
export function conceptReader(database: Database): (identity: string) => { name: string; ids: string[] } {
  const find = database.prepare<{ name: string; ids: string }>(
    `SELECT name, ids FROM concepts JOIN names ON concept = key WHERE identity = ? AND ${COMMONEST_NAME}`,
  );
  return (identity) => {
    const { name, ids } = find.get(identity)!;
    return { name, ids: JSON.parse(ids) as string[] };
  };
}

/** The commonest names and identifiers that begin so. */
export function suggestNames(database: Database, beginning: string): string[] {
  const sql = `
    SELECT name, max(documents) FROM names WHERE term >= @term AND term < @term || char(1114111)
    GROUP BY term ORDER BY sum(documents) DESC, term LIMIT 8`;
  const term = termOf(beginning);
  return term.length < 2 ? [] : (database.prepare(sql).pluck().all({ term }) as string[]);
}

export function overviewOf(database: Database): Overview {
  const column = (sql: string): unknown[] => database.prepare(sql).pluck().all();
  return {
    documents: column("SELECT count(*) FROM documents")[0] as number,
    statements: column("SELECT count(*) FROM statements")[0] as number,
    types: column("SELECT DISTINCT type FROM types ORDER BY type") as string[],
  };
}

export function storedDocument(database: Database, id: string): Document | undefined {
  const sql = "SELECT json FROM documents JOIN records ON document = key WHERE id = ?";
  const json = database.prepare(sql).pluck().get(id) as string | undefined;
  return json === undefined ? undefined : fromCodePoints(JSON.parse(json) as Document);
}
