import { access, constants as fileAccess } from "node:fs/promises";
import { type Duplex, type Readable, Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type ErrorHandler, LitmillError } from "../document/errors.js";
import { chooseSink } from "../sinks/formats.js";
import { parseInputFormat } from "../sources/formats.js";
import { inputError } from "../sources/input/file.js";
import { read } from "../sources/read.js";
import type { Job } from "./job.js";
import type { Progress } from "./progress.js";

/** To be passed on to every stage of the run. */
export interface RunContext {
  onError: ErrorHandler;
  onWarning: (message: string) => void;
  signal: AbortSignal;
}

export type Maker<T> = (context: RunContext) => T | Promise<T>;

/** One pass of documents from a source to a sink. */
export interface Flow {
  /** INPUTs, or a source of the command's own making. */
  source: string[] | Maker<Readable>;
  from?: string;
  makeTransforms: Maker<Duplex[]>;
  to?: string;
  out?: string;
}

async function inputSource(inputs: string[], { from }: Flow, progress: Progress): Promise<Maker<Readable>> {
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

/** Ends when the sink has closed, whether or not the flow failed. */
export async function runFlow(flow: Flow, job: Job): Promise<void> {
  const { source, makeTransforms } = flow;
  const { progress, catchStops, abort } = job;
  const { onWritten, ...handlers } = job.context;
  const makeSink = chooseSink(flow.to ?? "jsonl", flow.out);
  let unreadable = false;
  function onError(error: LitmillError): void {
    unreadable ||= error.code === "BAD_INPUT";
    handlers.onError(error);
  }
  const context = { ...handlers, onError };
  const makeSource = Array.isArray(source) ? await inputSource(source, flow, progress) : source;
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
}
