import { type ErrorHandler, LitmillError } from "../document/errors.js";
import { checkLineCount } from "../document/limits.js";
import { filledLines, type Line, wholeText } from "./input/decode.js";
import { type InputFile, inputError } from "./input/file.js";

/** Rows come in any order, so a table is held in memory. */
const MAX_TABLE_BYTES = 64 * 2 ** 20;
const MAX_TABLE_LINES = 2_000_000;

/** A file of annotations whose rows each begin with the id of their document. */
export class AnnotationTable {
  readonly #rows = new Map<string, Line[]>();

  private constructor(
    private readonly path: string,
    private readonly separator: string,
  ) {}

  static async read(file: InputFile, separator: string): Promise<AnnotationTable> {
    const table = new AnnotationTable(file.path, separator);
    const content = await wholeText(file, MAX_TABLE_BYTES);
    checkLineCount(content, MAX_TABLE_LINES, file.path);
    const lines = filledLines(content);
    if (lines.length > 0 && !lines.some(({ text }) => text.includes(separator))) {
      const reason = `its columns must be separated by ${separator === "\t" ? "tabs" : `"${separator}"`}`;
      throw new LitmillError("BAD_INPUT", reason, { file: file.path });
    }
    for (const line of lines) {
      const id = line.text.split(separator, 1)[0].trim();
      const rows = table.#rows.get(id);
      if (rows) rows.push(line);
      else table.#rows.set(id, [line]);
    }
    return table;
  }

  /** Parses the columns after the id in each row of one document, and takes those rows out. */
  take<T>(documentId: string, parse: (columns: string[]) => T): T[] {
    const rows = this.#rows.get(documentId) ?? [];
    this.#rows.delete(documentId);
    return rows.map(({ text, number }) => {
      try {
        return parse(
          text
            .split(this.separator)
            .slice(1)
            .map((column) => column.trim()),
        );
      } catch (error) {
        throw inputError(error, { file: this.path, line: number, documentId });
      }
    });
  }

  /** Rows that no document took mean a lost text, or a damaged id. */
  reportRest(onError: ErrorHandler): void {
    const [first] = this.#rows;
    if (!first) return;
    const [id, [{ number }]] = first;
    const others = this.#rows.size > 1 ? `, nor for ${this.#rows.size - 1} more ids` : "";
    const reason = `there is no text for the id "${id.slice(0, 40)}"${others}`;
    onError(new LitmillError("BAD_DOCUMENT", reason, { file: this.path, line: number }));
  }
}
