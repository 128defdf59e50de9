import type { Command } from "commander";
import { LitmillError, messageOf } from "../document/errors.js";
import { isShipped, loadRecipe, type Recipe, shippedRecipes } from "../schedule/recipe.js";
import { type JobOptions, runJob } from "./job.js";

const EXAMPLES = `
Examples:
  litmill run ppi papers/ --out papers.xml
  litmill run extract baseline/ --out results/ --slurm --sbatch='--time=2:00:00 --mem=4G'

litmill run RECIPE --help lists a recipe's options, which go after its name.`;

export function define(program: Command): void {
  program
    .enablePositionalOptions()
    .command("run")
    .description("run a recipe, here or on a Slurm cluster")
    .argument("<RECIPE>", `${shippedRecipes().join(", ")}, or the path of your own module`)
    .argument("[ARGS...]", "for the recipe")
    .option("--errors <file>", "list the failures there, as JSON Lines")
    .option("-q, --quiet", "no progress or summary; give it before RECIPE")
    .passThroughOptions()
    .showHelpAfterError("(--slurm, --shard and a recipe's own options go after RECIPE)")
    .addHelpText("after", EXAMPLES)
    .action(run);
}

async function run(name: string, args: string[], options: JobOptions): Promise<void> {
  const recipe = await loadRecipe(name);
  if (typeof recipe === "function") return runFunction(name, recipe, [...args], options);
  const { runStageRecipe } = await import("./stage-recipe.js");
  const early = [options.quiet && "--quiet", options.errors !== undefined && `--errors=${options.errors}`];
  await runStageRecipe(name, recipe, [...early.filter((arg) => typeof arg === "string"), ...args]);
}

function findOption(args: string[], option: RegExp): number {
  const at = args.findIndex((arg) => arg === "--" || option.test(arg));
  return args[at] === "--" ? -1 : at;
}

/** Takes `--errors FILE` out of a recipe's arguments. */
function takeErrors(args: string[]): string | undefined {
  const at = findOption(args, /^--errors(=|$)/);
  if (at < 0) return undefined;
  const file = args[at] === "--errors" ? args.splice(at, 2)[1] : args.splice(at, 1)[0].slice("--errors=".length);
  if (file) return file;
  throw new LitmillError("BAD_OPTION", "--errors needs a file");
}

async function runFunction(name: string, recipe: Recipe, args: string[], options: JobOptions): Promise<void> {
  // Every task would do all of the work.
  if (findOption(args, /^--(slurm|shard)(=|$)/) >= 0) {
    const reason = `${name} reads and writes by itself; only a recipe that is a list of stages can be sharded (docs/cluster.md)`;
    throw new LitmillError("BAD_OPTION", reason);
  }
  const errors = takeErrors(args) ?? options.errors;
  const jobOptions = { ...options, errors, isAccounted: true, hasOwnStages: !isShipped(name) };
  await runJob(jobOptions, async ({ context, catchStops }) => {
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
