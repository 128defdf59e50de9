import type * as Sqlite from "@photostructure/sqlite";
import { FIXES, requireAddon } from "../addons.js";
import { LitmillError, messageOf } from "../document/errors.js";

type Connection = Sqlite.EnhancedDatabaseSync<Sqlite.DatabaseSyncInstance>;

export interface Statement<Row = unknown> {
  run(...parameters: unknown[]): { changes: number; lastInsertRowid: number | bigint };
  get(...parameters: unknown[]): Row | undefined;
  all(...parameters: unknown[]): Row[];
  /** From now on, a row is its first column. */
  pluck(): Statement;
  /** From now on, a row is an array. */
  raw(): Statement;
}

export interface Database extends Pick<Connection, "exec" | "pragma" | "transaction" | "close"> {
  prepare<Row = unknown>(sql: string): Statement<Row>;
}

/** Another writer holds the lock for one document at a time. */
const LOCK_WAIT_MS = 30_000;

/** Loaded on first use, so that all else works without the addon. It is node:sqlite, which Node 20 lacks. */
export function loadSqlite(): typeof Sqlite {
  try {
    return requireAddon("@photostructure/sqlite");
  } catch (cause) {
    const reason = `SQLite's addon did not load (${messageOf(cause).trim().split("\n")[0]})`;
    throw new LitmillError("NO_RUNTIME", `${reason}. Run: ${FIXES.sqlite}`, { cause });
  }
}

/** The driver refuses `undefined`, and would end a text at a NUL. U+FFFD in its place keeps the offsets. */
function bindable(value: unknown): unknown {
  if (typeof value === "string") return value.replaceAll("\0", "\uFFFD");
  if (value === undefined || value === null) return null;
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, named]) => [name, bindable(named)]));
}

function statementOf<Row>(prepared: ReturnType<Connection["prepare"]>): Statement<Row> {
  return {
    run: (...parameters) => prepared.run(...parameters.map(bindable)),
    get: (...parameters) => prepared.get(...parameters.map(bindable)) as Row | undefined,
    all: (...parameters) => prepared.all(...parameters.map(bindable)) as Row[],
    pluck: () => statementOf(prepared.pluck()),
    raw: () => statementOf(prepared.raw()),
  };
}

export function connect(path: string, { readOnly = false } = {}): Database {
  const { DatabaseSync, enhance } = loadSqlite();
  const connection = enhance(
    new DatabaseSync(path, { readOnly, timeout: LOCK_WAIT_MS, allowUnknownNamedParameters: true }),
  );
  return {
    prepare: (sql) => statementOf(connection.prepare(sql)),
    exec: (sql) => connection.exec(sql),
    pragma: (source, options) => connection.pragma(source, options),
    transaction: (work) => connection.transaction(work),
    close() {
      if (connection.isOpen) connection.close();
    },
  };
}
