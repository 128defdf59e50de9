// Installs and builds whatever is out of date, quietly, so that stdout stays free for results.
// With --sqlite, also the addon that stores need: where it cannot be downloaded, it takes minutes to compile.
import { execSync, spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const run = (command, cwd) => execSync(command, { cwd, stdio: ["ignore", 2, 2] });
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
// Trying it also finds an addon that was built for another Node.js.
const hasSqlite = () => spawnSync(process.execPath, ["-e", 'require("better-sqlite3")(":memory:")']).status === 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  run("npm ci --include=dev --no-audit --no-fund");
}
run("npm run --silent build");
if (process.argv.includes("--sqlite") && !hasSqlite()) {
  console.error("Building SQLite's addon, once. This may take a few minutes.");
  run("npm run --silent install", "node_modules/better-sqlite3");
}
