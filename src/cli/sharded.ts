import { configurationOf, refuseHolding } from "../cluster/configuration.js";
import { PartsFolder, type Run } from "../cluster/folder.js";
import { isPipe, listUnits } from "../cluster/inputs.js";
import { isDue, makePart, type Outcome, type Standing, standingOf } from "../cluster/marks.js";
import { type Part, partsOf } from "../cluster/parts.js";
import { parseShard, shardOf, streamShare } from "../cluster/shard.js";
import { countRecords, type Counting, extentOf, sliceShare, wholeShare } from "../cluster/shares.js";
import { LitmillError } from "../document/errors.js";
import { chooseSink } from "../sinks/formats.js";
import { parseInputFormat } from "../sources/formats.js";
import { amount, sumCounts } from "./counts.js";
import { failureOf, openErrorsFile } from "./errors-file.js";
import { type Flow, runFlow } from "./flow.js";
import type { Job } from "./job.js";
import type { PipeOptions } from "./pipe.js";

/** A flow whose source is INPUTs, with all the options of its command. */
export interface ShardedFlow {
  inputs: string[];
  options: PipeOptions;
  makeTransforms: Flow["makeTransforms"];
}

export interface Planned {
  folder: PartsFolder;
  run: Run;
  /** Those of this run's inputs. */
  parts: Part[];
}

function countingOf({ from }: PipeOptions, { context }: Job): Counting {
  return { from: from === undefined ? undefined : parseInputFormat(from), signal: context.signal };
}

function inputsOf({ inputs }: ShardedFlow): string[] {
  if (inputs.length > 0) return inputs;
  if (process.stdin.isTTY) throw new LitmillError("BAD_OPTION", "no input: name a file or folder, or pipe one in");
  return ["-"];
}

/** Checks the options and the inputs, and gives the inputs their parts in the folder `out`. */
export async function planParts(flow: ShardedFlow, out: string, tasks: number, job: Job): Promise<Planned> {
  const { options } = flow;
  const [to, gzip] = [(options.to ?? "jsonl").toLowerCase(), options.gzip ?? false];
  const [folder, counting, given] = [new PartsFolder(out), countingOf(options, job), inputsOf(flow)];
  chooseSink(to, folder.own("part"));
  await folder.check({ to, gzip });
  const pipe = given.find((input) => input !== "-" && isPipe(input));
  if (pipe) throw new LitmillError("BAD_OPTION", "parts are made from files, folders and stdin", { file: pipe });
  const configuration = await configurationOf(options, await flow.makeTransforms({ ...job.context, onWarning() {} }));

  if (given.includes("-")) job.catchStops();
  const stdin = given.includes("-") ? await folder.keepStdin(counting.signal) : undefined;
  const inputs = given.map((input) => (input === "-" ? stdin! : input));
  const units = await listUnits(inputs, out);
  if (units.size === 0) throw new LitmillError("BAD_INPUT", "there is no file to read", { file: inputs[0] });
  const bundles = await folder.plan(units, { tasks, countRecords: (files) => countRecords(files, counting) });
  const run = { to, gzip, configuration, inputs };
  await folder.begin(run);

  const all = partsOf(bundles, units);
  const parts = all.filter(({ files }) => files.length > 0);
  if (parts.length < all.length) {
    job.context.onWarning(`${out} also has ${amount(all.length - parts.length, "part")} of other inputs, left as is`);
  }
  return { folder, run, parts };
}

/** One pass, with counts and failures of its own beside those of the job. */
async function runPart(flow: Flow, errorsPath: string, job: Job): Promise<Outcome> {
  const [before, cpuBefore] = [job.settle(), process.cpuUsage()];
  const errors = await openErrorsFile(errorsPath);
  let firstFailure: string | undefined;
  let isRetried = false;
  function onError(error: LitmillError): void {
    firstFailure ??= error.message;
    isRetried ||= (error.cause as NodeJS.ErrnoException | undefined)?.syscall !== undefined;
    job.context.onError(error);
    errors.add(failureOf(error));
  }
  try {
    await runFlow(flow, { ...job, context: { ...job.context, onError } });
  } catch (error) {
    await errors.discard();
    throw error;
  }
  await errors.keep();
  const { user, system } = process.cpuUsage(cpuBefore);
  const usage = { cpuSeconds: (user + system) / 1e6, peakMemoryBytes: process.resourceUsage().maxRSS * 1024 };
  return { counts: sumCounts(job.settle(), before, -1), ...usage, firstFailure, isRetried };
}

function describeShard(standings: Standing[]): string {
  const due = standings.filter(isDue);
  const redone = due.flatMap(({ why }) => why ?? []);
  const reasons = [...new Set(redone)].map((why) => `${redone.filter((other) => other === why).length} as ${why}`);
  const finished = `${amount(standings.length, "part")}, ${standings.length - due.length} finished already`;
  return `${finished}, ${due.length} to make${reasons.length > 0 ? ` (${reasons.join(", ")})` : ""}`;
}

/** Each part has stages of its own, which would all give the same warnings. */
function warningOnce(job: Job): Job {
  const said = new Set<string>();
  function onWarning(message: string): void {
    if (!said.has(message)) job.context.onWarning(message);
    said.add(message);
  }
  return { ...job, context: { ...job.context, onWarning } };
}

/** Runs one shard: into stdout in one pass, or into a folder part by part, less the parts that are finished. */
export async function runShard(flow: ShardedFlow, job: Job): Promise<void> {
  const { options, makeTransforms } = flow;
  const { from, to, out } = options;
  const [shard, counting] = [parseShard(options.shard!), countingOf(options, job)];
  if (out === undefined || out === "-") {
    const share = await streamShare(inputsOf(flow), shard, counting);
    const checked: Flow["makeTransforms"] = async (context) => {
      const stages = await makeTransforms(context);
      refuseHolding(stages);
      return stages;
    };
    return runFlow({ source: { share }, from, makeTransforms: checked, to }, job);
  }

  const { folder, run, parts } = await planParts(flow, out, shard.count, job);
  const own = parts.filter((part) => shardOf(part, shard.count) === shard.index);
  const standings: Standing[] = [];
  for (const part of own) standings.push(await standingOf(folder, run, part));
  if (!options.quiet) job.progress.say(`shard ${options.shard}: ${describeShard(standings)}`);

  job.catchStops();
  const partJob = warningOnce(job);
  for (const part of own.filter((_part, at) => isDue(standings[at]))) {
    const { files, slice } = part;
    counting.signal.throwIfAborted();
    await makePart(folder, run, part, async ({ out, errors }) => {
      const count = (): ReturnType<typeof extentOf> => extentOf(files, slice.count, counting);
      const share =
        slice.count === 1
          ? wholeShare(files)
          : sliceShare(files, await folder.extentOf(part, count, counting.from), slice);
      return runPart({ source: { share }, from, makeTransforms, to, out }, errors, partJob);
    });
  }
}
