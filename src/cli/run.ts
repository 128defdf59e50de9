import type { Command } from "commander";
import { LitmillError, messageOf } from "../document/errors.js";
import { loadRecipe, shippedRecipes } from "../schedule/recipe.js";
import { runJob } from "./job.js";

export function define(program: Command): void {
  program
    .enablePositionalOptions()
    .command("run")
    .description("run a recipe")
    .argument("<RECIPE>", `${shippedRecipes().join(", ")}, or the path of your own module`)
    .argument("[ARGS...]", "for the recipe")
    .option("-q, --quiet", "no progress or summary; give it before RECIPE")
    .option("--errors <file>", "list the failures there, as JSON Lines")
    .passThroughOptions()
    .action(run);
}

async function run(name: string, args: string[], options: { quiet?: boolean }): Promise<void> {
  const recipe = await loadRecipe(name);
  await runJob({ ...options, hasOwnStages: true }, async ({ context, catchStops }) => {
    catchStops();
    try {
      await recipe(args, context);
    } catch (error) {
      // What util.parseArgs throws is the user's slip, and no bug that needs a stack.
      if (!String((error as NodeJS.ErrnoException | undefined)?.code).startsWith("ERR_PARSE_ARGS_")) throw error;
      throw new LitmillError("BAD_OPTION", `${name}: ${messageOf(error)}`, { cause: error });
    }
  });
}
