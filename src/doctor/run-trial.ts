import { execFile } from "node:child_process";
import { packagePath } from "../package-root.js";
import type { Trial } from "./trial.js";

const LIMIT_MS = 120_000;

/** Runs a trial in its own process, and gives what it printed last or why it failed. */
export function runTrial(trial: Trial): Promise<{ found: string } | { reason: string }> {
  const args = [...process.execArgv, packagePath("dist", "src", "doctor", "trial.js"), trial];
  const lastLine = (text: string): string => text.trim().split("\n").at(-1)!;
  return new Promise((resolve) => {
    execFile(process.execPath, args, { timeout: LIMIT_MS }, (error, stdout, stderr) => {
      if (!error) resolve({ found: lastLine(stdout) });
      else if (error.killed) resolve({ reason: "it hung" });
      else resolve({ reason: error.signal ? `it crashed with ${error.signal}` : lastLine(stderr) });
    });
  });
}
