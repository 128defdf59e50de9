import { isoDate, periodOf } from "../sources/services/period.js";
import { rolesOf, typesOf } from "./claim.js";
import type { Database, Statement } from "./driver.js";
import type { EvidenceRow, NameRow, Rows } from "./rows.js";

const SQL = {
  findDocument: "SELECT key, added, json FROM documents JOIN records ON document = key WHERE id = ?",
  addDocument: `
    INSERT INTO documents (id, paper, pmid, pmcid, doi, title, journal, date, last_day, retracted, added)
    VALUES (
      @id,
      coalesce(
        (SELECT paper FROM documents WHERE pmid = @pmid OR pmcid = @pmcid OR doi = @doi),
        (SELECT max(paper) + 1 FROM documents),
        1
      ),
      @pmid, @pmcid, @doi, @title, @journal, @date, @lastDay, @retracted, @added
    )`,
  addRecord: "INSERT INTO records VALUES (?, ?)",
  addSentence: "INSERT INTO sentences (document, start, text) VALUES (?, ?, ?)",
  findConcept: "SELECT key FROM concepts WHERE identity = ?",
  addConcept: "INSERT INTO concepts (identity, ids) VALUES (?, ?)",
  addMention: "INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?)",
  addName: "INSERT INTO names VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET documents = documents + 1",
  findStatement: "SELECT key FROM statements WHERE id = ?",
  addStatement: "INSERT INTO statements (id) VALUES (?)",
  addClaim: "INSERT INTO claims VALUES (?, ?, ?)",
  addType: "INSERT OR IGNORE INTO types VALUES (?, ?)",
  addParticipant: "INSERT OR IGNORE INTO participants VALUES (?, ?, ?)",
  addEvidence: "INSERT OR IGNORE INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
  /** Adds a document's evidence to the statements' totals, or with the sign -1 takes it off. */
  count: `
    UPDATE statements SET
      papers = papers + @sign * NOT EXISTS (
        SELECT 1 FROM documents twin CROSS JOIN evidence ON document = twin.key AND statement = statements.key
        WHERE twin.paper = (SELECT paper FROM documents WHERE key = @document) AND twin.key != @document
      ),
      affirmed = affirmed + @sign * own.yes, negated = negated + @sign * own.no, speculated = speculated + @sign * own.maybe
    FROM (
      SELECT statement, sum(stance = 'affirmed') yes, sum(stance = 'negated') no, sum(stance = 'speculated') maybe
      FROM evidence WHERE document = @document GROUP BY statement
    ) own
    WHERE key = own.statement`,
  evidenceOf: `
    SELECT statement, id, stance, min(added) added FROM evidence JOIN statements ON key = statement
    WHERE document = ? GROUP BY statement, stance`,
  uncountNames: `
    UPDATE names SET documents = documents - 1
    WHERE (concept, kind, name) IN (SELECT concept, kind, name FROM mentions WHERE document = ?)
    RETURNING concept`,
  removeDocument: "DELETE FROM documents WHERE key = ?",
  removeUnsupported: "DELETE FROM statements WHERE key = ? AND papers = 0",
  removeUnusedNames: "DELETE FROM names WHERE concept = ? AND documents = 0",
  removeUnnamed: "DELETE FROM concepts WHERE key = ? AND NOT EXISTS (SELECT 1 FROM names WHERE concept = key)",
};

interface Stored {
  key: number;
  added: string;
  json: string;
}

/** When each statement and stance of a document first came. */
type Arrivals = Map<string, string>;

const keyOf = ({ lastInsertRowid }: ReturnType<Statement["run"]>): number => Number(lastInsertRowid);

/** The last day that a date such as "2024-05" or "Spring 2024" may mean. */
function lastDayOf(date = ""): string | undefined {
  const [known] = /\b[12]\d{3}(-\d\d){0,2}/.exec(date) ?? [];
  return known && isoDate(periodOf(known).last);
}

/** Puts documents into a store and takes them out, each in one transaction. */
export class StoreWriter {
  readonly #database: Database;
  readonly #sql: Record<keyof typeof SQL, Statement>;

  constructor(database: Database) {
    this.#database = database;
    const prepared = Object.entries(SQL).map(([name, text]) => [name, database.prepare(text)]);
    this.#sql = Object.fromEntries(prepared) as Record<keyof typeof SQL, Statement>;
  }

  /** Gives the record that this one took the place of. The same record again changes nothing. */
  put(rows: Rows): string | undefined {
    return this.#atomically(rows.id, (earlier) => {
      if (earlier?.json === rows.json) return undefined;
      const now = new Date().toISOString();
      // What the earlier version said already is not new.
      const arrivals: Arrivals = earlier ? this.#remove(earlier.key) : new Map<string, string>();
      const document = this.#addDocument(rows, earlier?.added ?? now);
      const concepts = this.#addNames(document, rows.names);
      const sentences = new Map<string, number>();
      for (const row of rows.evidence) {
        const { stance, annotation, score, source, section, details } = row;
        this.#sql.addEvidence.run(
          ...[this.#statementKey(row, concepts), stance, document, annotation, score, source, section],
          this.#sentenceKey(document, row, sentences),
          arrivals.get(`${row.statement.id} ${stance}`) ?? now,
          JSON.stringify(details),
        );
      }
      this.#sql.count.run({ document, sign: 1 });
      return earlier?.json;
    });
  }

  delete(id: string): void {
    this.#atomically(id, (earlier) => earlier && this.#remove(earlier.key));
  }

  /** Immediate, so that a second writer waits for its turn and does not fail halfway. */
  #atomically<T>(id: string, work: (earlier?: Stored) => T): T {
    return this.#database.transaction(() => work(this.#sql.findDocument.get(id) as Stored | undefined)).immediate();
  }

  #addDocument({ id, pmid, pmcid, doi, title, journal, date, retracted, json }: Rows, added: string): number {
    const lastDay = lastDayOf(date) ?? added.slice(0, 10);
    const fields = { id, pmid, pmcid, doi, title, journal, date, lastDay, retracted: retracted ? 1 : 0, added };
    const key = keyOf(this.#sql.addDocument.run(fields));
    this.#sql.addRecord.run(key, json);
    return key;
  }

  #addNames(document: number, names: NameRow[]): Map<string, number> {
    const { findConcept, addConcept, addMention, addName } = this.#sql;
    const concepts = new Map<string, number>();
    for (const { concept, kind, name, term } of names) {
      const key =
        concepts.get(concept.identity) ??
        (findConcept.pluck().get(concept.identity) as number | undefined) ??
        keyOf(addConcept.run(concept.identity, JSON.stringify(concept.ids)));
      concepts.set(concept.identity, key);
      if (addMention.run(document, key, kind, name).changes > 0) addName.run(key, kind, name, term);
    }
    return concepts;
  }

  #statementKey({ statement: { id, words, claim } }: EvidenceRow, concepts: Map<string, number>): number {
    const known = this.#sql.findStatement.pluck().get(id) as number | undefined;
    if (known !== undefined) return known;
    const key = keyOf(this.#sql.addStatement.run(id));
    this.#sql.addClaim.run(key, words, JSON.stringify(claim));
    for (const type of typesOf(claim)) this.#sql.addType.run(key, type);
    for (const { concept, role } of rolesOf(claim)) this.#sql.addParticipant.run(key, concepts.get(concept), role);
    return key;
  }

  #sentenceKey(document: number, { sentence }: EvidenceRow, known: Map<string, number>): number | undefined {
    if (!sentence) return undefined;
    const { start, text } = sentence;
    const place = `${start} ${text.length}`;
    if (!known.has(place)) known.set(place, keyOf(this.#sql.addSentence.run(document, start, text)));
    return known.get(place);
  }

  /** Also removes the statements, names and concepts that only this document had. */
  #remove(document: number): Arrivals {
    const sql = this.#sql;
    const evidence = sql.evidenceOf.all(document) as { statement: number; id: string; stance: string; added: string }[];
    sql.count.run({ document, sign: -1 });
    const concepts = new Set(sql.uncountNames.pluck().all(document));
    sql.removeDocument.run(document);
    for (const { statement } of evidence) sql.removeUnsupported.run(statement);
    for (const concept of concepts) {
      sql.removeUnusedNames.run(concept);
      sql.removeUnnamed.run(concept);
    }
    return new Map(evidence.map(({ id, stance, added }) => [`${id} ${stance}`, added]));
  }
}
