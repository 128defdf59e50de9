/** In `PRAGMA user_version`. It also stands for how claims, their ids and terms are made: they are stored. */
export const STORE_FORMAT = 1;
/** In `PRAGMA application_id`: "LMIL". */
export const APPLICATION_ID = 0x4c4d494c;

/** docs/store.md explains each column. */
export const SCHEMA = `
CREATE TABLE documents (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  paper INTEGER NOT NULL,
  pmid TEXT,
  pmcid TEXT,
  doi TEXT COLLATE NOCASE,
  title TEXT,
  journal TEXT,
  date TEXT,
  last_day TEXT NOT NULL,
  retracted INTEGER NOT NULL,
  added TEXT NOT NULL
) STRICT;
CREATE INDEX documents_by_paper ON documents (paper);
CREATE INDEX documents_by_pmid ON documents (pmid);
CREATE INDEX documents_by_pmcid ON documents (pmcid);
CREATE INDEX documents_by_doi ON documents (doi);
CREATE INDEX documents_by_last_day ON documents (last_day);

CREATE TABLE records (
  document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
  json TEXT NOT NULL
) STRICT;

CREATE TABLE sentences (
  key INTEGER PRIMARY KEY,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  start INTEGER NOT NULL,
  text TEXT NOT NULL
) STRICT;
CREATE INDEX sentences_by_document ON sentences (document);

CREATE TABLE concepts (
  key INTEGER PRIMARY KEY,
  identity TEXT NOT NULL UNIQUE,
  ids TEXT NOT NULL
) STRICT;

CREATE TABLE names (
  concept INTEGER NOT NULL REFERENCES concepts ON DELETE CASCADE,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  term TEXT NOT NULL,
  documents INTEGER NOT NULL,
  PRIMARY KEY (concept, kind, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX names_by_term ON names (term);

CREATE TABLE mentions (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  concept INTEGER NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (document, concept, kind, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE statements (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  papers INTEGER NOT NULL DEFAULT 0,
  affirmed INTEGER NOT NULL DEFAULT 0,
  negated INTEGER NOT NULL DEFAULT 0,
  speculated INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX statements_by_rank ON statements (papers DESC, affirmed + negated + speculated DESC);

CREATE TABLE claims (
  statement INTEGER PRIMARY KEY REFERENCES statements ON DELETE CASCADE,
  words TEXT NOT NULL,
  json TEXT NOT NULL
) STRICT;

CREATE TABLE types (
  statement INTEGER NOT NULL REFERENCES statements ON DELETE CASCADE,
  type TEXT NOT NULL COLLATE NOCASE,
  PRIMARY KEY (statement, type)
) STRICT, WITHOUT ROWID;
CREATE INDEX types_by_type ON types (type);

CREATE TABLE participants (
  statement INTEGER NOT NULL REFERENCES statements ON DELETE CASCADE,
  concept INTEGER NOT NULL REFERENCES concepts,
  role TEXT NOT NULL COLLATE NOCASE,
  PRIMARY KEY (statement, concept, role)
) STRICT, WITHOUT ROWID;
CREATE INDEX participants_by_concept ON participants (concept);

CREATE TABLE evidence (
  statement INTEGER NOT NULL REFERENCES statements,
  stance TEXT NOT NULL,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  annotation TEXT NOT NULL,
  score REAL,
  source TEXT,
  section TEXT COLLATE NOCASE,
  sentence INTEGER,
  added TEXT NOT NULL,
  details TEXT NOT NULL,
  PRIMARY KEY (statement, stance, document, annotation)
) STRICT, WITHOUT ROWID;
CREATE INDEX evidence_by_document ON evidence (document, statement);
CREATE INDEX evidence_by_added ON evidence (added);

PRAGMA application_id = ${APPLICATION_ID};
PRAGMA user_version = ${STORE_FORMAT};
`;
