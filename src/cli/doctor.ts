import type { Command } from "commander";
import { type Finding, isFault } from "../doctor/finding.js";
import { collect } from "./option-values.js";

const HAS_FAULTS = 1;
const REPORT_FORMAT = 1;

interface Flags {
  model?: string[];
  lexicon?: string[];
  json?: boolean;
}

export function define(program: Command): void {
  program
    .command("doctor")
    .description("check the runtimes, devices, models and lexicons, and give the fix for what is missing")
    .option("-m, --model <dir>", "check this model too; repeatable", collect)
    .option("--lexicon <path>", "check this lexicon or folder of them too; repeatable", collect)
    .option("--json", "print the findings as JSON")
    .addHelpText(
      "after",
      "\nThe exit status is 1 if anything is missing, damaged or failed, and 0 if all is ok or absent.",
    )
    .action(doctor);
}

async function doctor({ model = [], lexicon = [], json }: Flags): Promise<void> {
  const { checkRuntimes } = await import("../doctor/runtimes.js");
  const { checkDevices } = await import("../doctor/devices.js");
  const { checkModels } = await import("../doctor/models.js");
  const { checkLexicons } = await import("../doctor/lexicons.js");
  const [runtimes, devices, models] = await Promise.all([checkRuntimes(), checkDevices(), checkModels(model)]);
  const groups = { runtimes, devices, models, lexicons: checkLexicons(lexicon) };
  const faults = Object.values(groups).flat().filter(isFault).length;
  console.log(json ? JSON.stringify({ format: REPORT_FORMAT, faults, ...groups }) : report(groups, faults));
  if (faults > 0) process.exitCode = HAS_FAULTS;
}

function report(groups: Record<string, Finding[]>, faults: number): string {
  const width = Math.max(...Object.values(groups).flatMap((findings) => findings.map(({ name }) => name.length)));
  const lines = Object.entries(groups).flatMap(([title, findings]) => [
    title,
    ...findings.flatMap(({ name, status, detail, fix }) => [
      `  ${status.padEnd(9)}${name.padEnd(width + 2)}${detail}`,
      ...(fix === undefined ? [] : [`${" ".repeat(width + 13)}fix: ${fix}`]),
    ]),
    "",
  ]);
  return [...lines, faults === 0 ? "No faults." : `${faults} ${faults === 1 ? "fault" : "faults"}.`].join("\n");
}
