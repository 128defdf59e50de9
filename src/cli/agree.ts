import type { Command } from "commander";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { type Agreed, type Agreement, agreementOf, MARKABLES } from "../evaluation/agreement.js";
import { type CorpusCounts, corpusCounts } from "../evaluation/corpus-counts.js";
import { formatTable } from "../evaluation/report.js";
import { parseInputFormat } from "../sources/formats.js";
import { read } from "../sources/read.js";
import { runJob } from "./job.js";

export function define(program: Command): void {
  program
    .command("agree")
    .description("count annotations, and measure how far annotators agree")
    .argument("<INPUT...>", "one for each annotator; a single one is only counted")
    .option("--from <format>", "input format, if it cannot be told")
    .option("--json", "print the figures as JSON")
    .action(run);
}

function countTables({ documents, ...tallies }: CorpusCounts): string[] {
  const tables = Object.entries(tallies).filter(([, counts]) => Object.keys(counts).length > 0);
  return [
    `${documents} annotated documents`,
    ...tables.map(([name, counts]) =>
      formatTable([[name, "count"], ...Object.entries(counts).map((row) => row.map(String))]),
    ),
  ];
}

function agreementTables(agreement: Agreement): string[] {
  const row = ([name, { f, agreed, disagreed }]: [string, Agreed]): string[] => [
    name,
    f.toFixed(1),
    `${agreed}`,
    `${disagreed}`,
  ];
  const tables = MARKABLES.filter((name) => Object.keys(agreement[name].classes).length > 0).map((name) => {
    const { classes, total } = agreement[name];
    return formatTable([[name, "F", "agreed", "disagreed"], ...Object.entries(classes).map(row), row(["All", total])]);
  });
  return [`Agreement over ${agreement.pairs} pairs of documents`, ...tables];
}

async function run(inputs: string[], flags: { from?: string; json?: boolean }): Promise<void> {
  const from = flags.from === undefined ? undefined : parseInputFormat(flags.from);
  await runJob({ quiet: true }, async ({ context }) => {
    const annotators: Document[][] = [];
    for (const file of inputs) {
      annotators.push((await read(file, { ...context, from }).toArray()) as Document[]);
      if (annotators.at(-1)!.length === 0) throw new LitmillError("BAD_INPUT", "it holds no document", { file });
    }
    const counts = corpusCounts(annotators.flat());
    const agreement = inputs.length > 1 ? agreementOf(annotators, context.onError) : undefined;
    if (agreement?.pairs === 0)
      throw new LitmillError("BAD_INPUT", "no two inputs have a document with the same id and text");
    const tables = [...countTables(counts), ...(agreement ? agreementTables(agreement) : [])];
    console.log(flags.json ? JSON.stringify({ counts, agreement }, null, 2) : tables.join("\n\n"));
  });
}
