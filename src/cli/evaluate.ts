import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { LitmillError } from "../document/errors.js";
import { distanceChart } from "../evaluation/analyses/distance-chart.js";
import { DEFAULTS, evaluate, type EvaluateOptions, type Evaluation } from "../evaluation/evaluate.js";
import { nameOfInput } from "../evaluation/predictions/read.js";
import { caveatsOf, formatEvaluation } from "../evaluation/report.js";
import { TASK_NAMES } from "../evaluation/score.js";
import { writeError } from "../sinks/output-file.js";

const SOME_FAILED = 1;

interface Options extends EvaluateOptions {
  json?: boolean;
  distanceSvg?: string;
}

export function define(program: Command): void {
  program
    .command("evaluate")
    .description("score predictions against gold annotations")
    .argument("<GOLD>", "a file, folder, .gz or .tar.gz; - for stdin")
    .argument("[PRED]", "the same, or .a2 files alone, or a ChemProt table; - or none for stdin")
    .requiredOption("--task <task>", TASK_NAMES.join(", "))
    .option("--mode <mode>", "by task: primary (default), strict, task2, task3, core, unordered, concepts, mentions")
    .option("--types <A,B>", "score these types only", addTypes)
    .option("--ignore-types", "entities: match on spans alone")
    .option("--secondary", "entities: also score sites and locations")
    .option("--from <format>", "format of GOLD, if it cannot be told")
    .option("--pred-from <format>", "format of PRED, if it cannot be told")
    .option("--json", "print JSON in place of tables")
    .option("--mistakes", "list misses and false alarms with their sentences")
    .option("--bootstrap", "give 95% intervals, by resampling documents")
    .option("--against <PRED>", "compare with another system by a paired test (repeatable)", addInput)
    .option("--resamples <n>", "rounds of the bootstrap and of the paired test", Number, DEFAULTS.resamples)
    .option("--seed <n>", "seed of the resampling", Number, DEFAULTS.seed)
    .option("--distance", "score by the tokens between the parts of an event or relation")
    .option("--distance-svg <file>", "draw those scores too")
    .option("--bin-width <n>", "tokens per distance bin", Number, DEFAULTS.binWidth)
    .action(run);
}

function addTypes(list: string, earlier: string[] = []): string[] {
  return [
    ...earlier,
    ...list
      .split(",")
      .map((type) => type.trim())
      .filter(Boolean),
  ];
}

function addInput(input: string, earlier: string[] = []): string[] {
  return [...earlier, input];
}

async function run(
  gold: string,
  predicted: string | undefined,
  { json, distanceSvg, ...options }: Options,
): Promise<void> {
  if (predicted === undefined && process.stdin.isTTY) {
    throw new LitmillError("BAD_OPTION", "no predictions: name a file or folder after the gold, or pipe them in");
  }
  const evaluation = await evaluate(gold, predicted ?? "-", {
    ...options,
    distance: options.distance || distanceSvg !== undefined,
    onError(error) {
      say(error.message);
      process.exitCode = SOME_FAILED;
    },
  });
  if (distanceSvg !== undefined) await writeChart(distanceSvg, nameOfInput(predicted ?? "-"), evaluation);

  // Unlike a bare write, console.log takes a closed pipe quietly.
  console.log(json ? JSON.stringify(evaluation, null, 2) : printable(formatEvaluation(evaluation)));
  for (const caveat of caveatsOf(evaluation, options)) say(caveat);
  for (const other of evaluation.comparisons ?? []) {
    for (const caveat of caveatsOf(other, options)) say(`${other.name}: ${caveat}`);
  }
}

async function writeChart(file: string, name: string, evaluation: Evaluation): Promise<void> {
  const systems = [{ name, ...evaluation }, ...(evaluation.comparisons ?? [])];
  const chart = distanceChart(systems.map(({ name, byDistance = [] }) => ({ name, bins: byDistance })));
  try {
    await writeFile(file, chart);
  } catch (cause) {
    throw writeError(cause, file);
  }
}

function say(message: string): void {
  console.error(`litmill: ${printable(message)}`);
}

/** Tables and messages quote input, whose control characters must not reach the terminal. */
function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, " ");
}
