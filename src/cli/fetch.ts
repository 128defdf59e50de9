import { type Command, Option } from "commander";
import { LitmillError } from "../document/errors.js";
import { ingest, type IngestOptions } from "../schedule/ingest.js";
import { countArticles, fetchArticles } from "../sources/services/fetch.js";
import { readIdFile } from "../sources/services/id-file.js";
import { type FetchOptions, ORDERS, SOURCES } from "../sources/services/options.js";
import type { RunContext } from "./flow.js";
import { runJob } from "./job.js";
import { addPipeOptions, type PipeOptions, runPipe } from "./pipe.js";

interface Flags extends Omit<FetchOptions, "ids">, Omit<PipeOptions, "to">, Pick<IngestOptions, "to"> {
  ids?: string;
  state?: string;
  count?: boolean;
  check?: boolean;
}

const EXAMPLES = `
Examples:
  litmill fetch 'mTOR AND phosphorylation' --limit 20 | litmill extract
  litmill fetch 'mTOR[tiab]' --source pubmed --state mtor.state --out mtor.jsonl

NCBI_API_KEY raises NCBI's limit from 3 to 10 requests a second.`;

/** `Number` would read an empty value as 0. */
const toNumber = (value: string): number => (value.trim() === "" ? NaN : Number(value));

export function define(program: Command): void {
  const command = program
    .command("fetch")
    .description("download articles from PubMed, PMC or Europe PMC")
    .argument("[QUERY]", "in the query language of the source, in quotes")
    .option("--source <name>", `${SOURCES.join(", ")} (default: pmc)`)
    .option("--ids <file>", "PMIDs, PMCIDs and DOIs in place of a query; - for stdin")
    .option("--full-text", "with pubmed: the whole article where PMC gives it")
    .option("--files <which>", "with pubmed-files: baseline, updates, or numbers such as 1335-1340")
    .option("--sort <order>", `${ORDERS.join(" or ")} (newest first)`)
    .option("--limit <n>", "stop after N documents", toNumber)
    .option("--since <date>", "published in or after YYYY[-MM[-DD]]")
    .option("--until <date>", "published in or before YYYY[-MM[-DD]]")
    .addOption(
      new Option("--count", "print the number of hits, and fetch nothing").conflicts(["state", "out", "to", "errors"]),
    )
    .option("--state <dir>", "deliver only what earlier runs with this folder have not, and add it to --out")
    .option("--cache <dir>", "keep downloaded articles there, and use those that it has")
    .option("--email <address>", "a contact for NCBI (default: $NCBI_EMAIL)")
    .option("--retries <n>", "repeats of a failed request (default: 4)", toNumber)
    .option("--timeout <seconds>", "silence after which a request has failed (default: 60)", toNumber)
    .option("--check", "test that the live services behave as litmill expects");
  addPipeOptions(command, { inputs: false }).addHelpText("after", EXAMPLES).action(run);
}

const onWarning = (message: string): void => console.error(`litmill: ${message}`);

async function check(query: string | undefined, { email, retries = 1, timeout, ...others }: Flags): Promise<void> {
  if (query !== undefined || Object.keys(others).some((name) => name !== "check")) {
    throw new LitmillError("BAD_OPTION", "--check takes no query, and only --email, --retries and --timeout");
  }
  const { checkServices } = await import("../sources/services/check.js");
  for await (const { name, fault } of checkServices({ email, retries, timeout, onWarning })) {
    console.log(fault === undefined ? `ok      ${name}` : `FAILED  ${name}: ${fault}`);
    if (fault !== undefined) process.exitCode = 1;
  }
}

async function run(query: string | undefined, flags: Flags): Promise<void> {
  if (flags.check) return check(query, flags);
  const { ids: idFile, state } = flags;
  async function optionsWith(context: RunContext): Promise<FetchOptions> {
    function onBadId(error: LitmillError): void {
      context.onRead(1);
      context.onError(error);
    }
    const ids = idFile === undefined ? undefined : await readIdFile(idFile, onBadId);
    return { ...flags, ...context, query, ids };
  }

  if (flags.count) {
    const ids = idFile === undefined ? undefined : [];
    console.log(String(await countArticles({ ...flags, query, ids, onWarning })));
  } else if (state === undefined) {
    await runPipe(async (context) => fetchArticles(await optionsWith(context)), flags);
  } else {
    await runJob({ ...flags, isAccounted: true }, async ({ context, catchStops }) => {
      const options = await optionsWith(context);
      catchStops();
      await ingest({ ...options, state });
    });
  }
}
