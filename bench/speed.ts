// Every side of the performance page, in one run: `speed.js [ROUNDS]`.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../src/package-root.js";
import { DISTINCT_ABSTRACTS, writeAbstracts, writePubmedFile } from "./abstracts.js";
import { printReaderSpeeds, readerSpeeds } from "./readers.js";
import { type Cost, OTHER_SIDES, type Profile, runLitmill } from "./speed/sides.js";
import { charactersOf, type Workload, workloadOf } from "./speed/workloads.js";
import { BINARY, printTable, runExtract, sharedData } from "./support.js";
import { machine, median } from "./timing.js";

const ROUNDS = Number(process.argv[2] ?? 3);

async function secondsToFirstResult(input: string): Promise<number> {
  const started = performance.now();
  const child = spawn(process.execPath, [BINARY, "extract", "--quiet", input], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child.stdout, "data");
  const seconds = (performance.now() - started) / 1000;
  child.stdout.destroy();
  await once(child, "exit");
  return seconds;
}

function withRange(values: number[]): string {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)];
  const shown = (value: number): string => (value < 100 ? value.toPrecision(3) : value.toFixed(0));
  return `${shown(middle)} (${shown(least)} to ${shown(most)})`;
}

const percent = (shares: number[]): string => `${(100 * median(shares)).toFixed(1)}%`;
const megabytes = (costs: Pick<Cost, "peakMemoryBytes">[]): string =>
  costs[0].peakMemoryBytes ? `${Math.round(median(costs.map((cost) => cost.peakMemoryBytes!)) / 1e6)} MB` : "–";

/** A sample's documents count by their length. */
function rates({ documents }: Workload, costs: Cost[]): number[] {
  return costs.map(
    ({ characters, cpuSeconds }) => (characters / cpuSeconds / charactersOf(documents)) * documents.length,
  );
}

function printSides(workload: Workload, sides: Record<string, Cost[]>): void {
  const ours = rates(workload, sides.litmill);
  printTable(
    ["One worker", `${workload.name} a CPU second`, "litmill is, times as fast", "CPU seconds", "Peak memory"],
    Object.entries(sides).map(([name, costs]) => [
      name,
      withRange(rates(workload, costs)),
      name === "litmill" ? "" : withRange(rates(workload, costs).map((rate, round) => ours[round] / rate)),
      median(costs.map(({ cpuSeconds }) => cpuSeconds)).toFixed(1),
      megabytes(costs),
    ]),
  );
}

function printProfiles(workloads: Workload[], profiles: Profile[][]): void {
  const stages = Object.keys(profiles[0][0].stageSeconds);
  const shareOf = (stage: string, { stageSeconds }: Profile): number =>
    stageSeconds[stage] / Object.values(stageSeconds).reduce((sum, seconds) => sum + seconds);
  printTable(
    ["One worker", ...workloads.map(({ name }) => name)],
    [
      ["Documents a CPU second", ...workloads.map((workload, at) => withRange(rates(workload, profiles[at])))],
      ...stages.map((stage) => [
        `\`${stage}\`, of the worker's time`,
        ...profiles.map((runs) => percent(runs.map((run) => shareOf(stage, run)))),
      ]),
      [
        "Main thread, of all CPU time",
        ...profiles.map((runs) => percent(runs.map((run) => run.mainThreadSeconds / run.cpuSeconds))),
      ],
    ],
  );
}

execFileSync("bash", [packagePath("scripts", "setup-tensorflow.sh")], { stdio: ["ignore", 2, 2] });
const abstracts = await workloadOf("Abstracts", writeAbstracts(DISTINCT_ABSTRACTS).xml);
const papers = await workloadOf("Papers", sharedData("jats"));
const workloads = [abstracts, papers, await workloadOf("Whole PubMed records", writePubmedFile(DISTINCT_ABSTRACTS))];
console.log(`${machine()}; Node ${process.version}; medians of ${ROUNDS} rounds, and ranges\n`);

const profiles: Profile[][] = workloads.map(() => []);
const others = [abstracts, papers].map((): Record<string, Cost[]> => ({}));
const [twoWorkers, firstResults]: [Profile[], number[]] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  firstResults.push(await secondsToFirstResult(abstracts.input));
  twoWorkers.push(runLitmill(abstracts, 2));
  for (const [at, workload] of workloads.entries()) {
    profiles[at].push(runLitmill(workload));
    if (at >= others.length) continue;
    for (const [name, run] of Object.entries(OTHER_SIDES)) (others[at][name] ??= []).push(await run(workload));
  }
}

others.forEach((sides, at) => printSides(workloads[at], { litmill: profiles[at], ...sides }));
printProfiles(workloads, profiles);
const [short, long, longAlone] = [
  [2000, 2],
  [20_000, 2],
  [20_000, 1],
].map(([count, workers]) => runExtract([writeAbstracts(count).xml, "--device", "cpu", "--workers", String(workers)]));
printTable(
  ["Abstracts, by the clock", "Figure"],
  [
    [
      "Two workers against one, on 9,097",
      withRange(twoWorkers.map(({ seconds }, round) => profiles[0][round].seconds / seconds)),
    ],
    ["The same on 20,000, once", (longAlone.seconds / long.seconds).toFixed(2)],
    ["Cores that one worker keeps busy there", (longAlone.cpuSeconds / longAlone.seconds).toFixed(2)],
    ["Two workers, abstracts a second there", (long.documents / long.seconds).toFixed(0)],
    ["Two workers, peak memory for 2,000 and 20,000", `${megabytes([short])} and ${megabytes([long])}`],
    ["Seconds to the first result", withRange(firstResults)],
  ],
);
printReaderSpeeds(await readerSpeeds());
