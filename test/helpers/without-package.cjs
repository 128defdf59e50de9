// Preloaded with --require: makes the package named in HIDDEN_PACKAGE look uninstalled, in workers too.
const Module = require("node:module");

const resolve = Module._resolveFilename;
Module._resolveFilename = function (request, ...rest) {
  if (request === process.env.HIDDEN_PACKAGE) throw new Error(`Cannot find module '${request}'`);
  return resolve.call(this, request, ...rest);
};
