import { constants } from "node:os";
import { resolve } from "node:path";
import { LitmillError } from "../document/errors.js";
import type { RecipeContext } from "../schedule/recipe.js";
import { type Counts, describeAccount, describeCounts } from "./counts.js";
import { failureOf, openErrorsFile } from "./errors-file.js";
import { Progress } from "./progress.js";

export const SOME_FAILED = 1;

export interface Job {
  /** Its handlers report and count, and `catchStops` arms its signal. */
  context: RecipeContext;
  progress: Progress;
  /** From this call on, Ctrl-C aborts the signal. Before it there is nothing to clean up, and the process just ends. */
  catchStops: () => void;
  abort: () => void;
  /** The counts so far. To be asked only when no document is under way. */
  settle: () => Counts;
}

export interface JobOptions {
  out?: string;
  errors?: string;
  quiet?: boolean;
  /** Each document goes from a source towards a sink, so the counts must add up. */
  isAccounted?: boolean;
  /** A user's stages need not tell what they drop, so what went in and did not come out counts as filtered. */
  hasOwnStages?: boolean;
}

function isClosedPipe(error: unknown): boolean {
  const code =
    error instanceof LitmillError && error.code === "WRITE_FAILED" && (error.cause as NodeJS.ErrnoException).code;
  return code === "EPIPE" || code === "ECONNRESET";
}

/** Runs a command's work, reports on stderr, and sets the exit status. What stops the whole run is thrown. */
export async function runJob(options: JobOptions, work: (job: Job) => Promise<void>): Promise<Counts> {
  const { out, quiet, isAccounted, hasOwnStages } = options;
  if (options.errors !== undefined && out !== undefined && resolve(options.errors) === resolve(out)) {
    throw new LitmillError("BAD_OPTION", "--errors needs another file than --out", { file: out });
  }
  // Records on the same terminal would run into the live line.
  const progress = new Progress(!quiet && process.stderr.isTTY && (out !== undefined || !process.stdout.isTTY));
  const controller = new AbortController();
  let stoppedBy: NodeJS.Signals | undefined;
  let isCatching = false;
  function stop(signal: NodeJS.Signals): void {
    stoppedBy = signal;
    controller.abort();
  }
  function catchStops(): void {
    // A second Ctrl-C finds no handler, so it ends the process. Schedulers may send SIGTERM more than once.
    if (!isCatching) process.once("SIGINT", stop).on("SIGTERM", stop);
    isCatching = true;
  }
  function settle(): Counts {
    if (hasOwnStages) progress.filtered(Math.max(0, progress.counts.unfinished));
    return progress.counts;
  }

  if (options.errors !== undefined) catchStops();
  const errors = options.errors === undefined ? undefined : await openErrorsFile(options.errors);
  const providers = new Set<string>();
  const context: RecipeContext = {
    onError(error) {
      progress.failed(error);
      errors?.add(failureOf(error));
    },
    onWarning: (message) => progress.say(message),
    onReady: ({ provider }) => void providers.add(provider),
    onRead: (count) => progress.read(count),
    onDrop: (_reason, count) => progress.filtered(count),
    onWritten: (document) => progress.written(document),
    signal: controller.signal,
  };
  let isBalanced = true;
  try {
    await work({ context, progress, catchStops, settle, abort: () => controller.abort() });
    const counts = settle();
    // A user's recipe may split documents, or have a source that does not count.
    const isCounted = isAccounted && (!hasOwnStages || counts.unfinished === 0);
    isBalanced = !isCounted || counts.unfinished === 0;
    const device = providers.size > 0 ? ` on ${[...providers].join(" and ")}` : "";
    if (!quiet) progress.say(describeCounts(counts) + device + (isCounted ? `; ${describeAccount(counts)}` : ""));
    if (!isBalanced) progress.say(`the counts do not add up, which is a bug in litmill: ${describeAccount(counts)}`);
  } catch (error) {
    if (!stoppedBy && !isClosedPipe(error)) {
      // A run that was refused leaves the list of an earlier one alone.
      await (progress.counts.failed > 0 ? errors?.keep().catch(() => {}) : errors?.discard());
      throw error;
    }
    if (stoppedBy && !quiet) progress.say(`interrupted after ${describeCounts(progress.counts)}`);
  } finally {
    progress.stop();
    process.off("SIGINT", stop);
    if (!stoppedBy) process.off("SIGTERM", stop);
  }
  await errors?.keep();
  if (stoppedBy) process.exitCode = 128 + constants.signals[stoppedBy];
  else if (progress.counts.failed > 0 || !isBalanced) process.exitCode = SOME_FAILED;
  return progress.counts;
}
