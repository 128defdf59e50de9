// Preloaded with --require: kills the process with SIGKILL at its DIE_AT-th step on the disk, which for an append is half done.
const promises = require("node:fs/promises");
const { syncBuiltinESMExports } = require("node:module");

let steps = 0;

function countSteps(owner, name) {
  const original = owner[name];
  owner[name] = async function (...args) {
    if (++steps !== Number(process.env.DIE_AT)) return original.apply(this, args);
    if (name === "appendFile") await original.call(this, args[0].slice(0, args[0].length / 2));
    process.kill(process.pid, "SIGKILL");
  };
}

const { open } = promises;
promises.open = async (...args) => {
  const handle = await open(...args);
  for (const name of ["appendFile", "sync", "truncate"]) countSteps(handle, name);
  return handle;
};
for (const name of ["writeFile", "rename"]) countSteps(promises, name);
syncBuiltinESMExports();
