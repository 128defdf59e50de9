import { basename } from "node:path";
import { Duplex, Stream } from "node:stream";
import { Command, Option } from "commander";
import { digestOf } from "../cluster/configuration.js";
import { allottedCores } from "../cluster/slurm.js";
import { LitmillError } from "../document/errors.js";
import { isShipped, type StageRecipe } from "../schedule/recipe.js";
import type { Flow } from "./flow.js";
import { collect } from "./option-values.js";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";
import { type SlurmOptions, submitRecipe } from "./submit.js";

interface Flags extends PipeOptions, SlurmOptions {
  slurm?: boolean;
  workers?: number;
  documentTimeout?: number;
}

const FOR_SUBMISSION = ["slurm", "tasks", "sbatch"];

function commandOf(name: string, { description = "", to = "jsonl" }: StageRecipe): Command {
  return addPipeOptions(new Command(basename(name)).description(description).exitOverride(), { to })
    .configureHelp({ commandUsage: () => `litmill run ${name} [options] [INPUT...]` })
    .option("-j, --workers <n>", "worker threads (default: one for each core)", Number)
    .option("--document-timeout <seconds>", "give up a document after this long in a worker (default: 600)", Number)
    .addOption(new Option("--slurm", "submit the missing parts as a Slurm job array").conflicts("shard"))
    .option("--tasks <n>", "with --slurm: the number of shards (default: one for each part, up to 1000)", Number)
    .option("--sbatch <options>", "with --slurm: options for sbatch, such as '--mem=8G -c 4' (repeatable)", collect);
}

/** Adds the recipe's own options, and gives them by their names. */
function addOwnOptions(command: Command, name: string, { options = {} }: StageRecipe): [string, Option][] {
  return Object.entries(options).map(([long, { type, short, multiple, description }]) => {
    if (command.options.some((other) => other.long === `--${long}` || (short && other.short === `-${short}`))) {
      throw new LitmillError("BAD_OPTION", `its option --${long} clashes with one that every recipe has`, {
        file: name,
      });
    }
    const option = new Option(
      `${short ? `-${short}, ` : ""}--${long}${type === "string" ? " <value>" : ""}`,
      description,
    );
    if (multiple && type === "string") option.argParser(collect);
    // A recipe's --no-x is a flag like any other.
    option.negate = false;
    command.addOption(option);
    return [long, option];
  });
}

/** The options that the command was given, as its tasks are to get them. */
function taskArguments(command: Command): string[] {
  return command.options.flatMap((option) => {
    const name = option.attributeName();
    if (FOR_SUBMISSION.includes(name) || command.getOptionValueSource(name) !== "cli") return [];
    const values = [command.getOptionValue(name) as string | string[] | true].flat();
    return values.map((value) => (value === true ? option.long! : `${option.long}=${value}`));
  });
}

/** Runs a recipe that is a list of stages as a command of its own: here, as a shard, or on Slurm. */
export async function runStageRecipe(name: string, recipe: StageRecipe, args: string[]): Promise<void> {
  const command = commandOf(name, recipe);
  const own = addOwnOptions(command, name, recipe);
  const flags = command.parse(args, { from: "user" }).opts<Flags>();
  const values = Object.fromEntries(
    own.map(([long, option]) => [long, command.getOptionValue(option.attributeName())]),
  );
  if (!flags.slurm && (flags.tasks !== undefined || flags.sbatch)) {
    throw new LitmillError("BAD_OPTION", "--tasks and --sbatch need --slurm");
  }

  const { workers = allottedCores(), documentTimeout } = flags;
  const makeTransforms: Flow["makeTransforms"] = async (context) => {
    const stages = await recipe.stages({ ...context, workers, documentTimeout }, values);
    return stages.map((stage) => (stage instanceof Stream ? stage : Duplex.from(stage)));
  };
  const hasOwnStages = !isShipped(name);
  // An edited recipe is another configuration.
  const options = { ...flags, hasOwnStages, command: hasOwnStages ? await digestOf(name) : `run ${name}` };
  if (!flags.slurm) await runPipe(command.args, options, makeTransforms);
  else await submitRecipe(name, taskArguments(command), { inputs: command.args, options, makeTransforms }, flags);
}
