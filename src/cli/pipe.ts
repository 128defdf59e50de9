import { resolve } from "node:path";
import type { Duplex, Readable } from "node:stream";
import type { Command } from "commander";
import { LitmillError } from "../document/errors.js";
import { OUTPUT_FORMATS } from "../sinks/formats.js";
import { INPUT_FORMATS } from "../sources/formats.js";
import type { Counts } from "./counts.js";
import { type Maker, runFlow } from "./flow.js";
import { type JobOptions, runJob } from "./job.js";

/** The options that `addPipeOptions` adds. */
export interface PipeOptions extends JobOptions {
  from?: string;
  to?: string;
  shard?: string;
  gzip?: boolean;
}

/** Adds the options of the input, unless `inputs` is false, and those of the output, whose default format is `to`. */
export function addPipeOptions(command: Command, { inputs = true, to = "jsonl" } = {}): Command {
  if (inputs) {
    command
      .argument("[INPUT...]", "files, folders, .gz or .tar.gz; - or none for stdin")
      .option("--from <format>", `input format, if it cannot be told: ${INPUT_FORMATS.join(", ")}`)
      .option("--shard <I/N>", "do the Ith of N shares of the input; --out is then a folder of parts")
      .option("--gzip", "compress each part")
      // The parts of one command must not pass for those of another.
      .setOptionValue("command", command.name());
  }
  command
    .option("--to <format>", `output format: ${OUTPUT_FORMATS.join(", ")} (default: ${to})`)
    .option("-o, --out <path>", "output file (.gz compresses) or folder (default: stdout)")
    .option("--errors <file>", "list the failures there, as JSON Lines")
    .option("-q, --quiet", "no progress or summary; failures are still reported");
  return to === "jsonl" ? command : command.setOptionValueWithSource("to", to, "default");
}

/**
 * Runs source → transforms → sink for a command, reports on stderr, and sets the exit status.
 * The source is the command's INPUTs, or one of its own making. What stops the whole run is thrown.
 * `options` must hold all of the command's flags, since the parts of a shard are keyed by them.
 */
export async function runPipe(
  source: string[] | Maker<Readable>,
  options: PipeOptions,
  makeTransforms: Maker<Duplex[]> = () => [],
): Promise<Counts> {
  const { from, to, out, shard, gzip, errors } = options;
  if (gzip && (shard === undefined || out === undefined || out === "-")) {
    throw new LitmillError("BAD_OPTION", "--gzip is for a folder of parts; to compress one file, end its name in .gz");
  }
  if (Array.isArray(source) && errors !== undefined && source.some((input) => resolve(input) === resolve(errors))) {
    throw new LitmillError("BAD_OPTION", "--errors would replace an input", { file: errors });
  }
  const accounted = { ...options, isAccounted: true };
  if (shard === undefined || !Array.isArray(source)) {
    return runJob(accounted, (job) => runFlow({ source, from, makeTransforms, to, out }, job));
  }
  const { runShard } = await import("./sharded.js");
  return runJob(accounted, (job) => runShard({ inputs: source, options, makeTransforms }, job));
}
