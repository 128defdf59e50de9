import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { pipeline } from "node:stream/promises";
import { LitmillError } from "../document/errors.js";
import { packagePath } from "../package-root.js";
import { inputError } from "../sources/input/file.js";
import { sha256 } from "../stored-files.js";
import { HoldingStage } from "../transforms/select/holding-stage.js";
import { plannedWork } from "../workers/stage.js";

/** Options that say how or where a run goes, and not what it finds. */
const NO_EFFECT = new Set([
  ...["to", "out", "gzip", "errors", "stats", "quiet", "shard", "slurm", "tasks", "sbatch"],
  ...["workers", "device", "documentTimeout"],
]);

export async function digestOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash).catch((error) => Promise.reject(inputError(error, { file })));
  return hash.digest("hex");
}

export function refuseHolding(stages: Duplex[]): void {
  if (!stages.some((stage) => stage instanceof HoldingStage)) return;
  const reason = "sorting, a top and a sample need all of the input, so they cannot be sharded; select first";
  throw new LitmillError("BAD_OPTION", reason);
}

/** The models and lexicons that stages would load. A model's description has the checksums of its other files. */
async function filesOf(stages: Duplex[]): Promise<string[]> {
  const works = await Promise.all(stages.flatMap((stage) => plannedWork(stage) ?? []));
  return works.flatMap(({ models, lexicons = [] }) => [
    ...(models?.steps.map(({ folder }) => join(folder, "model.json")) ?? []),
    ...lexicons,
  ]);
}

/** A digest of all that decides the results, but for the input. The stages are asked, and then destroyed. */
export async function configurationOf(options: object, stages: Duplex[]): Promise<string> {
  let files: string[];
  try {
    for (const stage of stages) stage.on("error", () => {});
    refuseHolding(stages);
    files = await filesOf(stages);
  } finally {
    for (const stage of stages) stage.destroy();
  }
  const { version } = JSON.parse(await readFile(packagePath("package.json"), "utf8")) as { version: string };
  const effective = Object.entries(options)
    .filter(([name, value]) => value !== undefined && !NO_EFFECT.has(name))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  return sha256(JSON.stringify([version, effective, await Promise.all(files.map(digestOf))]));
}
