import { finished } from "node:stream/promises";
import type { Command } from "commander";
import { PRECISIONS } from "../model/onnx/precision.js";
import type { Times } from "../model/stopwatch.js";
import { openOutputFile, writeError } from "../sinks/output-file.js";
import type { SectionOptions } from "../text/sections.js";
import { modelStage } from "../transforms/extract.js";
import { type DeviceOptions, DEVICES, RUNTIMES } from "../workers/device-choice.js";
import { collect } from "./option-values.js";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";
import { addSectionOptions } from "./section-options.js";

const STATS_FORMAT = 1;

interface Flags extends PipeOptions, SectionOptions, DeviceOptions {
  model?: string[];
  givenEntities?: boolean;
  workers?: number;
  documentTimeout?: number;
  stats?: string;
}

const lowerCase = (name: string): string => name.toLowerCase();

export function define(program: Command): void {
  addSectionOptions(addPipeOptions(program.command("extract").description("find entities, events and relations")))
    .option("-m, --model <name|folder>", "a model to run (repeatable; default: proteins, then genia)", collect)
    .option("--given-entities", "use the entities in the input, and run no tagger")
    .option("-j, --workers <n>", "worker threads (default: one for each core)", Number)
    .option("--device <device>", DEVICES.join(", "), lowerCase, "auto")
    .option("--precision <precision>", PRECISIONS.join(", "), lowerCase, "int8")
    .option("--runtime <runtime>", RUNTIMES.join(", "), lowerCase, "onnx")
    .option("--document-timeout <seconds>", "give up a document after this long in a worker (default: 600)", Number)
    .option("--stats <file>", "write the run's counts, times and peak memory as JSON")
    .action(run);
}

async function run(inputs: string[], flags: Flags): Promise<void> {
  const { stats: path } = flags;
  if (path === undefined) return void (await annotate(inputs, flags));
  const fail = (error: unknown): never => {
    throw writeError(error, path);
  };
  // Opened first, so that a wrong path does not show only after a night's run.
  const file = await openOutputFile(path).catch(fail);
  try {
    const stats = JSON.stringify(await annotate(inputs, flags), null, 2);
    await finished(file.stream.end(`${stats}\n`))
      .then(() => file.keep())
      .catch(fail);
  } catch (error) {
    await file.discard();
    throw error;
  }
}

/** Returns the run's statistics. */
async function annotate(inputs: string[], flags: Flags): Promise<object> {
  const { model: models, givenEntities, workers, documentTimeout, sections, skipSections } = flags;
  const { device, runtime, precision } = flags;
  const options = {
    models,
    givenEntities,
    workers,
    documentTimeout,
    sections,
    skipSections,
    device,
    runtime,
    precision,
  };
  let setup = {};
  const stageSeconds: Times = {};
  function onTimes(times: Times): void {
    for (const [stage, seconds] of Object.entries(times)) stageSeconds[stage] = (stageSeconds[stage] ?? 0) + seconds;
  }
  const counts = await runPipe(inputs, flags, (context) => [
    modelStage({ ...context, ...options, onTimes, onReady: (ready) => context.onReady((setup = ready)) }),
  ]);
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMemoryBytes: maxRSS * 1024 };
  return { format: STATS_FORMAT, ...setup, ...counts, ...usage, stageSeconds };
}
