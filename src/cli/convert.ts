import type { Command } from "commander";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";

export function define(program: Command): void {
  addPipeOptions(program.command("convert").description("read documents and write them in another format")).action(
    async (inputs: string[], options: PipeOptions) => void (await runPipe(inputs, options)),
  );
}
