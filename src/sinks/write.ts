import type { Writable } from "node:stream";
import { LitmillError } from "../document/errors.js";
import type { DocumentSink } from "../stream/stage.js";
import { writeBrat } from "./brat/folder.js";
import { type FileFormat, fileFormatSink } from "./file-format.js";
import type { SinkOptions } from "./text-sink.js";

const FORMATS = {
  brat: async () => (await import("./brat/archive.js")).bratArchive,
  "bioc-xml": async () => (await import("./bioc/xml.js")).biocXml,
  "bioc-json": async () => (await import("./bioc/json.js")).biocJson,
  pubtator: async () => (await import("./pubtator.js")).pubtator,
  pubannotation: async () => (await import("./pubannotation.js")).pubannotation,
  txm: async () => (await import("./txm/document.js")).txm,
  tsv: async () => (await import("./table.js")).tsv,
  csv: async () => (await import("./table.js")).csv,
  mitab: async () => (await import("./mitab/rows.js")).mitab,
  graphml: async () => (await import("./graphml.js")).graphml,
  html: async () => (await import("./html.js")).report(),
  pretty: async () => (await import("./pretty.js")).pretty,
} satisfies Record<string, () => Promise<FileFormat>>;

export type ExportFormat = keyof typeof FORMATS;
export const EXPORT_FORMATS = Object.keys(FORMATS) as ExportFormat[];

const ARCHIVE_NAME = /\.(tar|tgz|gz)$/i;

/** Refuses a target that the format cannot be written to. */
export function checkTarget(to: ExportFormat, target: string | Writable): void {
  if (!EXPORT_FORMATS.includes(to)) {
    throw new LitmillError("BAD_OPTION", `unknown output format "${to}"; choose from ${EXPORT_FORMATS.join(", ")}`);
  }
  if (to === "brat" && typeof target !== "string") {
    throw new LitmillError("BAD_OPTION", "--to brat needs --out FOLDER, or --out NAME.tar.gz");
  }
  if (to !== "brat" && typeof target === "string" && target.endsWith("/")) {
    throw new LitmillError("BAD_OPTION", `${to} goes to one file, not to a folder`, { file: target });
  }
}

/** Writes another tool's format to a stream or to a path (`.gz` compresses). For brat, that is a folder or an archive. */
export function writeExport(target: string | Writable, to: ExportFormat, options: SinkOptions): DocumentSink {
  checkTarget(to, target);
  if (to === "brat" && !ARCHIVE_NAME.test(target as string)) return writeBrat(target as string, options);
  return fileFormatSink(to, FORMATS[to], target, options);
}
