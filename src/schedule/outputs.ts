import { fsync } from "node:fs";
import { promisify } from "node:util";
import { LitmillError } from "../document/errors.js";
import { AppendFile } from "../sinks/append-file.js";
import { chooseSink } from "../sinks/formats.js";
import { writeJsonl } from "../sinks/jsonl.js";
import { isStream, removePartialFiles, writeError } from "../sinks/output-file.js";
import { storeSink } from "../sinks/sqlite.js";
import { syncStandoff } from "../sinks/standoff.js";
import type { SinkOptions } from "../sinks/text-sink.js";
import type { DocumentSink } from "../stream/stage.js";
import type { State } from "./state.js";

/** A sink that can be made durable. */
export interface Output {
  sink: DocumentSink;
  /** A pipe does not: whatever reads it may yet crash and lose all that it has read. */
  keepsWhatIsSynced: boolean;
  sync(): Promise<void>;
  /** Cleans up after a failed run. */
  abandon?: () => Promise<void>;
}

type Opener = (state: State, options: SinkOptions) => Promise<Output>;

async function syncStdout(): Promise<void> {
  // It matters where stdout is a file. Pipes and terminals refuse, each with a code of its own.
  await promisify(fsync)(process.stdout.fd).catch((error: NodeJS.ErrnoException) => {
    if (["EIO", "ENOSPC", "EDQUOT"].includes(error.code ?? "")) throw writeError(error, "stdout");
  });
}

/** Refuses at once an output that cannot be resumed. */
export function chooseOutput(format: string, out?: string): Opener {
  const path = out === "-" ? undefined : out;
  const makeSink = chooseSink(format, path);

  async function openJsonl(state: State, options: SinkOptions): Promise<Output> {
    if (path === undefined || (await isStream(path))) {
      return { sink: makeSink(options), keepsWhatIsSynced: false, sync: syncStdout };
    }
    const file = new AppendFile(path, (appending) => state.announce(appending));
    // A path that cannot be written should fail the run before any download.
    await file.sync();
    const sink = writeJsonl(file.stream, options);
    return { sink, keepsWhatIsSynced: true, sync: () => file.sync(), abandon: () => file.abandon() };
  }

  /** A document that comes again replaces its own files, so there is nothing to take back. */
  async function openStandoff(state: State, options: SinkOptions): Promise<Output> {
    if (state.isResumed) await removePartialFiles(path!);
    const unsynced: string[] = [];
    const sink = makeSink({
      ...options,
      onWritten(document) {
        unsynced.push(document.id);
        options.onWritten?.(document);
      },
    });
    return { sink, keepsWhatIsSynced: true, sync: () => syncStandoff(path!, unsynced.splice(0)) };
  }

  /** A document that comes again replaces its own rows, and each is durable once it is written. */
  function openSqlite(_state: State, options: SinkOptions): Promise<Output> {
    const sink = storeSink(path!, options, true);
    return Promise.resolve({ sink, keepsWhatIsSynced: true, sync: () => Promise.resolve() });
  }

  const opener = new Map([
    ["jsonl", openJsonl],
    ["standoff", openStandoff],
    ["sqlite", openSqlite],
  ]).get(format.toLowerCase());
  if (!opener) throw new LitmillError("BAD_OPTION", "--state works with --to jsonl, standoff and sqlite");
  return opener;
}
