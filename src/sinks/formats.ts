import type { Writable } from "node:stream";
import { LitmillError } from "../document/errors.js";
import { isSqliteFile } from "../store/sqlite-file.js";
import type { DocumentSink } from "../stream/stage.js";
import { writeJsonl } from "./jsonl.js";
import { writeSqlite } from "./sqlite.js";
import { writeStandoff } from "./standoff.js";
import type { SinkOptions } from "./text-sink.js";
import { checkTarget, EXPORT_FORMATS, type ExportFormat, writeExport } from "./write.js";

type SinkMaker = (options: SinkOptions) => DocumentSink;

/** Names that promise another format than JSON Lines. */
const NOT_JSONL = /\.(csv|tsv|xml|graphml|mitab|pubtator|html|db|sqlite)(\.gz)?$/i;

function exported(to: ExportFormat): (path?: string) => SinkMaker {
  return (path) => {
    checkTarget(to, path ?? process.stdout);
    return (options) => writeExport(path ?? process.stdout, to, options);
  };
}

/** Each takes the output's path, or none for stdout, and refuses at once what it cannot write to. */
const FORMATS: Record<string, (path?: string) => SinkMaker> = {
  jsonl(path) {
    if (path?.endsWith("/")) {
      throw new LitmillError("BAD_OPTION", "JSON Lines go to one file; for a folder of documents, add --to standoff", {
        file: path,
      });
    }
    return (options) => {
      if (NOT_JSONL.test(path ?? "")) options.onWarning?.(`${path} gets JSON Lines; --to chooses another format`);
      return writeJsonl(path ?? process.stdout, options);
    };
  },
  standoff(path) {
    if (path === undefined) throw new LitmillError("BAD_OPTION", "--to standoff needs --out FOLDER");
    return (options) => writeStandoff(path, options);
  },
  sqlite(path) {
    if (path === undefined || path.endsWith("/")) throw new LitmillError("BAD_OPTION", "--to sqlite needs --out FILE");
    if (/\.gz$/i.test(path)) throw new LitmillError("BAD_OPTION", "a store cannot be compressed", { file: path });
    return (options) => writeSqlite(path, options);
  },
  ...Object.fromEntries(EXPORT_FORMATS.map((to) => [to, exported(to)])),
};

export const OUTPUT_FORMATS = Object.keys(FORMATS);

const EXTENSIONS = new Map(
  Object.entries({
    standoff: "",
    brat: "",
    txm: ".xml",
    "bioc-xml": ".xml",
    "bioc-json": ".json",
    pubannotation: ".json",
    sqlite: ".db",
  }),
);

/** For outputs that litmill names itself. Standoff and brat are folders, and have none. */
export const extensionOf = (format: string): string => EXTENSIONS.get(format) ?? `.${format}`;

export function chooseSink(format: string, path?: string): SinkMaker {
  const name = format.toLowerCase();
  if (name !== "sqlite" && path !== undefined && isSqliteFile(path)) {
    throw new LitmillError("BAD_OPTION", "it is a database; to add to a store, give --to sqlite", { file: path });
  }
  if (Object.hasOwn(FORMATS, name)) return FORMATS[name](path === "-" ? undefined : path);
  throw new LitmillError("BAD_OPTION", `unknown output format "${format}"; choose from ${OUTPUT_FORMATS.join(", ")}`);
}

export type OutputFormat = "jsonl" | "standoff" | "sqlite" | ExportFormat;

export interface WriteOptions extends SinkOptions {
  to: OutputFormat;
}

/** Writes any format to a stream, or to a path as `--out` does. Standoff, brat and SQLite need a path. */
export function write(target: string | Writable, options: WriteOptions): DocumentSink {
  const to = String(options?.to).toLowerCase();
  const makeSink = chooseSink(to, typeof target === "string" ? target : undefined);
  if (typeof target === "string") return makeSink(options);
  return to === "jsonl" ? writeJsonl(target, options) : writeExport(target, to as ExportFormat, options);
}
