// Preloaded with --require: kills the process with SIGKILL at its DIE_AT-th step on the disk, which for a write is half done.
// With DIE_AT=never, it prints the number of steps at the end.
const promises = require("node:fs/promises");
const { syncBuiltinESMExports } = require("node:module");
const { isMainThread } = require("node:worker_threads");

let steps = 0;
const isFatal = () => ++steps === Number(process.env.DIE_AT);
const die = () => process.kill(process.pid, "SIGKILL");
const half = (data) => data.slice(0, data.length / 2);

/** `halve` gives the arguments that do half of the step. */
function countSteps(owner, name, halve) {
  const original = owner[name];
  owner[name] = async function (...args) {
    if (!isFatal()) return original.apply(this, args);
    if (halve) await original.apply(this, halve(...args));
    die();
  };
}

const { open } = promises;
promises.open = async (...args) => {
  const handle = await open(...args);
  for (const name of ["appendFile", "write"]) countSteps(handle, name, (data) => [half(data)]);
  for (const name of ["sync", "truncate"]) countSteps(handle, name);
  return handle;
};
countSteps(promises, "writeFile", (path, data) => [path, half(data)]);
for (const name of ["rename", "link", "rm"]) countSteps(promises, name);
syncBuiltinESMExports();

// Each statement that changes a store is a step too, so most of these kills come inside a transaction.
if (process.argv.includes("sqlite") && isMainThread) {
  const sqlite = require("@photostructure/sqlite");
  function enhance(plain) {
    const database = sqlite.enhance(plain);
    const prepare = database.prepare.bind(database);
    function countedPrepare(sql) {
      const statement = prepare(sql);
      const run = statement.run.bind(statement);
      return Object.defineProperty(statement, "run", { value: (...values) => (isFatal() ? die() : run(...values)) });
    }
    return Object.defineProperty(database, "prepare", { value: countedPrepare });
  }
  require.cache[require.resolve("@photostructure/sqlite")].exports = { ...sqlite, enhance };
}

if (process.env.DIE_AT === "never" && isMainThread) process.on("exit", () => console.error(`${steps} steps`));
