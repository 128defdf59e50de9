import { open } from "node:fs/promises";
import type { Command } from "commander";
import { PartsFolder } from "../cluster/folder.js";
import { failuresOf } from "../cluster/marks.js";
import { type Status, statusOf } from "../cluster/status.js";
import { LitmillError, messageOf } from "../document/errors.js";
import { amount, describeAccount, describeCounts, figure } from "./counts.js";
import { type Failure, openErrorsFile } from "./errors-file.js";
import { SOME_FAILED } from "./job.js";
import { printable } from "./progress.js";

const PARTS_LISTED = 20;

export function define(program: Command): void {
  program
    .command("status")
    .description("show how far a run with --shard or --slurm has come")
    .argument("<FOLDER>", "the run's --out")
    .option("--json", "print every part, and the merged statistics, as JSON")
    .option("--errors <file>", "list the failures of all parts there, as JSON Lines")
    .action(run);
}

async function run(path: string, { json, errors }: { json?: boolean; errors?: string }): Promise<void> {
  const folder = new PartsFolder(path);
  const status = await statusOf(folder);
  if (errors !== undefined) await mergeFailures(folder, status, errors);
  console.log(json ? JSON.stringify(status, null, 2) : describe(path, status).map(printable).join("\n"));
  if (status.failed + status.missing + status.unplannedFiles > 0) process.exitCode = SOME_FAILED;
}

async function mergeFailures(folder: PartsFolder, { parts }: Status, path: string): Promise<void> {
  const errors = await openErrorsFile(path);
  for (const part of parts.filter(({ state }) => state === "failed")) {
    const file = failuresOf(folder, part);
    try {
      for await (const line of (await open(file)).readLines()) errors.add(JSON.parse(line) as Failure);
    } catch (cause) {
      await errors.discard();
      if (cause instanceof LitmillError) throw cause;
      throw new LitmillError("BAD_STATE", `the file is damaged or gone (${messageOf(cause)})`, { file, cause });
    }
  }
  await errors.keep();
}

function listParts({ parts }: Status, wanted: "failed" | "missing"): string[] {
  const chosen = parts.filter(({ state }) => state === wanted);
  const lines = chosen.slice(0, PARTS_LISTED).map(({ output, counts, note }) => {
    const details = counts ? `${amount(counts.failed, "failure")}, from ${note}` : note;
    return [wanted.padEnd(7), output, details].filter(Boolean).join("  ");
  });
  return chosen.length > PARTS_LISTED
    ? [...lines, `and ${figure(chosen.length - PARTS_LISTED)} more ${wanted}`]
    : lines;
}

function describe(path: string, status: Status): string[] {
  const { parts, done, failed, missing, unplannedFiles, otherParts, inputFault, job, totals } = status;
  return [
    `${path}: ${amount(parts.length, "part")}: ${figure(done)} done, ${figure(failed)} failed, ${figure(missing)} missing`,
    ...listParts(status, "failed"),
    ...listParts(status, "missing"),
    unplannedFiles > 0 && `${amount(unplannedFiles, "new input file")} in no part yet`,
    otherParts > 0 && `${amount(otherParts, "part")} of other inputs, not counted here`,
    inputFault !== undefined && `the input was not checked for changes: ${inputFault}`,
    job && `Slurm job ${job.id} has ${amount(job.tasks, "task")} in the queue`,
    `${describeCounts(totals)}, ${totals.cpuSeconds.toFixed(1)} s of CPU`,
    describeAccount(totals),
  ].filter((line) => typeof line === "string");
}
