import { readdirSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../../src/package-root.js";
import { litmill } from "./cli.js";

function described(command, parent = "litmill") {
  const name = `${parent} ${command.name()}`;
  const flags = command.options.filter(({ hidden }) => !hidden).map((option) => option.flags);
  return [
    { name, usage: command.usage(), flags: flags.sort() },
    ...command.commands.flatMap((sub) => described(sub, name)),
  ];
}

/** The `name`, `usage` and `flags` of each command that `litmill --help` lists. */
export async function allCommands() {
  const { stdout } = await litmill(["--help"]);
  const names = [...stdout.split("Commands:")[1].matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  const program = new Command();
  for (const name of names.filter((name) => name !== "help").sort()) {
    (await import(`../../dist/src/cli/${name}.js`)).define(program);
  }
  return program.commands.flatMap((command) => described(command));
}

/** The `name` and long `flags` of each shipped recipe, from its help. */
export function allRecipes() {
  const names = readdirSync(packagePath("pipelines")).flatMap((file) => /(.*)\.ts$/.exec(file)?.[1] ?? []);
  return Promise.all(
    names.sort().map(async (name) => {
      const { stdout, stderr } = await litmill(["run", name, "--help"]);
      const flags = [...new Set((stdout + stderr).match(/(?<=[ ([])--[a-z-]+/g))].filter((flag) => flag !== "--help");
      return { name: `litmill run ${name}`, usage: "[ARGS...]", flags: flags.sort() };
    }),
  );
}
