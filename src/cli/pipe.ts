import type { Duplex, Readable } from "node:stream";
import type { Command } from "commander";
import { OUTPUT_FORMATS } from "../sinks/formats.js";
import { INPUT_FORMATS } from "../sources/formats.js";
import type { Counts } from "./counts.js";
import { type Maker, runFlow } from "./flow.js";
import { runJob } from "./job.js";

/** The options that `addPipeOptions` adds. */
export interface PipeOptions {
  from?: string;
  to?: string;
  out?: string;
  errors?: string;
  quiet?: boolean;
}

/** Adds the options of the input, unless `inputs` is false, and those of the output. */
export function addPipeOptions(command: Command, { inputs = true } = {}): Command {
  if (inputs) {
    command
      .argument("[INPUT...]", "files, folders, .gz or .tar.gz; - or none for stdin")
      .option("--from <format>", `input format, if it cannot be told: ${INPUT_FORMATS.join(", ")}`);
  }
  return command
    .option("--to <format>", `output format: ${OUTPUT_FORMATS.join(", ")} (default: jsonl)`)
    .option("-o, --out <path>", "output file (.gz compresses) or folder (default: stdout)")
    .option("--errors <file>", "list the failures there, as JSON Lines")
    .option("-q, --quiet", "no progress or summary; failures are still reported");
}

/**
 * Runs source → transforms → sink for a command, reports on stderr, and sets the exit status.
 * The source is the command's INPUTs, or one of its own making. What stops the whole run is thrown.
 */
export async function runPipe(
  source: string[] | Maker<Readable>,
  options: PipeOptions,
  makeTransforms: Maker<Duplex[]> = () => [],
): Promise<Counts> {
  const { from, to, out } = options;
  return runJob(options, (job) => runFlow({ source, from, makeTransforms, to, out }, job));
}
