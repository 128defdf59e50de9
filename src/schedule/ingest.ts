import { type Duplex, Writable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { callbackify, promisify } from "node:util";
import { type ErrorHandler, failOnError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import type { SinkOptions } from "../sinks/text-sink.js";
import { deliverySource } from "../sources/services/fetch.js";
import { type FetchOptions, settingsOf } from "../sources/services/options.js";
import { BUFFERED_DOCUMENTS } from "../stream/stage.js";
import { InFlight } from "./in-flight.js";
import { chooseOutput, type Output } from "./outputs.js";
import { State } from "./state.js";

/** A commit costs a few syncs, and a kill costs the work since the last one. */
const COMMIT_INTERVAL_MS = 1000;
const DOCUMENTS_A_COMMIT = 1000;

export interface IngestOptions extends FetchOptions, SinkOptions {
  /** The folder that remembers what has been delivered. */
  state: string;
  /** A JSON Lines file or a store to add to, or a folder for standoff. Default: stdout. */
  out?: string;
  /** Default: `jsonl`. */
  to?: "jsonl" | "standoff" | "sqlite";
  /** Passed on to the stages. */
  onDrop?: (reason: string, count: number) => void;
  /** Makes the stages between source and output. Pass the argument on to each, so that failed documents come again. */
  stages?: (options: { onError: ErrorHandler } & Pick<IngestOptions, "onDrop" | "signal">) => Duplex[];
}

/** The last stage: writes to the output, and moves the state on behind what the output has made durable. */
function committingSink(output: Output, inFlight: InFlight, state: State): Writable {
  let due = performance.now() + COMMIT_INTERVAL_MS;
  let written = 0;
  let working: Promise<unknown> = Promise.resolve();

  async function settle(ticket?: number): Promise<void> {
    const { keys, position } = inFlight.settle(ticket);
    await state.note(keys, position);
    if (ticket === undefined || output.keepsWhatIsSynced) {
      await output.sync();
      await state.commit();
    }
    due = performance.now() + COMMIT_INTERVAL_MS;
    written = 0;
  }

  async function write(arrived: Document): Promise<void> {
    const { document, follows } = inFlight.arrive(arrived);
    if (follows !== undefined && (written >= DOCUMENTS_A_COMMIT || performance.now() >= due)) await settle(follows);
    written++;
    await promisify<void>((done) => output.sink.write(document, (error) => done(error, undefined)))();
  }

  async function finish(): Promise<void> {
    await finished(output.sink.end());
    await settle();
  }

  async function cleanUp(): Promise<void> {
    output.sink.destroy();
    // The lock must outlast a commit that is under way, and every write to a file. A full pipe may never drain.
    if (output.keepsWhatIsSynced) await Promise.allSettled([working, finished(output.sink)]);
    await output.abandon?.();
  }

  const sink = new Writable({
    objectMode: true,
    highWaterMark: BUFFERED_DOCUMENTS,
    write: (document: Document, _encoding, done) => callbackify(() => (working = write(document)))(done),
    final: callbackify(() => (working = finish())),
    destroy: (error, done) => callbackify(cleanUp)(() => done(error)),
  });
  output.sink.on("error", (error) => sink.destroy(error));
  return sink;
}

/**
 * Fetches what earlier runs on the same state have not delivered, and passes it through the stages to the output.
 * A file, folder or store gets each record exactly once, wherever a run is killed.
 */
export async function ingest(options: IngestOptions): Promise<void> {
  const { signal, onWritten, onDrop, onError: report = failOnError } = options;
  const settings = settingsOf(options);
  const openOutput = chooseOutput(options.to ?? "jsonl", options.out);
  const state = await State.open(options.state, settings);
  const inFlight = new InFlight();
  const onError: ErrorHandler = (error) => {
    inFlight.fail(error.place.documentId);
    report(error);
  };
  try {
    const sink = committingSink(await openOutput(state, { onError, onWritten }), inFlight, state);
    const closed = new Promise((resolve) => sink.once("close", resolve));
    try {
      signal?.throwIfAborted();
      const stages = options.stages?.({ onError, onDrop, signal }) ?? [];
      const source = deliverySource(settings, state.delivered, (deliveries) => inFlight.issue(deliveries), signal);
      await pipeline([source, ...stages, sink], { signal });
    } finally {
      sink.destroy();
      await closed;
    }
  } finally {
    await state.close();
  }
}
