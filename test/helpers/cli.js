import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../src/package-root.js";

export const BINARY = packagePath("dist", "src", "cli", "main.js");

/** Runs the built binary and resolves to its `status`, `stdout` and `stderr`. */
export function litmill(args, { input = "", env, cwd, nodeArgs = [] } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 29 };
    const child = execFile(process.execPath, [...nodeArgs, BINARY, ...args], options, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    // A command that refuses its arguments exits without reading.
    child.stdin.on("error", () => {}).end(input);
  });
}

export function parseJsonLines(text) {
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder holding `files` (relative path → content), removed when the test ends. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "litmill-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Options for `litmill` under which a package seems not to be installed. */
export function withoutPackage(name) {
  return {
    nodeArgs: ["--require", packagePath("test", "helpers", "without-package.cjs")],
    env: { HIDDEN_PACKAGE: name },
  };
}
