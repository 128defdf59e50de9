import { access, constants as fileAccess } from "node:fs/promises";
import { type Duplex, type Readable, Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { type ErrorHandler, LitmillError } from "../document/errors.js";
import { chooseSink, OUTPUT_FORMATS } from "../sinks/formats.js";
import { INPUT_FORMATS, parseInputFormat } from "../sources/formats.js";
import { inputError } from "../sources/input/file.js";
import { read } from "../sources/read.js";
import { runJob } from "./job.js";
import type { Counts, Progress } from "./progress.js";

/** The options that `addPipeOptions` adds. */
export interface PipeOptions {
  from?: string;
  to?: string;
  out?: string;
  quiet?: boolean;
}

/** To be passed on to every stage of the run. */
export interface RunContext {
  onError: ErrorHandler;
  onWarning: (message: string) => void;
  signal: AbortSignal;
}

type Maker<T> = (context: RunContext) => T | Promise<T>;

/** Adds `INPUT…`, `--from`, `--to`, `--out` and `--quiet`; with `inputs: false`, only the last three. */
export function addPipeOptions(command: Command, { inputs = true } = {}): Command {
  if (inputs) {
    command
      .argument("[INPUT...]", "files, folders, .gz or .tar.gz; - or none for stdin")
      .option("--from <format>", `input format, if it cannot be told: ${INPUT_FORMATS.join(", ")}`);
  }
  return command
    .option("--to <format>", `output format: ${OUTPUT_FORMATS.join(", ")} (default: jsonl)`)
    .option("-o, --out <path>", "output file (.gz compresses) or folder (default: stdout)")
    .option("-q, --quiet", "no progress or summary; failures are still reported");
}

async function inputSource(inputs: string[], { from }: PipeOptions, progress: Progress): Promise<Maker<Readable>> {
  const format = from === undefined ? undefined : parseInputFormat(from);
  if (inputs.length === 0 && process.stdin.isTTY) {
    throw new LitmillError("BAD_OPTION", "no input: name a file or folder, pipe one in, or give - to type it");
  }
  for (const file of inputs.filter((input) => input !== "-")) {
    await access(file, fileAccess.R_OK).catch((error) => Promise.reject(inputError(error, { file })));
  }
  return (context) =>
    read(inputs.length > 0 ? inputs : "-", { ...context, from: format, onSkip: () => progress.skipped() });
}

/** Fails a run whose inputs were all unreadable, before its sink replaces an earlier result with nothing. */
function requireInput(unreadable: () => boolean): Duplex {
  let any = false;
  return new Transform({
    objectMode: true,
    highWaterMark: 1,
    transform(document, _encoding, done) {
      any = true;
      done(null, document);
    },
    flush: (done) => done(!any && unreadable() ? new LitmillError("BAD_INPUT", "no document could be read") : null),
  });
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
  const makeSink = chooseSink(options.to ?? "jsonl", options.out);
  return runJob(options, async ({ context: { onWritten, ...handlers }, progress, catchStops, abort }) => {
    let unreadable = false;
    function onError(error: LitmillError): void {
      unreadable ||= error.code === "BAD_INPUT";
      handlers.onError(error);
    }
    const context = { ...handlers, onError };
    const makeSource = Array.isArray(source) ? await inputSource(source, options, progress) : source;
    const transforms = await makeTransforms(context);
    const documents = await makeSource(context);
    catchStops();
    const sink = makeSink({ ...context, onWritten });
    const closed = new Promise((resolve) => sink.once("close", resolve));
    const guard = requireInput(() => unreadable || (progress.counts.skipped > 0 && progress.counts.failed === 0));
    try {
      await pipeline([documents, guard, ...transforms, sink]);
    } catch (error) {
      abort();
      await closed;
      throw error;
    }
  });
}
