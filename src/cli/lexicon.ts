import { basename } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LitmillError } from "../document/errors.js";
import { buildLexicon, type BuildOptions } from "../lexicon/build.js";
import { CATALOGUE } from "../lexicon/catalogue.js";
import type { DownloadOptions } from "../lexicon/download.js";
import { TableFile } from "../lexicon/file-reader.js";
import { installedPath, lexiconFiles, lexiconName } from "../lexicon/locations.js";
import type { About } from "../lexicon/schema.js";
import { runJob } from "./job.js";
import { commaList } from "./option-values.js";

const SOME_FAILED = 1;

const EXAMPLES = `
Examples:
  litmill lexicon download mouse-genes mesh
  litmill lexicon build cell-lines.tsv --type CellLine

Lexicons are installed in $LITMILL_LEXICONS, or else in ~/.local/share/litmill/lexicons.`;

export function define(program: Command): void {
  const command = program.command("lexicon").description("list, build and download lexicons");
  command.addHelpText("after", EXAMPLES);
  command
    .command("list", { isDefault: true })
    .description("list the lexicons that normalize uses, and check them for damage")
    .option("--json", "print each on one line")
    .action(list);
  command
    .command("build")
    .description("build a lexicon from gene_info, gene2refseq, gene2pubmed, the taxonomy dump, OBO, MeSH or a table")
    .argument("<INPUT...>", "files, folders, .gz or .tar.gz")
    .option("--name <name>", "install it under this name (default: that of the first input)")
    .addOption(new Option("-o, --out <file>", "write it there, and do not install it").conflicts("name"))
    .option("--type <type>", "the entity type that the names are for, such as CellLine")
    .option("--prefix <database>", "the database of ids that name none")
    .option("--columns <names>", "of a table without a header, such as id,name,synonyms", commaList)
    .option("--species <taxa>", "keep only the genes of these NCBI Taxonomy ids", taxa)
    .option("--credit <text>", "whom to credit")
    .option("--licence <text>", "the licence")
    .action(build);
  command
    .command("download")
    .description("download current upstream files, and install lexicons of them")
    .argument("<NAME...>", Object.keys(CATALOGUE).join(", "))
    .option("--retries <n>", "repeats of a failed request (default: 4)", Number)
    .option("--timeout <seconds>", "silence after which a request has failed (default: 60)", Number)
    .action(download);
}

function taxa(value: string, earlier?: string[]): string[] {
  const ids = commaList(value, earlier);
  if (ids.length > 0 && ids.every((id) => /^\d+$/.test(id))) return ids;
  throw new InvalidArgumentError("They must be numbers, such as 9606,10090.");
}

function contents({ categories, facts }: About): string {
  const parts = Object.entries(categories).map(([category, { concepts, names, databases }]) => {
    const [ids, all] = [concepts, names].map((count) => count.toLocaleString("en"));
    return `${category} (${databases.join(", ")}): ${ids} ids, ${all} names`;
  });
  if (facts.includes("rna")) parts.push("RefSeq accessions");
  if (facts.includes("papers")) parts.push("counts of papers");
  return parts.join("; ");
}

function card({ path, about }: TableFile<About>): string {
  const { sources, credit, licence } = about;
  const rows = Object.entries({ file: path, from: sources.join(", "), credit, licence }).filter(([, value]) => value);
  const lines = rows.map(([label, value]) => `  ${label.padEnd(10)}${value}`);
  return [`${lexiconName(path)}: ${contents(about)}`, ...lines, ""].join("\n");
}

function list({ json }: { json?: boolean }): void {
  for (const path of lexiconFiles()) {
    try {
      const file = new TableFile<About>(path);
      file.close();
      const { sources, credit, licence, categories } = file.about;
      const line = { name: lexiconName(path), path, bytes: file.size, sources, credit, licence, categories };
      console.log(json ? JSON.stringify(line) : card(file));
    } catch (error) {
      if (!(error instanceof LitmillError)) throw error;
      console.error(`litmill: ${error.message}`);
      process.exitCode = SOME_FAILED;
    }
  }
}

async function build(inputs: string[], flags: Partial<BuildOptions> & { name?: string; out?: string }): Promise<void> {
  const path = flags.out ?? installedPath(flags.name ?? basename(inputs[0]).split(".")[0].replace(/\s+/g, "-"));
  await runJob({ quiet: true }, async ({ context }) => {
    context.onWarning(`wrote ${path}: ${contents(await buildLexicon(inputs, path, { ...flags, ...context }))}`);
  });
}

async function download(given: string[], flags: Pick<DownloadOptions, "retries" | "timeout">): Promise<void> {
  const { downloadLexicon, offerNamed } = await import("../lexicon/download.js");
  const isLate = (name: string): number => Number(offerNamed(name).allSpecies ?? false);
  const names = [...new Set(given.map((name) => name.toLowerCase()))];
  names.forEach(offerNamed);
  await runJob({ quiet: true }, async ({ context, catchStops }) => {
    catchStops();
    // The lists of genes come first, since they decide which species the other tables keep.
    for (const name of names.sort((a, b) => isLate(a) - isLate(b))) {
      context.onWarning(`downloading ${name}`);
      const about = await downloadLexicon(name, { ...flags, ...context });
      context.onWarning(`wrote ${installedPath(name)}: ${contents(about)}`);
    }
  });
}
