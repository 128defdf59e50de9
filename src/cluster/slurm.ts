// All that litmill asks of Slurm: to take a job array, and to say which of its tasks have not ended.
import { execFile } from "node:child_process";
import { mkdir } from "node:fs/promises";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { LitmillError } from "../document/errors.js";
import { packagePath } from "../package-root.js";
import { writeError } from "../sinks/output-file.js";
import { replaceFile } from "../stored-files.js";
import { systemReason } from "../stream/system-reason.js";
import type { PartsFolder } from "./folder.js";

const SQUEUE_WAIT_MS = 20_000;
/** Another array would run other shards than the missing ones, and a second process in a task the same one twice. */
const OWN_OPTIONS = /(^|\s)(-a|--array\b|--wrap\b)/;

export interface JobArray {
  name: string;
  /** The arguments of litmill that come before and after `--shard`. */
  command: string[];
  args: string[];
  shards: number;
  /** The shards to run, in rising order. */
  due: number[];
  /** Options of sbatch, as on a `#SBATCH` line. */
  directives: string[];
}

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** `0-3,7` for 0, 1, 2, 3 and 7. */
function ranges(numbers: number[]): string {
  const starts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const ends = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return starts.map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`)).join(",");
}

export function checkDirectives(directives: string[]): void {
  for (const directive of directives) {
    if (!/^-\P{Cc}+$/u.test(directive)) {
      const reason = `--sbatch takes options of sbatch on one line, such as --sbatch='--time=4:00:00 --mem=8G'`;
      throw new LitmillError("BAD_OPTION", reason);
    }
    if (OWN_OPTIONS.test(directive))
      throw new LitmillError("BAD_OPTION", "litmill makes the array; --tasks sets its size");
  }
}

function scriptOf({ name, command, args, shards, due, directives }: JobArray): string {
  const litmill = [process.execPath, packagePath("dist", "src", "cli", "main.js"), ...command].map(quoted).join(" ");
  const own = [`--job-name=litmill-${name.replace(/[^\w.-]/g, "_")}`, `--array=${ranges(due)}`, "--open-mode=append"];
  return [
    "#!/bin/sh",
    ...[...own, ...directives].map((directive) => `#SBATCH ${directive}`),
    `cd ${quoted(process.cwd())} || exit 2`,
    // In place of the shell, so that Slurm's signals reach it.
    [`exec ${litmill}`, `--shard "$SLURM_ARRAY_TASK_ID/${shards}"`, ...args.map(quoted)].join(" \\\n  "),
    "",
  ].join("\n");
}

/** Resolves when sbatch returns. With `--wait`, that is when the tasks have ended, and one may have failed. */
export async function submit(
  folder: PartsFolder,
  array: JobArray,
): Promise<{ id: string; warning: string; hasFailed: boolean }> {
  const [script, logs] = [resolve(folder.own("job.sh")), resolve(folder.own("logs"))];
  await replaceFile(script, scriptOf(array));
  await mkdir(logs, { recursive: true }).catch((error) => Promise.reject(writeError(error, logs)));
  const hasOwnLogs = array.directives.some((directive) => /(^|\s)(-o|--output\b)/.test(directive));
  if (!hasOwnLogs && logs.includes("\\")) {
    throw new LitmillError("BAD_OPTION", "Slurm cannot log to a path with a backslash", { file: folder.path });
  }
  const output = hasOwnLogs ? [] : [`--output=${logs.replaceAll("%", "%%")}/%A_%a.log`];
  const running = promisify(execFile)("sbatch", ["--parsable", ...output, script]);
  const { stdout, stderr, cause } = await running.then(
    (result) => ({ ...result, cause: undefined }),
    (cause: NodeJS.ErrnoException & { stdout: string; stderr: string }) => ({ ...cause, cause }),
  );
  const id = /^\d+/m.exec(stdout)?.[0];
  if (id !== undefined) {
    await folder.write({ id }, "job.json");
    return { id, warning: stderr.trim(), hasFailed: cause !== undefined };
  }
  if (cause?.code === "ENOENT") {
    throw new LitmillError("NO_RUNTIME", "sbatch is not on the PATH; submit from a login node, or use --shard", {
      cause,
    });
  }
  throw new LitmillError("SERVICE_FAILED", `Slurm took no job: ${stderr.trim() || systemReason(cause)}`, { cause });
}

/** The folder's latest job, if Slurm can be asked and has tasks of it that wait or run. */
export async function activeJob(folder: PartsFolder): Promise<{ id: string; tasks: number } | undefined> {
  const job = await folder.read<{ id: string }>("job.json");
  if (!job) return undefined;
  const args = ["--noheader", "--array", "--format=%j", `--jobs=${job.id}`];
  // It fails for a job that Slurm has forgotten.
  const { stdout } = await promisify(execFile)("squeue", args, { timeout: SQUEUE_WAIT_MS }).catch(() => ({
    stdout: "",
  }));
  const tasks = stdout.split("\n").filter(Boolean).length;
  return tasks > 0 ? { id: job.id, tasks } : undefined;
}

/** The cores that Slurm gave this task. Where it does not bind them, the whole node would seem free. */
export function allottedCores(): number | undefined {
  return Number(process.env.SLURM_CPUS_PER_TASK ?? process.env.SLURM_CPUS_ON_NODE) || undefined;
}
