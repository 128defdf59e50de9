-- A store of format 1, as users have them. Every later release must open it: do not change this file.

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

PRAGMA application_id = 1280133452;
PRAGMA user_version = 1;

INSERT INTO documents VALUES (1, '1', 1, '1', NULL, NULL, NULL, NULL, NULL, '2026-01-31', 0, '2026-01-31T03:17:00.000Z');
INSERT INTO documents VALUES (2, '2', 2, '2', NULL, NULL, NULL, NULL, NULL, '2026-01-31', 0, '2026-01-31T03:17:00.000Z');
INSERT INTO documents VALUES (3, '6', 3, '6', NULL, NULL, NULL, NULL, '2010', '2010-12-31', 0, '2026-01-31T03:17:00.000Z');
INSERT INTO records VALUES (1, '{"format":1,"id":"1","text":"SOCS3 inhibited STAT3 phosphorylation.","entities":[{"id":"T1","type":"Protein","start":0,"end":5,"text":"SOCS3","norms":["gene:9021"],"species":"9606"},{"id":"T2","type":"Protein","start":16,"end":21,"text":"STAT3","norms":["gene:6774"],"species":"9606"}],"events":[{"id":"E1","type":"Phosphorylation","trigger":{"start":22,"end":37,"text":"phosphorylation"},"args":[{"role":"Theme","ref":"T2"}],"score":0.9},{"id":"E2","type":"Negative_regulation","trigger":{"start":6,"end":15,"text":"inhibited"},"args":[{"role":"Theme","ref":"E1"},{"role":"Cause","ref":"T1"}],"score":0.8}],"relations":[],"meta":{"pmid":"1"}}');
INSERT INTO records VALUES (2, '{"format":1,"id":"2","text":"IκBα binds NF-κB p65.","entities":[{"id":"T1","type":"Protein","start":0,"end":4,"text":"IκBα"},{"id":"T2","type":"Protein","start":11,"end":20,"text":"NF-κB p65"}],"events":[{"id":"E1","type":"Binding","trigger":{"start":5,"end":10,"text":"binds"},"args":[{"role":"Theme","ref":"T1"},{"role":"Theme2","ref":"T2"}]}],"relations":[],"meta":{"pmid":"2"}}');
INSERT INTO records VALUES (3, '{"format":1,"id":"6","text":"By co-IP, JAK2 met APRF.","entities":[{"id":"T1","type":"Protein","start":10,"end":14,"text":"JAK2","norms":["gene:"]},{"id":"T2","type":"Protein","start":19,"end":23,"text":"APRF","norms":["gene:6774"]},{"id":"T3","type":"Method","start":3,"end":8,"text":"co-IP"}],"events":[],"relations":[{"id":"R1","type":"PPI","args":[{"role":"Arg1","ref":"T1"},{"role":"Arg2","ref":"T2"}],"properties":{"IsPositive":"Positive","IsProven":"Proven","IsDirect":"Direct"},"attributes":[{"name":"MethodEntity","ref":"T3"}]}],"meta":{"pmid":"6","date":"2010"}}');
INSERT INTO sentences VALUES (1, 1, 0, 'SOCS3 inhibited STAT3 phosphorylation.');
INSERT INTO sentences VALUES (2, 2, 0, 'IκBα binds NF-κB p65.');
INSERT INTO sentences VALUES (3, 3, 0, 'By co-IP, JAK2 met APRF.');
INSERT INTO concepts VALUES (1, 'gene:6774', '["gene:6774"]');
INSERT INTO concepts VALUES (2, 'gene:9021', '["gene:9021"]');
INSERT INTO concepts VALUES (3, 'name:ikappabalpha', '[]');
INSERT INTO concepts VALUES (4, 'name:nfkappabp65', '[]');
INSERT INTO concepts VALUES (5, 'name:jak2', '[]');
INSERT INTO names VALUES (1, 'id', 'gene:6774', 'gene:6774', 2);
INSERT INTO names VALUES (1, 'name', 'APRF', 'aprf', 1);
INSERT INTO names VALUES (1, 'name', 'STAT3', 'stat3', 1);
INSERT INTO names VALUES (2, 'id', 'gene:9021', 'gene:9021', 1);
INSERT INTO names VALUES (2, 'name', 'SOCS3', 'socs3', 1);
INSERT INTO names VALUES (3, 'name', 'IκBα', 'ikappabalpha', 1);
INSERT INTO names VALUES (4, 'name', 'NF-κB p65', 'nfkappabp65', 1);
INSERT INTO names VALUES (5, 'name', 'JAK2', 'jak2', 1);
INSERT INTO mentions VALUES (1, 1, 'id', 'gene:6774');
INSERT INTO mentions VALUES (1, 1, 'name', 'STAT3');
INSERT INTO mentions VALUES (1, 2, 'id', 'gene:9021');
INSERT INTO mentions VALUES (1, 2, 'name', 'SOCS3');
INSERT INTO mentions VALUES (2, 3, 'name', 'IκBα');
INSERT INTO mentions VALUES (2, 4, 'name', 'NF-κB p65');
INSERT INTO mentions VALUES (3, 1, 'id', 'gene:6774');
INSERT INTO mentions VALUES (3, 1, 'name', 'APRF');
INSERT INTO mentions VALUES (3, 5, 'name', 'JAK2');
INSERT INTO statements VALUES (1, 'daaf388037c3a3af6658', 1, 1, 0, 0);
INSERT INTO statements VALUES (2, '184569403edab82a30d7', 1, 1, 0, 0);
INSERT INTO statements VALUES (3, '541a8e2084ef3b198f82', 1, 1, 0, 0);
INSERT INTO claims VALUES (1, 'negative regulation by SOCS3 of [phosphorylation of STAT3]', '{"type":"Negative_regulation","args":[{"role":"Cause","concept":"gene:9021"},{"role":"Theme","event":{"type":"Phosphorylation","args":[{"role":"Theme","concept":"gene:6774"}]}}]}');
INSERT INTO claims VALUES (2, 'binding of IκBα and NF-κB p65', '{"type":"Binding","args":[{"role":"Theme","concept":"name:ikappabalpha"},{"role":"Theme","concept":"name:nfkappabp65"}]}');
INSERT INTO claims VALUES (3, 'PPI between APRF and JAK2', '{"type":"PPI","isRelation":true,"args":[{"role":"Arg","concept":"gene:6774"},{"role":"Arg","concept":"name:jak2"}]}');
INSERT INTO types VALUES (2, 'Binding');
INSERT INTO types VALUES (1, 'Negative_regulation');
INSERT INTO types VALUES (1, 'Phosphorylation');
INSERT INTO types VALUES (3, 'PPI');
INSERT INTO participants VALUES (1, 1, 'Theme');
INSERT INTO participants VALUES (3, 1, 'Arg');
INSERT INTO participants VALUES (1, 2, 'Cause');
INSERT INTO participants VALUES (2, 3, 'Theme');
INSERT INTO participants VALUES (2, 4, 'Theme');
INSERT INTO participants VALUES (3, 5, 'Arg');
INSERT INTO evidence VALUES (1, 'affirmed', 1, 'E2', 0.8, NULL, NULL, 1, '2026-01-31T03:17:00.000Z', '{"spans":[{"start":0,"end":5,"type":"Protein"},{"start":6,"end":15,"type":"Negative_regulation","isTrigger":true},{"start":16,"end":21,"type":"Protein"},{"start":22,"end":37,"type":"Phosphorylation","isTrigger":true}]}');
INSERT INTO evidence VALUES (2, 'affirmed', 2, 'E1', NULL, NULL, NULL, 2, '2026-01-31T03:17:00.000Z', '{"spans":[{"start":0,"end":4,"type":"Protein"},{"start":5,"end":10,"type":"Binding","isTrigger":true},{"start":11,"end":20,"type":"Protein"}]}');
INSERT INTO evidence VALUES (3, 'affirmed', 3, 'R1', NULL, NULL, NULL, 3, '2026-01-31T03:17:00.000Z', '{"spans":[{"start":10,"end":14,"type":"Protein"},{"start":19,"end":23,"type":"Protein"}],"properties":{"IsPositive":"Positive","IsProven":"Proven","IsDirect":"Direct"},"attributes":[{"role":"MethodEntity","name":"co-IP"}]}');
