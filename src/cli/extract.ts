import type { Command } from "commander";
import { type Device, DEVICES } from "../model/onnx/runtime.js";
import { replaceFile } from "../model/storage/files.js";
import type { SectionOptions } from "../text/sections.js";
import { extract } from "../transforms/extract.js";
import { collect } from "./option-values.js";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";
import { addSectionOptions } from "./section-options.js";

const STATS_FORMAT = 1;

interface Flags extends PipeOptions, SectionOptions {
  model?: string[];
  givenEntities?: boolean;
  workers?: number;
  device: Device;
  stats?: string;
}

export function define(program: Command): void {
  addSectionOptions(addPipeOptions(program.command("extract").description("find entities, events and relations")))
    .option("-m, --model <name|folder>", "a model to run (repeatable; default: proteins, then genia)", collect)
    .option("--given-entities", "use the entities in the input, and run no tagger")
    .option("-j, --workers <n>", "worker threads (default: one for each core)", Number)
    .option("--device <device>", DEVICES.join(", "), (name) => name.toLowerCase(), "auto")
    .option("--stats <file>", "write the run's counts, times and peak memory as JSON")
    .action(run);
}

async function run(inputs: string[], flags: Flags): Promise<void> {
  const { model: models, givenEntities, workers, device, sections, skipSections } = flags;
  let setup = {};
  const counts = await runPipe(inputs, flags, (context) => [
    extract({
      ...context,
      models,
      givenEntities,
      workers,
      device,
      sections,
      skipSections,
      onReady: (ready) => (setup = ready),
      onWarning: (message) => console.error(`litmill: ${message}`),
    }),
  ]);
  if (flags.stats === undefined) return;
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMemoryBytes: maxRSS * 1024 };
  await replaceFile(
    flags.stats,
    `${JSON.stringify({ format: STATS_FORMAT, ...setup, ...counts, ...usage }, null, 2)}\n`,
  );
}
