import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { indexById } from "../evaluation/pairing.js";
import { readPredictions } from "../evaluation/predictions/read.js";
import { fileFormatSink } from "../sinks/file-format.js";
import { chooseSink } from "../sinks/formats.js";
import { report } from "../sinks/html.js";
import { parseInputFormat } from "../sources/formats.js";
import { read } from "../sources/read.js";
import { typedNumber } from "../store/query-options.js";
import { isSqliteFile } from "../store/sqlite-file.js";
import { compareWithGold, namedScorer, type Rules } from "../view/gold.js";
import { LOOPBACK, serveStore } from "../view/server.js";
import { runJob } from "./job.js";
import { type PipeOptions, runPipe } from "./pipe.js";

/** Fixed, since the browser keeps a curator's marks by address. */
const DEFAULT_PORT = 7417;

/** By its name too, so that a store that is missing or damaged is not taken for documents. */
const isStore = (input: string): boolean => /\.(db|sqlite3?)$/i.test(input) || isSqliteFile(input);

interface Flags extends PipeOptions, Rules {
  gold?: string;
  port?: number;
}

const EXAMPLES = `
Examples:
  litmill extract paper.nxml | litmill view --out report.html
  litmill view predicted.jsonl --gold ge11/devel --task ge11 --out mistakes.html
  litmill view results.db`;

export function define(program: Command): void {
  program
    .command("view")
    .description("make a page of annotated documents, or serve a search page for a store")
    .argument("[INPUT...]", "files, folders, .gz or .tar.gz; - or none for stdin; or one store")
    .option("--from <format>", "input format, if it cannot be told")
    .option("-o, --out <file>", "the page (default: stdout)")
    .option("--gold <input>", "mark misses and false alarms against these annotations")
    .option("--task <task>", "with --gold: judge by this task of evaluate (default: entities, events and relations)")
    .option("--mode <mode>", "with --task: its mode")
    .option("--ignore-types", "with --gold: match entities on spans alone")
    .option("--port <n>", `for a store; 0 takes any free one (default: ${DEFAULT_PORT})`, typedNumber)
    .option("-q, --quiet", "no progress or summary; failures are still reported")
    .addHelpText("after", EXAMPLES)
    .action(run);
}

function refuseIf(isWrong: boolean, reason: string): void {
  if (isWrong) throw new LitmillError("BAD_OPTION", reason);
}

async function serve(inputs: string[], { port = DEFAULT_PORT, quiet, ...others }: Flags): Promise<void> {
  refuseIf(inputs.length > 1 || Object.keys(others).length > 0, "a store is served alone, and takes only --port");
  refuseIf(!(Number.isInteger(port) && port >= 0 && port < 2 ** 16), "--port takes a number from 0 to 65535");
  const server = await serveStore(inputs[0], port);
  const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
  console.log(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  if (!quiet) console.error("litmill: serving the store read-only, to this machine alone; Ctrl-C stops");
  await stopped;
  server.close().closeAllConnections();
}

async function compare(inputs: string[], goldInput: string, flags: Flags): Promise<void> {
  const scorer = namedScorer(flags);
  const from = flags.from === undefined ? undefined : parseInputFormat(flags.from);
  refuseIf(inputs.length === 0 && process.stdin.isTTY, "no predictions: name a file or folder, or pipe them in");
  const predictions = inputs.length > 0 ? inputs : ["-"];
  refuseIf(goldInput === "-" && predictions.includes("-"), "only one of the inputs can be stdin");
  // It refuses a wrong --out before all is read.
  chooseSink("html", flags.out);

  await runJob(flags, async ({ context, catchStops }) => {
    const { onError } = context;
    const gold = indexById((await read(goldInput, { onError }).toArray()) as Document[], "gold", onError);
    refuseIf(gold.size === 0, "no gold document could be read");
    const reading = { gold, from, onError, task: scorer?.task ?? "", scoresMentions: !!scorer?.scoresMentions };
    const answers: Document[][] = [];
    for (const input of predictions) answers.push(await readPredictions(input, reading));
    const predicted = indexById(answers.flat(), "predictions", onError);
    refuseIf(![...predicted.keys()].some((id) => gold.has(id)), "no prediction has the id of a gold document");
    const comparison = compareWithGold(gold, predicted, flags, onError);
    catchStops();
    const target = flags.out === undefined || flags.out === "-" ? process.stdout : flags.out;
    const sink = fileFormatSink("html", () => Promise.resolve(report(comparison)), target, context);
    const closed = new Promise((resolve) => sink.once("close", resolve));
    await pipeline(Readable.from(comparison.documents), sink).finally(() => closed);
  });
}

async function run(inputs: string[], flags: Flags): Promise<void> {
  if (inputs.some(isStore)) return serve(inputs, flags);
  const { gold, task, mode, ignoreTypes, port, out } = flags;
  refuseIf(port !== undefined, `--port is for a store, and ${inputs[0] ?? "stdin"} is none; make one with --to sqlite`);
  refuseIf(out === undefined && process.stdout.isTTY, "name the page to write, as in --out report.html");
  if (gold !== undefined) return compare(inputs, gold, flags);
  refuseIf((task ?? mode ?? ignoreTypes) !== undefined, "--task, --mode and --ignore-types need --gold");
  const { documents, entities, events, relations } = await runPipe(inputs, { ...flags, to: "html" });
  if (documents > 0 && entities + events + relations === 0 && !flags.quiet) {
    console.error(
      "litmill: the input has no annotations; to add them: litmill extract INPUT | litmill view --out FILE",
    );
  }
}
