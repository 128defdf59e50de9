import { mkdirSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { LitmillError } from "../document/errors.js";
import { writeError } from "../sinks/output-file.js";
import { systemReason } from "../stream/system-reason.js";
import { connect, type Database, loadSqlite } from "./driver.js";
import { APPLICATION_ID, SCHEMA, STORE_FORMAT } from "./schema.js";

export type { Database };

/** Refuses all but a store that this release can read, and a database with nothing in it yet. */
function isBlank(database: Database, file: string): boolean {
  const [application, format, tables] = database
    .prepare("SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version")
    .raw()
    .get() as number[];
  if (application === 0 && tables === 0) return true;
  if (application !== APPLICATION_ID) {
    throw new LitmillError("BAD_INPUT", "it is a database of another program, and no litmill store", { file });
  }
  if (format === STORE_FORMAT) return false;
  const reason = `the store has format ${format}, and this release reads format ${STORE_FORMAT}: update litmill`;
  throw new LitmillError("BAD_INPUT", reason, { file });
}

/** What the system or SQLite says of the file, for its user. Anything else is a bug, and stays as it is. */
export function storeError(cause: unknown, file: string, doing: "read" | "write"): unknown {
  const { sqliteCodeName: code = "", syscall } = cause as { sqliteCodeName?: string; syscall?: string };
  if (!syscall && !code.startsWith("SQLITE_")) return cause;
  if (code === "SQLITE_NOTADB") {
    const advice = doing === "read" ? "make one with --to sqlite" : "it is left as it is";
    return new LitmillError("BAD_INPUT", `it is no SQLite store; ${advice}`, { file, cause });
  }
  if (code.startsWith("SQLITE_BUSY")) {
    return new LitmillError("LOCKED", "another program keeps the store locked", { file, cause });
  }
  if (doing === "write") return writeError(cause, file);
  const reason = code.startsWith("SQLITE_READONLY")
    ? "SQLite must be able to write its -wal and -shm files beside the store"
    : systemReason(cause);
  return new LitmillError("BAD_INPUT", `cannot read: ${reason}`, { file, cause });
}

/** Makes the store if there is none. With `isDurable`, each transaction outlasts a power cut. */
export function openForWriting(file: string, isDurable: boolean): Database {
  loadSqlite();
  let database: Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true });
    // Resolved, since the driver gives names such as ":memory:" another meaning.
    const opened = (database = connect(resolve(file)));
    isBlank(opened, file);
    // With a write-ahead log, readers and the writer do not wait for each other.
    opened.pragma("journal_mode = WAL");
    opened.pragma(`synchronous = ${isDurable ? "FULL" : "NORMAL"}`);
    opened.pragma("cache_size = -65536");
    opened.pragma("wal_autocheckpoint = 16384");
    opened.transaction(() => isBlank(opened, file) && opened.exec(SCHEMA)).immediate();
    return opened;
  } catch (error) {
    database?.close();
    throw storeError(error, file, "write");
  }
}

/** Runs `work` on one state of the store, whatever is written meanwhile. The connection cannot write. */
export function readStore<T>(file: string, work: (database: Database) => T): T {
  loadSqlite();
  const opened: Database[] = [];
  try {
    if (!statSync(file).isFile()) throw new LitmillError("BAD_INPUT", "a store is a file, and this is none", { file });
    opened.push(connect(resolve(file), { readOnly: true }));
    // A store is blank for a moment when its first run starts.
    if (isBlank(opened[0], file)) {
      opened.unshift(connect(":memory:"));
      opened[0].exec(SCHEMA);
    }
    return opened[0].transaction(work)(opened[0]);
  } catch (error) {
    throw storeError(error, file, "read");
  } finally {
    for (const database of opened) database.close();
  }
}
