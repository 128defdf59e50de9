import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { chooseSink, extensionOf } from "../sinks/formats.js";
import { writeError } from "../sinks/output-file.js";
import { parseInputFormat } from "../sources/formats.js";
import { read } from "../sources/read.js";
import { splitByPaper } from "../training/split.js";
import { runJob } from "./job.js";

interface Flags {
  out: string;
  ratio?: number[];
  folds?: number;
  seed: number;
  from?: string;
  to: string;
}

const PAPERS_RATIO = [64, 16, 20];
const MOST_FOLDS = 1000;

export function define(program: Command): void {
  program
    .command("split")
    .description("split a corpus by paper into train, devtest and test, or into folds")
    .argument("[INPUT...]", "files, folders, .gz or .tar.gz; - or none for stdin")
    .requiredOption("-o, --out <folder>", "where the parts go")
    .option("--ratio <a:b:c>", "train, devtest and test, or train and test (default: 64:16:20)", ratio)
    .addOption(
      new Option("--folds <n>", "equal parts for cross-validation")
        .argParser(wholeNumber(2, MOST_FOLDS))
        .conflicts("ratio"),
    )
    .option("--seed <n>", "decides the split", wholeNumber(0, 2 ** 31 - 1), 1)
    .option("--from <format>", "input format, if it cannot be told")
    .option("--to <format>", "output format", (name) => name.toLowerCase(), "jsonl")
    .action(run);
}

function ratio(value: string): number[] {
  const shares = value.split(/[:/,]/).map(Number);
  if ([2, 3].includes(shares.length) && shares.every((share) => share > 0 && share < Infinity)) return shares;
  throw new InvalidArgumentError("It must be two or three numbers above 0, such as 64:16:20.");
}

function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

async function run(inputs: string[], { out, ratio = PAPERS_RATIO, folds, seed, from, to }: Flags): Promise<void> {
  const shares = folds ? Array<number>(folds).fill(1) : ratio;
  const names = folds
    ? shares.map((_, fold) => `fold-${fold + 1}`)
    : shares.length === 2
      ? ["train", "test"]
      : ["train", "devtest", "test"];
  const paths = names.map((name) => join(out, name + extensionOf(to)));
  const sinks = paths.map((path) => chooseSink(to, path));
  const format = from === undefined ? undefined : parseInputFormat(from);
  await runJob({ quiet: true }, async ({ context }) => {
    const all = (await read(inputs.length > 0 ? inputs : "-", { ...context, from: format }).toArray()) as Document[];
    const parts = splitByPaper(
      all.filter(({ deleted }) => !deleted),
      shares,
      seed,
    );
    const empty = names.filter((_, part) => parts[part].length === 0);
    if (empty.length > 0) throw new LitmillError("BAD_INPUT", `there are too few papers to put one in ${empty[0]}`);
    await mkdir(out, { recursive: true }).catch((error) => Promise.reject(writeError(error, out)));
    for (const [part, documents] of parts.entries()) {
      await pipeline(Readable.from(documents), sinks[part](context));
      context.onWarning(`wrote ${paths[part]}: ${documents.length} documents`);
    }
  });
}
