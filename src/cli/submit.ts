import { basename } from "node:path";
import { PartsFolder } from "../cluster/folder.js";
import { isDue, standingOf } from "../cluster/marks.js";
import { MOST_SHARDS, shardOf } from "../cluster/shard.js";
import { activeJob, checkDirectives, submit } from "../cluster/slurm.js";
import { LitmillError } from "../document/errors.js";
import { amount, figure } from "./counts.js";
import { runJob, SOME_FAILED } from "./job.js";
import { planParts, type ShardedFlow } from "./sharded.js";

/** The most that Slurm allows in an array, unless its MaxArraySize is raised. */
const DEFAULT_MOST_TASKS = 1000;

export interface SlurmOptions {
  tasks?: number;
  sbatch?: string[];
}

/** Submits a task for each shard that has parts to make. `args` are the tasks' options. Prints the job's id. */
export async function submitRecipe(
  recipe: string,
  args: string[],
  flow: ShardedFlow,
  slurm: SlurmOptions,
): Promise<void> {
  const { out, errors, quiet } = flow.options;
  const { tasks, sbatch: directives = [] } = slurm;
  const refuse = (reason: string): LitmillError => new LitmillError("BAD_OPTION", reason);
  if (out === undefined || out === "-") throw refuse("--slurm needs --out FOLDER, on a disk that all nodes share");
  if (errors !== undefined)
    throw refuse("the tasks keep their failures; litmill status FOLDER --errors FILE lists them");
  if (tasks !== undefined && !(Number.isInteger(tasks) && tasks >= 1 && tasks <= MOST_SHARDS)) {
    throw refuse(`--tasks must be a whole number from 1 to ${MOST_SHARDS}`);
  }
  checkDirectives(directives);
  const active = await activeJob(new PartsFolder(out));
  if (active) {
    const reason = `job ${active.id} still has ${amount(active.tasks, "task")} in the queue; wait, or scancel it`;
    throw new LitmillError("LOCKED", reason, { file: out });
  }

  await runJob({ quiet: true }, async (job) => {
    const { folder, run, parts } = await planParts(flow, out, tasks ?? 1, job);
    const missing = [];
    for (const part of parts) if (isDue(await standingOf(folder, run, part))) missing.push(part);
    const say = (message: string): void => (quiet ? undefined : job.progress.say(message));
    if (missing.length === 0) return say(`${out}: no part is missing, so nothing is submitted`);

    const shards = tasks ?? Math.min(parts.length, DEFAULT_MOST_TASKS);
    const due = [...new Set(missing.map((part) => shardOf(part, shards)))].sort((a, b) => a - b);
    const array = { name: basename(recipe), command: ["run", "--", recipe], shards, due, directives };
    job.context.signal.throwIfAborted();
    const { id, warning, hasFailed } = await submit(folder, { ...array, args: [...args, "--", ...run.inputs] });
    console.log(id);
    if (warning) job.context.onWarning(warning);
    if (hasFailed) process.exitCode = SOME_FAILED;
    const work = `${amount(due.length, "task")} for ${figure(missing.length)} of ${amount(parts.length, "part")}`;
    say(`job ${id} has ${work}; see litmill status ${out}`);
  });
}
