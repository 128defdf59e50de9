// Installs and builds whatever is out of date, quietly, so that stdout stays free for results.
// npm also runs it before it packs litmill, or installs it from git.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  // No dependency needs its scripts. The last two flags undo those of an npm that is running this script.
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run --no-global");
}
run("npm run --silent build");
