import { finished } from "node:stream/promises";
import { type CsvError, parse, type Parser } from "csv-parse";
import { LitmillError } from "../../document/errors.js";
import { MAX_LINES, tooMany } from "../../document/limits.js";
import { type Line, MAX_TEXT_BYTES, tooLarge } from "../input/decode.js";

export interface Row {
  /** Where it begins. */
  line: number;
  cells: string[];
  fault?: LitmillError;
}

const UNCLOSED = 'a cell begins with a quotation mark that is not closed; write such a cell as """…"';

/** Lenient quoting would join rows where a cell merely begins with a quotation mark, up to the next one. */
function swallowedRows(cells: string[], raw: string): boolean {
  return cells.some((cell) => cell.startsWith('"') && cell.includes("\n")) && !raw.includes('"""');
}

/** Makes rows of the lines that it is given. */
function rowParser(delimiter: string, ready: Row[]): { pending: Line[]; parser: Parser } {
  /** The lines that the parser has, and has made no row of. */
  const pending: Line[] = [];
  function endRow(cells: string[], lineCount: number, reason?: string): null {
    const own = pending.splice(0, lineCount);
    const broken = reason === undefined ? undefined : new LitmillError("BAD_DOCUMENT", reason);
    ready.push({ line: own[0].number, cells, fault: own.find(({ fault }) => fault)?.fault ?? broken });
    return null;
  }
  const parser = parse({
    delimiter,
    record_delimiter: "\n",
    raw: true,
    relax_quotes: true,
    relax_column_count: true,
    skip_records_with_error: true,
    on_record(given) {
      const { record, raw } = given as unknown as { record: string[]; raw: string };
      return endRow(record, record.join("").split("\n").length, swallowedRows(record, raw) ? UNCLOSED : undefined);
    },
    on_skip: (error?: CsvError) =>
      void endRow(
        [],
        Infinity,
        error?.code === "CSV_QUOTE_NOT_CLOSED" ? `${UNCLOSED}; the rest is not read` : error?.message,
      ),
  }).resume();
  return { pending, parser };
}

function hasOddQuotes({ text }: Line): boolean {
  let isOdd = false;
  for (let at = text.indexOf('"'); at >= 0; at = text.indexOf('"', at + 1)) isOdd = !isOdd;
  return isOdd;
}

/** The rows that these lines make. A quoted cell may have several lines, whose ends become line feeds. */
export async function* rowsOf(lines: AsyncIterable<Line>, delimiter: string): AsyncGenerator<Row> {
  const ready: Row[] = [];
  let { pending, parser } = rowParser(delimiter, ready);
  let size = 0;
  /** Inside a quoted cell of a row that has been refused. */
  let isSkipping = false;

  /** Gives up the row that has, or begins with, this line. */
  async function refuse(line: Line, fault: LitmillError): Promise<void> {
    const unfinished = [...pending];
    await finished(parser.end());
    // The parser holds a whole row back until it sees the next, and reports an open one as unclosed.
    const open = ready.at(-1)?.cells.length === 0 ? ready.pop() : undefined;
    const own = [...unfinished.filter(({ number }) => open && number >= open.line), line];
    ready.push({ line: own[0].number, cells: [], fault });
    isSkipping = own.filter(hasOddQuotes).length % 2 === 1;
    ({ pending, parser } = rowParser(delimiter, ready));
  }

  for await (const line of lines) {
    if (isSkipping) isSkipping = !hasOddQuotes(line);
    else if ((size += line.text.length) > MAX_TEXT_BYTES) await refuse(line, tooLarge("the row", MAX_TEXT_BYTES));
    else if (pending.length >= MAX_LINES) await refuse(line, tooMany("the row", MAX_LINES, "lines"));
    else {
      pending.push(line);
      await new Promise((resolve) => parser.write(`${line.text}\n`, resolve));
    }
    if (ready.length === 0) continue;
    size = pending.reduce((sum, { text }) => sum + text.length, 0);
    yield* ready.splice(0);
  }
  await finished(parser.end());
  yield* ready;
  if (isSkipping) throw new LitmillError("BAD_INPUT", `${UNCLOSED}; the rest is not read`);
}
