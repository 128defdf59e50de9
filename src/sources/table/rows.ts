import { finished } from "node:stream/promises";
import { type CsvError, parse } from "csv-parse";
import { LitmillError } from "../../document/errors.js";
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

/** The rows that these lines make. A quoted cell may have several lines, whose ends become line feeds. */
export async function* rowsOf(lines: AsyncIterable<Line>, delimiter: string): AsyncGenerator<Row> {
  const ready: Row[] = [];
  /** The lines that the parser has, and has made no row of. */
  const pending: Line[] = [];
  let size = 0;
  function endRow(cells: string[], lineCount: number, reason?: string): null {
    const own = pending.splice(0, lineCount);
    const broken = reason === undefined ? undefined : new LitmillError("BAD_DOCUMENT", reason);
    ready.push({ line: own[0].number, cells, fault: own.find(({ fault }) => fault)?.fault ?? broken });
    size = 0;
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

  for await (const line of lines) {
    pending.push(line);
    if ((size += line.text.length) > MAX_TEXT_BYTES)
      throw tooLarge(`the row at line ${pending[0].number}`, MAX_TEXT_BYTES);
    await new Promise((resolve) => parser.write(`${line.text}\n`, resolve));
    yield* ready.splice(0);
  }
  await finished(parser.end());
  yield* ready;
}
