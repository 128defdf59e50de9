import type { Command } from "commander";
import { normalize } from "../transforms/normalize.js";
import { collect } from "./option-values.js";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";

interface Flags extends PipeOptions {
  lexicon?: string[];
  workers?: number;
  documentTimeout?: number;
}

export function define(program: Command): void {
  addPipeOptions(program.command("normalize").description("add database identifiers to entities"))
    .option("--lexicon <file|folder>", "a lexicon to use besides the installed ones (repeatable)", collect)
    .option("-j, --workers <n>", "worker threads (default: one for each core)", Number)
    .option("--document-timeout <seconds>", "give up a document after this long in a worker (default: 600)", Number)
    .action(async (inputs: string[], flags: Flags) => {
      const { lexicon: lexicons, workers, documentTimeout } = flags;
      await runPipe(inputs, flags, (context) => [normalize({ ...context, lexicons, workers, documentTimeout })]);
    });
}
