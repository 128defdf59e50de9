import { createReadStream } from "node:fs";
import { type Info, parse } from "csv-parse/sync";
import { type ErrorHandler, LitmillError, messageOf } from "../../document/errors.js";
import { decompress } from "../input/bytes.js";
import { filledLines, type Line, wholeText } from "../input/decode.js";
import { noSiblings } from "../input/file.js";
import { normalIdentifier, notAnIdentifier } from "./identifiers.js";

const MAX_BYTES = 64 * 2 ** 20;
/** With so many bad lines and no id, the file is something else. */
const MAX_BAD_START = 20;
/** Best first. */
const HEADINGS = [/^(?:pmid|pubmed[ _]?id)s?$/i, /^pmc[ _]?ids?$/i, /^dois?$/i];
/** But not a spreadsheet's `#N/A` or `#REF!`. */
const COMMENT = /^\s*#(?![A-Z/\d]+[!?]|N\/A)/;
/** The semicolon in old Wiley DOIs, which end as `3.0.CO;2-X` does, is no separator. */
const SEPARATOR = /[\s",|]+|;(?!2-)/;
const GROUPED_DIGITS = /(?:^|[\s",;|])(\d{1,3}(?:[,\s]\d{3})+)(?:$|[\s",;|])/;

/** What stands on one line where ids should. */
interface Row {
  line: number;
  items: string[];
}

function listRow({ number: line, text }: Line): Row {
  // 12,345,678 could be one id or three, so it stays whole and is refused.
  const grouped = GROUPED_DIGITS.exec(text)?.[1];
  const labelsJoined = text.replace(/\b(pmid|pmcid|doi)(?::\s*| (?=\d|PMC\d))/gi, "$1:");
  return { line, items: grouped ? [grouped] : labelsJoined.split(SEPARATOR).filter(Boolean) };
}

/** Of each row, the best id column that is filled. Other columns hold years and counts, which would pass for PMIDs. */
function tableRows(text: string, header: Line, file: string): Row[] {
  const delimiter = /[\t,;|]/.exec(header.text.replace(/"[^"]*"/g, ""))?.[0] ?? ",";
  const options = { delimiter, from_line: header.number, relax_column_count: true, relax_quotes: true, info: true };
  let rows: { record: string[]; info: Info }[];
  try {
    rows = parse(text.replace(/\r\n?/g, "\n"), options) as unknown as typeof rows;
  } catch (cause) {
    throw new LitmillError("BAD_INPUT", `the table is malformed: ${messageOf(cause)}`, { file, cause });
  }
  const headings = rows[0].record.map((heading) => heading.trim());
  const columns = HEADINGS.map((pattern) => headings.findIndex((heading) => pattern.test(heading)));
  return rows.slice(1).flatMap(({ record, info: { lines: line } }) => {
    const cells = record.map((cell) => cell.trim());
    if (cells.every((cell) => cell === "") || COMMENT.test(cells[0])) return [];
    const column = columns.find((column) => cells[column]);
    // A row that is longer than the header has a separator inside a cell.
    if (column === undefined || cells.slice(headings.length).some(Boolean))
      return { line, items: [cells.join(delimiter)] };
    const isPmcNumber = /^pmc/i.test(headings[column]) && /^\d+$/.test(cells[column]);
    return { line, items: [isPmcNumber ? `PMC${cells[column]}` : cells[column]] };
  });
}

function rowsOf(text: string, file: string): Row[] {
  const lines = filledLines(text).filter(({ text }) => !COMMENT.test(text));
  const isHeader = ({ text }: Line): boolean =>
    text.split(/[\t,;|"]/).some((cell) => HEADINGS.some((pattern) => pattern.test(cell.trim())));
  const first = lines.at(0);
  return first && isHeader(first) ? tableRows(text, first, file) : lines.map(listRow);
}

/** The ids in a list or table, in a file or, for `-`, on stdin. A line with a bad id is reported, and not used. */
export async function readIdFile(path: string, onError: ErrorHandler): Promise<string[]> {
  const file = path === "-" ? "stdin" : path;
  const open = (): AsyncIterable<Buffer> => decompress(path === "-" ? process.stdin : createReadStream(path));
  const text = await wholeText({ path: file, name: file, named: true, open, siblings: noSiblings }, MAX_BYTES);
  const ids: string[] = [];
  let badLines = 0;
  for (const { line, items } of rowsOf(text, file)) {
    const found = items.map(normalIdentifier);
    if (found.every((id) => id !== undefined)) {
      for (const id of found) ids.push(id);
      continue;
    }
    const bad = items[found.indexOf(undefined)];
    const advice = /^\d[\d\s,.e+]+$/i.test(bad) ? "; write a PMID as plain digits, one a line" : "";
    onError(new LitmillError("BAD_DOCUMENT", notAnIdentifier(bad) + advice, { file, line }));
    if (++badLines === MAX_BAD_START && ids.length === 0) break;
  }
  if (ids.length === 0 && badLines > 0) throw new LitmillError("BAD_INPUT", "this is not a list of ids", { file });
  return ids;
}
