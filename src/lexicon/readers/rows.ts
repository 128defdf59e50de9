import { parse } from "csv-parse/sync";
import type { InputFile } from "../../sources/input/file.js";
import { plainType } from "../categories.js";
import { badRow, eachLine, type Reading } from "./reader.js";

const SEPARATORS = ["\t", ",", ";", "|"];
/** Titles and notes may stand above the header. */
const HEADER_LINES = 20;

export interface Layout {
  /** The number of the header's line, or 0 if there is none. */
  headerLine: number;
  separator: string;
  /** In lower case and without marks. */
  columns: string[];
}

/** A row's cell in the first of these columns that the table has. */
export type Row = (...columns: string[]) => string;

function cellsOf(line: string, delimiter: string): string[] | undefined {
  if (!line.includes('"')) return line.split(delimiter);
  const [cells] = parse(line, { delimiter, relax_quotes: true, trim: true, skip_records_with_error: true });
  // NCBI's tables quote nothing, so there a lone quotation mark is part of a name.
  return cells ?? (delimiter === "\t" ? line.split(delimiter) : undefined);
}

const firstLines = (start: string): string[] => start.split(/\r*\n|\r/, HEADER_LINES);

/** The first line of a file's start whose cells, under any separator, are a header that `accepts` takes. */
export function findHeader(start: string, accepts: (columns: string[]) => boolean): Layout | undefined {
  const layouts = firstLines(start).flatMap((line, index) =>
    SEPARATORS.map((separator) => ({
      headerLine: index + 1,
      separator,
      columns: (cellsOf(line, separator) ?? []).map(plainType),
    })),
  );
  return layouts.find(({ columns }) => accepts(columns));
}

export function headerlessLayout(start: string, columns: string[]): Layout {
  const lines = firstLines(start).filter((line) => /^[^#]/.test(line.trim()));
  const separator = SEPARATORS.find((separator) => lines.some((line) => line.includes(separator))) ?? "\t";
  return { headerLine: 0, separator, columns: columns.map(plainType) };
}

export function eachRow(file: InputFile, layout: Layout, reading: Reading, use: (row: Row) => void): Promise<void> {
  const { headerLine, separator, columns } = layout;
  const places = new Map(columns.map((column) => [column, columns.indexOf(column)]));
  return eachLine(file, reading, ({ number, text }) => {
    if (number <= headerLine || text.startsWith("#")) return;
    const cells = cellsOf(text, separator);
    if (!cells) throw badRow("a quotation mark is not closed; a cell cannot have several lines");
    // Empty rows come from spreadsheets, and repeated headers from joining files.
    if (cells.every((cell) => cell.trim() === "")) return;
    if (!/^\d/.test(text) && cells.every((cell, index) => plainType(cell) === (columns[index] ?? ""))) return;
    if (headerLine > 0 && cells.slice(columns.length).some((cell) => cell.trim() !== "")) {
      throw badRow(
        `the row has ${cells.length} cells, and the header ${columns.length}; quote a cell with a separator`,
      );
    }
    use((...wanted) => {
      const column = wanted.find((column) => places.has(column));
      return column === undefined ? "" : (cells[places.get(column)!] ?? "").trim();
    });
  });
}
