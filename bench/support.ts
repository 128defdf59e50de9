import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../src/package-root.js";

export const BINARY = packagePath("dist", "src", "cli", "main.js");

export function sharedData(archive: string, ...parts: string[]): string {
  execFileSync("bash", [packagePath("scripts", "unpack-shared.sh"), archive], { stdio: "inherit" });
  return packagePath(".cache", "data", archive, ...parts);
}

export function scratchPath(name: string): string {
  const folder = packagePath(".cache", "bench");
  mkdirSync(folder, { recursive: true });
  return join(folder, name);
}

export interface Stats {
  provider: string;
  documents: number;
  events: number;
  seconds: number;
  cpuSeconds: number;
  peakMemoryBytes: number;
  stageSeconds: Record<string, number>;
}

/** Runs `litmill extract` into a file, and fails if any document does. */
export function runExtract(args: string[], nodeOptions: string[] = []): Stats & { output: string } {
  const [stats, output] = [scratchPath("stats.json"), scratchPath("output.jsonl")];
  execFileSync(
    process.execPath,
    [...nodeOptions, BINARY, "extract", ...args, "--quiet", "--stats", stats, "--out", output],
    {
      stdio: "inherit",
    },
  );
  return { ...(JSON.parse(readFileSync(stats, "utf8")) as Stats), output };
}

export function printTable(header: string[], rows: (string | number)[][]): void {
  for (const row of [header, header.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
  console.log();
}
