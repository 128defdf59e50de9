#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { LitmillError } from "../document/errors.js";
import { packagePath } from "../package-root.js";

const COULD_NOT_RUN = 2;

type CommandModule = { define(program: Command): void };

/** Loaded on demand, so that a command starts without the code of the others. */
const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  fetch: () => import("./fetch.js"),
  extract: () => import("./extract.js"),
  normalize: () => import("./normalize.js"),
  view: () => import("./view.js"),
  query: () => import("./query.js"),
  convert: () => import("./convert.js"),
  evaluate: () => import("./evaluate.js"),
  models: () => import("./models.js"),
  train: () => import("./train.js"),
  select: () => import("./select.js"),
  segment: () => import("./segment.js"),
  run: () => import("./run.js"),
  status: () => import("./status.js"),
  lexicon: () => import("./lexicon.js"),
  doctor: () => import("./doctor.js"),
  agree: () => import("./agree.js"),
  split: () => import("./split.js"),
  attention: () => import("./attention.js"),
};

const { version } = JSON.parse(readFileSync(packagePath("package.json"), "utf8")) as { version: string };
const program = new Command("litmill")
  .description("Turn PubMed and PMC articles into proteins, events and relations.")
  .version(version)
  .exitOverride();

const named = process.argv[2];
for (const name of Object.hasOwn(COMMANDS, named) ? [named] : Object.keys(COMMANDS)) {
  (await COMMANDS[name]()).define(program);
}

try {
  await program.parseAsync();
} catch (error) {
  // Commander has printed its own message; anything but a LitmillError is a bug, and keeps its stack.
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : COULD_NOT_RUN);
  console.error(error instanceof LitmillError ? `litmill: ${error.message}` : error);
  process.exit(COULD_NOT_RUN);
}
