import type { Command } from "commander";
import { commaList } from "./option-values.js";

/** Adds `--sections` and `--skip-sections`, whose values are the `SectionOptions` of a stage. */
export function addSectionOptions(command: Command): Command {
  return command
    .option("--sections <types>", "annotate only these sections, such as abstract,results", commaList)
    .option("--skip-sections <types>", "leave these sections without annotations, such as methods", commaList);
}
