// Speed beside spaCy's entity tagger, peak memory, and the time to the first result.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { packagePath } from "../src/package-root.js";
import { writeAbstracts } from "./abstracts.js";
import { BINARY, printTable, runExtract } from "./support.js";

const ROUNDS = 3;
/** Enough that litmill's start and its compiler's warm-up, which are counted, stay near a tenth. */
const TIMED = 4000;
/** spaCy has no warm-up and its loading is not counted, so the first part of the same sample gives its rate. */
const TIMED_FOR_SPACY = 1000;

function spacyPython(): string {
  const prefix = packagePath(".cache", "spacy");
  if (!existsSync(prefix)) {
    const packages = ["spacy", "spacy-model-en_core_web_sm", "click"];
    execFileSync("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]);
  }
  return `${prefix}/bin/python`;
}

function spacyCpuSeconds(lines: string): number {
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  return Number(execFileSync(spacyPython(), [packagePath("bench", "spacy_tagger.py"), lines], { env }));
}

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

function summary(values: number[], digits: number): string {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(digits));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted[sorted.length - 1]})`;
}

const { xml } = writeAbstracts(TIMED);
const { lines } = writeAbstracts(TIMED_FOR_SPACY);
const rounds: { litmill: number; spacy: number; first: number }[] = [];
for (let round = 0; round < ROUNDS; round++) {
  rounds.push({
    litmill: TIMED / runExtract([xml, "--workers", "1"]).cpuSeconds,
    spacy: TIMED_FOR_SPACY / spacyCpuSeconds(lines),
    first: await secondsToFirstResult(xml),
  });
}
const [small, large] = [2000, 20_000].map((count) => runExtract([writeAbstracts(count).xml, "--workers", "2"]));
const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;
const growth = (100 * (large.peakMemoryBytes / small.peakMemoryBytes - 1)).toFixed(1);

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n`);
const measures: [string, (round: (typeof rounds)[number]) => number, number][] = [
  ["litmill, abstracts per CPU second", ({ litmill }) => litmill, 1],
  ["spaCy's tagger, abstracts per CPU second", ({ spacy }) => spacy, 1],
  ["Ratio", ({ litmill, spacy }) => litmill / spacy, 2],
  ["Seconds to the first result", ({ first }) => first, 2],
];
printTable(
  ["Measure", `Median (range) of ${ROUNDS} rounds`],
  measures.map(([name, valueOf, digits]) => [name, summary(rounds.map(valueOf), digits)]),
);
printTable(
  ["Abstracts, 2 workers", "Peak memory", "Abstracts a second"],
  [
    [small.documents, megabytes(small.peakMemoryBytes), Math.round(small.documents / small.seconds)],
    [
      large.documents,
      `${megabytes(large.peakMemoryBytes)} (${growth}% more)`,
      Math.round(large.documents / large.seconds),
    ],
  ],
);
