import type { DistanceBin } from "./analyses/distance.js";
import type { Mistake } from "./analyses/mistakes.js";
import type { Interval } from "./analyses/resampling.js";
import type { Score } from "./counts.js";
import type { Comparison, Evaluation } from "./evaluate.js";
import type { Scores } from "./score.js";
import type { TaskOptions } from "./tasks.js";

const COLUMNS = ["gold", "found", "answers", "correct", "precision", "recall", "F"];
const IDS_SHOWN = 3;

/** The scores and the analyses that were asked for, as text to read. */
export function formatEvaluation(evaluation: Evaluation): string {
  const { mistakes = [], intervals, byDistance, comparisons = [] } = evaluation;
  const blocks = [...mistakes.map(formatMistake), formatScores(evaluation)];
  if (intervals) {
    const { precision, recall, f } = intervals;
    blocks.push(`95% intervals: precision ${range(precision)}, recall ${range(recall)}, F ${range(f)}`);
  }
  if (byDistance) blocks.push(formatDistances(byDistance));
  blocks.push(...comparisons.map(formatComparison));
  return blocks.join("\n\n");
}

/** What a reader of the figures should know about how they came about. */
export function caveatsOf({ task, total, classes, documents, leftOut }: Scores, options: TaskOptions): string[] {
  const { gold, withoutPrediction, withoutGold } = documents;
  const caveats: string[] = [];
  if (withoutPrediction.length > 0) {
    const share = `${withoutPrediction.length} of ${gold} gold documents`;
    caveats.push(`no usable prediction for ${share}, counted as misses: ${someOf(withoutPrediction)}`);
  }
  if (withoutGold.length > 0) {
    caveats.push(`no gold for ${withoutGold.length} of the predicted documents, not scored: ${someOf(withoutGold)}`);
  }
  for (const [side, counts] of Object.entries(leftOut)) {
    const reasons = Object.entries(counts).map(([reason, count]) => `${count} × ${reason}`);
    const source = side === "gold" ? "gold" : "predictions";
    if (reasons.length > 0) caveats.push(`left out of the ${source}, as no part of ${task}: ${reasons.join(", ")}`);
  }
  const typesIn = (side: "gold" | "answer") => Object.keys(classes).filter((name) => classes[name][side] > 0);
  if (total.answer > 0 && !typesIn("gold").some((name) => classes[name].answer > 0)) {
    const advice = task === "entities" ? "; --ignore-types matches on spans alone" : "";
    caveats.push(
      `no type in common: gold has ${someOf(typesIn("gold"))}, the predictions ${someOf(typesIn("answer"))}${advice}`,
    );
  }
  const absent = options.types?.filter((type) => ![...typesIn("gold"), ...typesIn("answer")].includes(type)) ?? [];
  if (absent.length > 0 && !options.ignoreTypes) caveats.push(`neither side has the type ${absent.join(" or ")}`);
  return caveats;
}

export function someOf(ids: string[]): string {
  return ids.slice(0, IDS_SHOWN).join(", ") + (ids.length > IDS_SHOWN ? ", …" : "");
}

function formatScores({ task, mode, documents, classes, subtotals, total }: Scores): string {
  const rows = Object.entries(classes).filter(([, { gold, answer }]) => gold + answer > 0);
  if (subtotals) rows.push(["All events", subtotals.events], ["All modifications", subtotals.modifications]);
  const heading = `${task} (${mode}), ${documents.gold} ${documents.gold === 1 ? "document" : "documents"}`;
  return `${heading}\n${scoreTable("class", [...rows, ["TOTAL", total]])}`;
}

function formatDistances(bins: DistanceBin[]): string {
  return scoreTable(
    "tokens between",
    bins.filter(({ gold, answer }) => gold + answer > 0).map((bin) => [bin.tokens, bin]),
  );
}

function formatComparison({ name, total, difference, interval, p, byDistance }: Comparison): string {
  const lead = `${difference > 0 ? "+" : ""}${difference.toFixed(2)}`;
  return [
    `Against ${name} (F ${total.f.toFixed(2)}): ${lead}, 95% interval ${range(interval)}, p = ${p.toPrecision(2)}`,
    ...(byDistance ? [formatDistances(byDistance)] : []),
  ].join("\n");
}

function formatMistake({ kind, document, offset, item, sentence }: Mistake): string {
  return `${kind} in ${document} at ${offset}: ${item}\n  ${sentence}`;
}

function scoreTable(corner: string, rows: [string, Score][]): string {
  return formatTable([
    [corner, ...COLUMNS],
    ...rows.map(([name, { gold, goldMatched, answer, answerMatched, precision, recall, f }]) => [
      name,
      ...[gold, goldMatched, answer, answerMatched].map(String),
      ...[precision, recall, f].map((percent) => percent.toFixed(2)),
    ]),
  ]);
}

/** Names to the left, figures to the right. */
export function formatTable(cells: string[][]): string {
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  return cells
    .map((row) => row.map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join("  "))
    .join("\n");
}

function range([low, high]: Interval): string {
  return `${low.toFixed(2)} to ${high.toFixed(2)}`;
}
