import { WriteStream } from "node:tty";
import picocolors from "picocolors";
import { clauseInWords } from "../document/phrasing.js";
import type { Document, Span } from "../document/record.js";
import { firstPassing, SpanIndex } from "../document/spans.js";
import { type Statement, statementsOf } from "../document/statements.js";
import { withSentences } from "../text/windows.js";
import type { FileFormat } from "./file-format.js";

type Colours = ReturnType<typeof picocolors.createColors>;
type Paint = (text: string) => string;

/** A document's control characters must not reach the terminal. */
const printable = (text: string): string => text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");

/** Where marks overlap, the last one shows. */
function painted(text: string, sentence: Span, marks: SpanIndex<Span & { paint: Paint }>): string {
  const clamp = (at: number): number => Math.min(Math.max(at, sentence.start), sentence.end);
  const cuts = [
    ...new Set([sentence, ...marks.overlapping(sentence)].flatMap(({ start, end }) => [clamp(start), clamp(end)])),
  ].sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, at) => {
    const piece = printable(text.slice(cuts[at], end));
    return marks.at(cuts[at]).at(-1)?.paint(piece) ?? piece;
  });
  return pieces.join("");
}

function statementLine({ clause, stance, score }: Statement, { green, red, yellow, dim }: Colours): string {
  const paint = stance === "negated" ? red : stance === "speculated" ? yellow : green;
  return `    → ${paint(printable(clauseInWords(clause)))}${score === undefined ? "" : dim(`  ${score.toFixed(2)}`)}`;
}

function linesOf(given: Document, colours: Colours): string[] {
  const document = withSentences(given);
  const { id, text, entities = [], events = [] } = document;
  const sentences = document.sentences.toSorted((a, b) => a.start - b.start);
  const marks = [
    ...entities.map((mention) => ({ mention, paint: mention.secondary ? colours.blue : colours.cyan })),
    ...events.map(({ trigger }) => ({ mention: trigger, paint: colours.magenta })),
  ].flatMap(({ mention, paint }) => (mention.fragments ?? [mention]).map(({ start, end }) => ({ start, end, paint })));

  // A statement follows the last sentence that it draws on. One about the whole document follows them all.
  const index = new SpanIndex(marks);
  const following = sentences.map((sentence) => [`  ${painted(text, sentence, index)}`]);
  const general = [`  ${colours.dim("In the whole document:")}`];
  for (const statement of statementsOf(document).filter(({ stance }) => stance !== "nested")) {
    const at = firstPassing(sentences, ({ start }) => start >= (statement.sentence?.end ?? 0)) - 1;
    (following[at] ?? general).push(statementLine(statement, colours));
  }
  return [colours.bold(printable(id)), ...following.flat(), ...(general.length > 1 ? general : [])];
}

/** Each sentence with its statements below it, in colour on a terminal. The words say all that the colours do. */
export const pretty: FileFormat = ({ target }) => {
  const isForced = !["", "0", "false"].includes(process.env.FORCE_COLOR ?? "");
  const colours = picocolors.createColors(isForced || (target instanceof WriteStream && target.hasColors()));
  return { write: (document) => `${linesOf(document, colours).join("\n")}\n\n` };
};
