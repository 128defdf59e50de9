import { fstatSync } from "node:fs";
import { access, constants as fileAccess, stat } from "node:fs/promises";
import { type Duplex, type Readable, Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import type { RecipeContext } from "../schedule/recipe.js";
import { chooseSink } from "../sinks/formats.js";
import { JsonLines } from "../sinks/jsonl.js";
import { parseInputFormat } from "../sources/formats.js";
import { inputError } from "../sources/input/file.js";
import type { Share } from "../sources/input/walk.js";
import { read, readShare, readUnparsed } from "../sources/read.js";
import { WorkerStage } from "../workers/stage.js";
import type { Job } from "./job.js";
import type { Progress } from "./progress.js";

/** To be passed on to every stage of the run. */
export type RunContext = Omit<RecipeContext, "onWritten">;

export type Maker<T> = (context: RunContext) => T | Promise<T>;

/** One pass of documents from a source to a sink. */
export interface Flow {
  /** INPUTs, a source of the command's own making, or one shard's share of the INPUTs. */
  source: string[] | Maker<Readable> | { share: Share };
  from?: string;
  makeTransforms: Maker<Duplex[]>;
  to?: string;
  out?: string;
}

/** Refuses what cannot be opened before anything else starts. No input means stdin. */
async function checkedInputs(inputs: string[]): Promise<string[]> {
  if (inputs.length === 0 && process.stdin.isTTY) {
    throw new LitmillError("BAD_OPTION", "no input: name a file or folder, pipe one in, or give - to type it");
  }
  for (const file of inputs.filter((input) => input !== "-")) {
    await access(file, fileAccess.R_OK).catch((error) => Promise.reject(inputError(error, { file })));
  }
  return inputs.length > 0 ? inputs : ["-"];
}

/** Whether the input is all there already, unlike a pipe's. */
async function isOnDisk(inputs: string[] | Share): Promise<boolean> {
  if (!Array.isArray(inputs)) return !inputs.readsStdin;
  for (const input of inputs) {
    const kind = input === "-" ? fstatSync(0) : await stat(input).catch(() => undefined);
    if (!kind?.isFile() && !kind?.isDirectory()) return false;
  }
  return true;
}

function whenEmpty(check: () => void): Duplex {
  let any = false;
  return new Transform({
    objectMode: true,
    highWaterMark: 1,
    transform(document, _encoding, done) {
      any = true;
      done(null, document);
    },
    flush(done) {
      try {
        if (!any) check();
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });
}

/** Everything before the sink. */
async function makeStages(flow: Flow, handlers: RunContext, progress: Progress): Promise<Readable[]> {
  const { source, makeTransforms, to = "jsonl" } = flow;
  let unreadable = false;
  function onError(error: LitmillError): void {
    unreadable ||= error.code === "BAD_INPUT";
    handlers.onError(error);
  }
  /** Fails a run whose inputs were all unreadable, before its sink replaces an earlier result with nothing. */
  function onEmpty(): void {
    if ("share" in source) return;
    if (unreadable || (progress.counts.skipped > 0 && progress.counts.failed === 0)) {
      throw new LitmillError("BAD_INPUT", "no document could be read");
    }
  }
  const context = { ...handlers, onError };
  if (typeof source === "function") {
    const transforms = await makeTransforms(context);
    return [await source(context), whenEmpty(onEmpty), ...transforms];
  }

  const from = flow.from === undefined ? undefined : parseInputFormat(flow.from);
  const inputs = "share" in source ? source.share : await checkedInputs(source);
  const options = { ...context, from, onSkip: () => progress.skipped() };
  const isAllThere = await isOnDisk(inputs);
  const transforms = await makeTransforms(context);
  const [first] = transforms;
  if (first instanceof WorkerStage) {
    first.sendsOnlyFullBatches = isAllThere;
    // The workers parse and serialise too, and this thread only moves bytes.
    if (transforms.length === 1 && to.toLowerCase() === "jsonl") {
      first.passBytes({ onRead: context.onRead, onEmpty });
      return [readUnparsed(inputs, options), first];
    }
  }
  return [
    Array.isArray(inputs) ? read(inputs, options) : readShare(inputs, options),
    whenEmpty(onEmpty),
    ...transforms,
  ];
}

/** Ends when the sink has closed, whether or not the flow failed. */
export async function runFlow(flow: Flow, job: Job): Promise<void> {
  const { progress, catchStops, abort } = job;
  const { onWritten: countDocument, ...context } = job.context;
  const makeSink = chooseSink(flow.to ?? "jsonl", flow.out);
  const stages = await makeStages(flow, context, progress);
  catchStops();
  const onWritten = (item: Document): void =>
    item instanceof JsonLines ? progress.add(item.tally) : countDocument(item);
  const sink = makeSink({ ...context, onWritten });
  const closed = new Promise((resolve) => sink.once("close", resolve));
  try {
    await pipeline([...stages, sink]);
  } catch (error) {
    abort();
    await closed;
    throw error;
  }
}
