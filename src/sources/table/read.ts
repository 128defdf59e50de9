import { LitmillError } from "../../document/errors.js";
import { type Document, type Metadata, RECORD_FORMAT } from "../../document/record.js";
import { articleIds } from "../article-ids.js";
import { type Line, textLines } from "../input/decode.js";
import { type InputFile, inputError } from "../input/file.js";
import { isAmbiguousDate, writtenDate } from "../publication-date.js";
import type { ReadContext } from "../reader.js";
import { SectionedText } from "../sectioned-text.js";
import { type Column, findHeader, type Header, HEADER_LINES } from "./header.js";
import { rowsOf } from "./rows.js";

/** Metadata that is not text, which a cell must not pass for. */
const TYPED_METADATA = ["mesh", "keywords", "publicationTypes", "fullText", "retracted"];
/** What data frames, spreadsheets and Scopus write for a value that is missing. */
const MISSING = /^(-|#?n\/?a|nan|null|none|\[no abstract available\])?$/i;
const isBlank = (cell = ""): boolean => cell.trim() === "";

/** Is told of a cell whose value the record does not get, or not in full. */
type OnUnread = (what: string, value: string) => void;

function knownMetadata(cell: (column: Column) => string | undefined, onUnread: OnUnread): Metadata {
  const known: Metadata = {
    ...articleIds({ pmid: cell("pmid"), pmcid: cell("pmcid"), doi: cell("doi") }),
    title: cell("title"),
    date: writtenDate(cell("date")),
    journal: cell("journal"),
  };
  for (const column of ["pmid", "pmcid", "doi", "date"] as const) {
    const value = cell(column);
    if (value && !known[column]) onUnread(`values that are no ${column}`, value);
  }
  if (isAmbiguousDate(cell("date") ?? "")) onUnread("days and months that could be either way round", cell("date")!);
  return Object.fromEntries(Object.entries(known).filter(([, value]) => value));
}

function toDocument(cells: string[], { names, columns }: Header, defaultId: string, onUnread: OnUnread): Document {
  const filled = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
  const textColumn = columns.text ?? columns.abstract ?? columns.title!;
  if (filled > names.length || cells.length <= textColumn) {
    const advice = "a cell with a separator or a line break in it must be in quotation marks";
    throw new LitmillError(
      "BAD_DOCUMENT",
      `the row has ${cells.length} cells, and the header ${names.length}; ${advice}`,
    );
  }
  function cell(column: Column): string | undefined {
    const value = cells[columns[column] ?? -1]?.trim() || undefined;
    return column !== "id" && MISSING.test(value ?? "") ? undefined : value;
  }
  const used = new Set(Object.values(columns));
  if (columns.text !== undefined) used.delete(columns.abstract!);
  const others = names.flatMap((name, at): [string, string][] =>
    used.has(at) || name === "" || isBlank(cells[at])
      ? []
      : [[TYPED_METADATA.includes(name) ? `${name}Text` : name, cells[at].trim()]],
  );
  const meta: Metadata = { ...Object.fromEntries(others), ...knownMetadata(cell, onUnread) };
  const id = cell("id") ?? meta.pmid ?? meta.pmcid ?? meta.doi ?? defaultId;
  const head = { format: RECORD_FORMAT, id, ...(Object.keys(meta).length > 0 && { meta }) } as const;
  // A text stays as it is, so that offsets hold for the cell.
  if (columns.text !== undefined) return { ...head, text: cells[columns.text] };
  const text = new SectionedText();
  text.add(meta.title, { type: "title", path: [] });
  text.add(cell("abstract"), { type: "abstract", path: [] });
  return { ...head, ...text.build() };
}

function noHeader(top: Line[]): LitmillError {
  const first = top.find(({ text, fault }) => fault ?? !isBlank(text));
  const found = `it begins with ${JSON.stringify(first?.text.slice(0, 120) ?? "")}`;
  const reason = first?.fault?.reason ?? `the table needs a column named "text" or "abstract"; ${found}`;
  return new LitmillError("BAD_INPUT", reason);
}

/** Reads a document from each row of a CSV or TSV file. The header shows the separator, whatever the file's name. */
export async function* readTable(file: InputFile, { stem, onError, onLeftOut }: ReadContext): AsyncGenerator<Document> {
  const lines = textLines(file);
  const top: Line[] = [];
  for (let next; top.length < HEADER_LINES && !(next = await lines.next()).done;) top.push(next.value);
  const header = await findHeader(top.map(({ text }) => text).join("\n"));
  if (!header) throw noHeader(top);
  if (!header.hasText) onLeftOut?.('any text but titles, since it has no column "text" or "abstract"');

  async function* below(): AsyncGenerator<Line> {
    yield* top.slice(header!.line + 1);
    yield* lines;
  }
  const told = new Set<string>();
  const onUnread: OnUnread = (what, value) => {
    if (!told.has(what)) onLeftOut?.(`${what} (such as ${JSON.stringify(value.slice(0, 40))})`);
    told.add(what);
  };
  let count = 0;
  // In a single column nothing separates, so its commas are text even without quotation marks.
  for await (const { line, cells, fault } of rowsOf(below(), header.separator ?? "\0")) {
    // Files that were joined repeat their header.
    if (
      !fault &&
      (cells.every((cell) => isBlank(cell)) || header.names.every((name, at) => name === cells[at]?.trim()))
    )
      continue;
    let document: Document;
    try {
      count++;
      if (fault) throw fault;
      document = toDocument(cells, header, `${stem}-${count}`, onUnread);
    } catch (error) {
      const documentId = cells[header.columns.id ?? header.columns.pmid ?? -1]?.trim().slice(0, 40) || undefined;
      onError(inputError(error, { file: file.path, line, documentId }));
      continue;
    }
    yield document;
  }
}
