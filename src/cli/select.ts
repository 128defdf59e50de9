import { type Command, InvalidArgumentError } from "commander";
import { DROP_REASONS, type DropReason, select, type SelectOptions } from "../transforms/select.js";
import { collect, commaList } from "./option-values.js";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";
import { addSectionOptions } from "./section-options.js";

type Flags = PipeOptions & SelectOptions & { pubType?: string[]; skipPubType?: string[] };

const EXAMPLES = `
Examples:
  litmill select papers/ --query '(mTOR OR "TOR kinase") AND phosphorylat* NOT review[pt]'
  litmill select papers/ --preset ppi --skip-sections methods --top 100 | litmill extract`;

export function define(program: Command): void {
  const command = program
    .command("select")
    .description("filter, rank and sample documents")
    .option("--query <query>", 'words, "phrases", prefix*, AND, OR, NOT, brackets, and tags such as [title]', once)
    .option("--preset <name>", "ppi (protein interactions) or te (tissue expression), without clinical trials", once)
    .option("--in <types>", "search only these sections, such as title,abstract", commaList)
    .option("--mesh <term>", "keep documents with this MeSH term (repeatable: any of them)", collect)
    .option("--pub-type <type>", "keep documents of this publication type (repeatable: any of them)", collect)
    .option("--skip-pub-type <type>", "drop documents of this publication type (repeatable)", collect)
    .option("--years <range>", "keep documents of 2020, 2015-2020, 2015- or -2020", once)
    .option("--sort <order>", "score (best match first) or date (newest first)")
    .option("--top <n>", "keep the first N of the order (default order: score)", wholeNumber)
    .option("--sample <n>", "draw N of the matching documents at random", wholeNumber)
    .option("--seed <n>", "seed of the draw (default: 1)", wholeNumber);
  addPipeOptions(addSectionOptions(command)).addHelpText("after", EXAMPLES).action(run);
}

async function run(inputs: string[], flags: Flags): Promise<void> {
  const dropped = new Map<DropReason, number>();
  const options = { ...flags, pubTypes: flags.pubType, skipPubTypes: flags.skipPubType };
  await runPipe(inputs, flags, (context) => {
    function onDrop(reason: DropReason, count: number): void {
      dropped.set(reason, (dropped.get(reason) ?? 0) + count);
      context.onDrop(reason, count);
    }
    return [select({ ...options, ...context, onDrop })];
  });
  if (dropped.size > 0 && !flags.quiet) console.error(`litmill: dropped ${describeDrops(dropped)}`);
}

function describeDrops(dropped: Map<DropReason, number>): string {
  return [...dropped]
    .sort(([, a], [, b]) => b - a)
    .map(([reason, count]) => `${count.toLocaleString("en")} ${DROP_REASONS[reason]}`)
    .join(", ");
}

/** A second value would otherwise replace the first in silence. */
function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError("The option can be given only once.");
  return value;
}

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}
