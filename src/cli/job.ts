import { constants } from "node:os";
import { LitmillError } from "../document/errors.js";
import type { RecipeContext } from "../schedule/recipe.js";
import { type Counts, Progress } from "./progress.js";

const SOME_FAILED = 1;
const STOP_SIGNALS = ["SIGINT", "SIGTERM"] as const;

export interface Job {
  /** Its handlers report and count, and `catchStops` arms its signal. */
  context: RecipeContext;
  progress: Progress;
  /** From this call on, Ctrl-C aborts the signal. Before it there is nothing to clean up, and the process just ends. */
  catchStops: () => void;
  abort: () => void;
}

function isClosedPipe(error: unknown): boolean {
  const code =
    error instanceof LitmillError && error.code === "WRITE_FAILED" && (error.cause as NodeJS.ErrnoException).code;
  return code === "EPIPE" || code === "ECONNRESET";
}

/** Runs a command's work, reports on stderr, and sets the exit status. What stops the whole run is thrown. */
export async function runJob(
  options: { out?: string; quiet?: boolean },
  work: (job: Job) => Promise<void>,
): Promise<Counts> {
  // Records on the same terminal would run into the live line.
  const progress = new Progress(
    !options.quiet && process.stderr.isTTY && (options.out !== undefined || !process.stdout.isTTY),
  );
  const controller = new AbortController();
  let stoppedBy: NodeJS.Signals | undefined;
  function stop(signal: NodeJS.Signals): void {
    stoppedBy = signal;
    controller.abort();
  }
  try {
    await work({
      context: {
        onError: (error) => progress.failed(error),
        onWarning: (message) => progress.say(message),
        onWritten: (document) => progress.written(document),
        signal: controller.signal,
      },
      progress,
      // A second Ctrl-C finds no handler, so it ends the process.
      catchStops: () => STOP_SIGNALS.forEach((signal) => process.once(signal, stop)),
      abort: () => controller.abort(),
    });
    if (!options.quiet) progress.say(progress.summary());
  } catch (error) {
    if (!stoppedBy && !isClosedPipe(error)) throw error;
    if (stoppedBy && !options.quiet) progress.say(`interrupted after ${progress.summary()}`);
  } finally {
    progress.stop();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
  if (stoppedBy) process.exitCode = 128 + constants.signals[stoppedBy];
  else if (progress.counts.failed > 0) process.exitCode = SOME_FAILED;
  return progress.counts;
}
