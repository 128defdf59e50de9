import { stringify } from "csv-stringify/sync";
import { clauseInWords, participantInWords } from "../document/phrasing.js";
import type { Document } from "../document/record.js";
import { entitiesIn, type Participant, type Statement } from "../document/statements.js";
import { qualifiersOf, statementsWithSentences } from "./evidence.js";
import type { FileFormat } from "./file-format.js";
import { textCell } from "./spreadsheet-cell.js";

type Cell = string | number | boolean | undefined;
type Column = (statement: Statement, document: Document) => Cell;

const EVENT_COLUMNS = new Map(Object.entries({ Cause: "cause", Theme: "theme" }));
const LIST = " | ";
/** Without it, Excel reads a CSV file in the system's old encoding, and spoils every Greek letter. */
const BYTE_ORDER_MARK = "\ufeff";

/** The own participants of the statement's outermost event or relation that go in a pair of columns. */
function participantsIn(column: string, { kind, clause }: Statement): Participant[] {
  const columnOf = ({ role }: Participant, at: number): string =>
    (kind === "event" ? EVENT_COLUMNS.get(role) : ["arg1", "arg2"][at]) ?? "other";
  return clause.participants.filter((participant, at) => columnOf(participant, at) === column);
}

/** The participants' names, and in the same order their identifiers. A nested event has those of its entities. */
function participantColumns(column: string): Record<string, Column> {
  const idsOf = (participant: Participant): string =>
    (participant.event ? entitiesIn(participant.event) : [participant]).flatMap(({ ids }) => ids).join(" ");
  return {
    [column]: (statement) =>
      participantsIn(column, statement)
        .map((participant) => (column === "other" ? `${participant.role}: ` : "") + participantInWords(participant))
        .join(LIST),
    [`${column}_ids`](statement) {
      const ids = participantsIn(column, statement).map(idsOf);
      return ids.some(Boolean) ? ids.map((own) => own || "none").join(LIST) : "";
    },
  };
}

const COLUMNS: Record<string, Column> = {
  document: (_statement, { id }) => id,
  pmid: (_statement, { meta }) => meta?.pmid,
  section: ({ section }) => section?.type,
  id: ({ id }) => id,
  type: ({ type }) => type,
  statement: ({ clause }) => clauseInWords(clause),
  stance: ({ stance }) => stance,
  negated: ({ negated }) => negated,
  speculated: ({ speculated }) => speculated,
  score: ({ score }) => score,
  trigger: ({ clause }) => clause.trigger?.text,
  ...(Object.assign({}, ...["cause", "theme", "arg1", "arg2", "other"].map(participantColumns)) as Record<
    string,
    Column
  >),
  within: ({ within }) => within.map(({ clause }) => clauseInWords(clause)).join(LIST),
  properties: (statement) => qualifiersOf(statement).join(LIST),
  sentence: ({ sentence }) => sentence?.text,
};

function table(delimiter: string, start: string): FileFormat {
  // Where the list separator is a semicolon, a spreadsheet would begin a cell, and perhaps a formula, after a bare one.
  const lines = (rows: string[][]): string =>
    stringify(rows, { delimiter, quoted_match: delimiter === "," ? /;/ : undefined });
  const asText = (cell: Cell): string => (typeof cell === "string" ? textCell(cell) : String(cell ?? ""));
  const columns = Object.values(COLUMNS);
  return () => ({
    head: start + lines([Object.keys(COLUMNS)]),
    write: (document) =>
      lines(
        statementsWithSentences(document).map((statement) =>
          columns.map((column) => asText(column(statement, document))),
        ),
      ),
  });
}

/** A row for each event and relation. */
export const tsv = table("\t", "");
export const csv = table(",", BYTE_ORDER_MARK);
