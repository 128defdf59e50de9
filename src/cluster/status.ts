import { basename } from "node:path";
import { type Counts, NO_COUNTS, sumCounts } from "../cli/counts.js";
import { LitmillError, messageOf } from "../document/errors.js";
import type { PartsFolder } from "./folder.js";
import { listUnits, type Units } from "./inputs.js";
import { type Standing, standingOf } from "./marks.js";
import { partsOf } from "./parts.js";
import { activeJob } from "./slurm.js";

const STATUS_FORMAT = 1;

interface PartStatus {
  name: string;
  output: string;
  state: Standing["state"];
  counts?: Counts;
  /** The first failure, or why a part that was done is missing again. */
  note?: string;
}

export interface Status extends Record<Standing["state"], number> {
  format: number;
  /** Input files that have come since the latest run began. */
  unplannedFiles: number;
  /** Parts of files that the latest run was not given. */
  otherParts: number;
  /** Why the input could not be listed. The parts are then judged by their marks alone. */
  inputFault?: string;
  job?: { id: string; tasks: number };
  /** Sums over the finished parts, but for the peak. */
  totals: Counts & { cpuSeconds: number; peakMemoryBytes: number };
  parts: PartStatus[];
}

/** Judges each part as a rerun of the latest run would, and changes nothing. */
export async function statusOf(folder: PartsFolder): Promise<Status> {
  const run = await folder.readRun();
  if (!run)
    throw new LitmillError("BAD_OPTION", "no run with --shard or --slurm has written here", { file: folder.path });
  // Asked first, so that a task which ends meanwhile does not seem to have left its part missing.
  const job = await activeJob(folder);
  let inputFault: string | undefined;
  const units = await listUnits(run.inputs, folder.path).catch((error): Units => {
    inputFault = messageOf(error);
    return new Map();
  });
  const { bundles } = await folder.readPlan();
  const all = partsOf(bundles, units);
  for (const bundle of bundles) for (const unit of bundle.units) units.delete(unit);

  const parts: PartStatus[] = [];
  let totals = { ...NO_COUNTS, cpuSeconds: 0, peakMemoryBytes: 0 };
  for (const part of all.filter(({ files }) => files.length > 0 || inputFault !== undefined)) {
    const { state, mark, why } = await standingOf(folder, run, part);
    const output = basename(folder.outputOf(part, run));
    parts.push({ name: part.name, output, state, counts: mark?.counts, note: mark?.firstFailure ?? why });
    if (!mark) continue;
    totals = {
      ...sumCounts(totals, mark.counts),
      cpuSeconds: totals.cpuSeconds + mark.cpuSeconds,
      peakMemoryBytes: Math.max(totals.peakMemoryBytes, mark.peakMemoryBytes),
    };
  }
  const count = (wanted: Standing["state"]): number => parts.filter(({ state }) => state === wanted).length;
  return {
    format: STATUS_FORMAT,
    ...{ done: count("done"), failed: count("failed"), missing: count("missing") },
    unplannedFiles: [...units.values()].flat().length,
    otherParts: all.length - parts.length,
    ...{ inputFault, job, totals, parts },
  };
}
