// Writes a gzipped twin beside the weights of each model but the two default ones, which must load fastest.
// The package holds the twin in place of the original ("files" in package.json), to stay under 60 MB.
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";

const PLAIN = ["proteins", "genia"];
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

for (const name of readdirSync("models", { recursive: true })) {
  const file = join("models", name);
  if (!/weights[^/]*\.safetensors$/.test(name) || PLAIN.includes(dirname(name))) continue;
  if (changedAt(`${file}.gz`) > changedAt(file)) continue;
  writeFileSync(`${file}.partial`, gzipSync(readFileSync(file)));
  renameSync(`${file}.partial`, `${file}.gz`);
}
