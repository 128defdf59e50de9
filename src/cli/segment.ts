import type { Command } from "commander";
import { segment } from "../transforms/segment.js";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";

export function define(program: Command): void {
  addPipeOptions(program.command("segment").description("add sentences and tokens")).action(
    async (inputs: string[], options: PipeOptions) =>
      void (await runPipe(inputs, options, (context) => [segment(context)])),
  );
}
