import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import { packagePath } from "../../src/package-root.js";

const hasShared = existsSync(packagePath("..", "shared", "data"));
if (!hasShared && process.env.CI) throw new Error("../shared is missing, and in CI its tests must run");

/** `describe` for tests that need ../shared; without it they are skipped, and say why. */
export function describeShared(title, body) {
  if (hasShared) return describe(title, body);
  console.warn(`Skipped, since ../shared is missing: ${title}`);
  return describe.skip(title, body);
}

/** A path inside an archive of ../shared/data, which is unpacked on first use. Call it inside a test. */
export function sharedData(archive, ...parts) {
  const folder = packagePath(".cache", "data", archive);
  if (!existsSync(folder)) execFileSync("bash", [packagePath("scripts", "unpack-shared.sh"), archive]);
  return join(folder, ...parts);
}
