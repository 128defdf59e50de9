import { stringify } from "csv-stringify/sync";
import { offsetsOf } from "../document/offsets.js";
import { textCell } from "../sinks/spreadsheet-cell.js";
import { type Evidence, type MergedStatement, STANCES } from "./results.js";

type Cell = string | number | undefined;

const LIST = " | ";
const amount = (count: number, one: string): string => `${count.toLocaleString("en")} ${one}${count === 1 ? "" : "s"}`;
const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");

/** The properties and attributes of a relation. */
function qualifiers({ properties = {}, attributes = [] }: Partial<Evidence>): string[] {
  const pairs = [...Object.entries(properties), ...attributes.map(({ role, name }) => [role, name])];
  return pairs.map((pair) => pair.join("="));
}

function identified({ participants }: MergedStatement): string[] {
  return [...new Set(participants.filter(({ ids }) => ids.length > 0).map(({ name, ids }) => `${name}=${ids.join()}`))];
}

function evidenceLines(evidence: Evidence): string[] {
  const { stance, document, pmid, date, section, score, retracted, sentence } = evidence;
  const source = [
    pmid === undefined ? document : `PMID ${pmid}`,
    retracted && "RETRACTED",
    date,
    section,
    ...qualifiers(evidence),
    score !== undefined && `score ${score.toFixed(2)}`,
  ];
  const lines = [`  ${stance.padEnd(12)}${source.filter(Boolean).join(", ")}`];
  return sentence === undefined ? lines : [...lines, `    ${sentence}`];
}

function statementText(statement: MergedStatement): string {
  const { words, papers, otherPapers, affirmed, negated, speculated, evidence } = statement;
  const summary = [
    `${amount(papers, "paper")}: ${STANCES.map((stance) => `${statement[stance]} ${stance}`).join(", ")}`,
    affirmed > 0 && negated > 0 && "CONTRADICTED",
    otherPapers > 0 && `${amount(otherPapers, "more paper")} outside the filters`,
    ...identified(statement),
  ];
  const unseen = affirmed + negated + speculated - evidence.length;
  const lines = [
    words,
    `  ${summary.filter(Boolean).join("; ")}`,
    ...evidence.flatMap(evidenceLines),
    ...(unseen > 0 && evidence.length > 0 ? [`  and ${amount(unseen, "more sentence")}`] : []),
  ];
  // Control characters in an article must not reach the terminal.
  return `${lines.map(oneLine).join("\n")}\n`;
}

/** Like every file, it counts code points. */
function statementLine(statement: MergedStatement): string {
  const evidence = statement.evidence.map((item) => {
    const { toCodePoint } = offsetsOf(item.sentence ?? "");
    const spans = item.spans.map((span) => ({ ...span, start: toCodePoint(span.start), end: toCodePoint(span.end) }));
    return { ...item, spans };
  });
  return `${JSON.stringify({ ...statement, evidence })}\n`;
}

function rowOf(statement: MergedStatement, evidence: Partial<Evidence>): Record<string, Cell> {
  const { id, words, types, papers, affirmed, negated, speculated } = statement;
  const { stance, document, pmid, pmcid, doi, date, section, sentence, score, added } = evidence;
  return {
    ...{ id, statement: words, types: types.join(LIST), identifiers: identified(statement).join(LIST) },
    ...{ papers, affirmed, negated, speculated, stance, document, pmid, pmcid, doi, date },
    ...{ retracted: evidence.retracted ? "true" : undefined, section, sentence, score },
    ...{ properties: qualifiers(evidence).join(LIST), added },
  };
}

const COLUMNS =
  "id statement types identifiers papers affirmed negated speculated stance document pmid pmcid doi date retracted section sentence score properties added";

/** A row for each sentence, or for a statement that comes without any. */
export function evidenceTable(statements: MergedStatement[], format: "csv" | "tsv"): string {
  const rows = statements.flatMap((statement) =>
    (statement.evidence.length > 0 ? statement.evidence : [{}]).map((evidence) => rowOf(statement, evidence)),
  );
  return stringify(rows, {
    ...{ header: true, columns: COLUMNS.split(" "), delimiter: format === "csv" ? "," : "\t" },
    ...{ bom: format === "csv", cast: { string: textCell } },
    // Where the list separator is a semicolon, a bare one would begin a cell.
    quoted_match: format === "csv" ? /;/ : undefined,
  });
}

export const RESULT_FORMATS = {
  text: (statements) => statements.map(statementText).join("\n"),
  jsonl: (statements) => statements.map(statementLine).join(""),
  tsv: (statements) => evidenceTable(statements, "tsv"),
  csv: (statements) => evidenceTable(statements, "csv"),
} satisfies Record<string, (statements: MergedStatement[]) => string>;
