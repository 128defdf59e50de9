import { mkdir, mkdtemp, readdir, rename, rm, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Counts } from "../cli/counts.js";
import { LitmillError } from "../document/errors.js";
import { writeError } from "../sinks/output-file.js";
import { syncPath } from "../stored-files.js";
import type { PartsFolder, Run } from "./folder.js";
import { stampOf, statsOf } from "./inputs.js";
import type { Part } from "./parts.js";

/** What making a part came to. */
export interface Outcome {
  counts: Counts;
  cpuSeconds: number;
  peakMemoryBytes: number;
  firstFailure?: string;
  /** The system could not read a file, which says nothing of its content, so the next run tries again. */
  isRetried: boolean;
}

/** Says that a part's output is whole, and what it was made from. */
export interface Mark extends Outcome {
  configuration: string;
  input: string;
  /** Of the output, if that is a file. */
  bytes?: number;
}

export interface Standing {
  /** A failed part is finished, but for the documents or files that failed. */
  state: "done" | "failed" | "missing";
  mark?: Mark;
  /** Why a part that was finished is missing again. */
  why?: string;
}

const fileBytes = (path: string): number | undefined => (statsOf(path)?.isFile() ? statsOf(path)?.size : undefined);

export const failuresOf = (folder: PartsFolder, part: { name: string }): string =>
  folder.own("failures", `${part.name}.jsonl`);

/** A part with no files at hand is judged without them. */
export async function standingOf(folder: PartsFolder, run: Run, part: Part): Promise<Standing> {
  const mark = await folder.read<Mark>("done", `${part.name}.json`);
  if (!mark) return { state: "missing" };
  const output = folder.outputOf(part, run);
  if (mark.configuration !== run.configuration) return { state: "missing", why: "its configuration has changed" };
  if (part.files.length > 0 && mark.input !== stampOf(part.files))
    return { state: "missing", why: "its input has changed" };
  if (!statsOf(output) || fileBytes(output) !== mark.bytes)
    return { state: "missing", why: "its output is gone or changed" };
  return { state: mark.counts.failed > 0 ? "failed" : "done", mark };
}

export const isDue = ({ mark }: Standing): boolean => mark?.isRetried ?? true;

async function syncOutput(path: string): Promise<void> {
  if (statsOf(path)?.isDirectory()) for (const name of await readdir(path)) await syncPath(join(path, name));
  await syncPath(path);
}

/**
 * Has `make` write the part's output and its failures out of sight, and then moves them into place and marks them.
 * Wherever this is killed, the part is either missing or whole.
 */
export async function makePart(
  folder: PartsFolder,
  run: Run,
  part: Part,
  make: (paths: { out: string; errors: string }) => Promise<Outcome>,
): Promise<void> {
  const [output, failures, attempts] = [
    folder.outputOf(part, run),
    failuresOf(folder, part),
    folder.own("work", part.name),
  ];
  const fail = (error: unknown): never => {
    throw writeError(error, output);
  };
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

  async function begin(): Promise<string> {
    await mkdir(attempts, { recursive: true });
    const earlier = await readdir(attempts);
    const own = await mkdtemp(join(attempts, "attempt-"));
    // Moved before they are removed: a task that is in fact alive must not put half a folder in place.
    for (const name of earlier) await rename(join(attempts, name), join(own, name)).catch(() => {});
    for (const name of earlier) await remove(join(own, name));
    return own;
  }

  async function publish(work: string, out: string, errors: string, hasFailures: boolean): Promise<void> {
    await syncOutput(out);
    await remove(folder.own("done", `${part.name}.json`));
    await mkdir(dirname(failures), { recursive: true });
    await (hasFailures ? rename(errors, failures) : remove(failures));
    if (statsOf(output)?.isDirectory()) await rename(output, join(work, "replaced"));
    await rename(out, output);
    await syncPath(folder.path);
  }

  // Taken first, so that a file which changes meanwhile is read again.
  const input = stampOf(part.files);
  const work = await begin().catch(fail);
  try {
    const [out, errors] = [join(work, basename(output)), join(work, "failures")];
    const outcome = await make({ out, errors });
    await publish(work, out, errors, outcome.counts.failed > 0).catch(fail);
    const mark: Mark = { configuration: run.configuration, input, bytes: fileBytes(output), ...outcome };
    await folder.write(mark, "done", `${part.name}.json`);
  } catch (cause) {
    if (statsOf(work)) throw cause;
    throw new LitmillError("LOCKED", "another task has taken this part over, so this one stops", {
      file: output,
      cause,
    });
  } finally {
    await remove(work)
      .then(() => rmdir(attempts))
      .catch(() => {});
  }
}
