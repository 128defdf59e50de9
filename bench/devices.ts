// All of this machine's cores beside each GPU that works: `devices.js [INPUT...]`.
import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { probeDevices } from "../src/workers/device-probe.js";
import { writeAbstracts } from "./abstracts.js";
import { printTable, runExtract } from "./support.js";
import { machine, median } from "./timing.js";

const ROUNDS = 3;

/** Of each record, less its scores. */
async function fingerprints(file: string): Promise<string[]> {
  const found: string[] = [];
  for await (const line of (await open(file)).readLines()) {
    found.push(
      createHash("sha1")
        .update(line.replace(/"score":[\d.]+/g, ""))
        .digest("hex"),
    );
  }
  return found;
}

const inputs = process.argv.length > 2 ? process.argv.slice(2) : [writeAbstracts(100_000).xml];
const gpus = (await probeDevices()).filter(({ count }) => count > 0).map(({ device }) => device);
const sides = [["cpu"], ["cpu", "--precision", "fp32"], ...gpus.map((gpu) => [gpu])];
const runs = sides.map((): ReturnType<typeof runExtract>[] => []);
const lines: string[][] = [];
for (let round = 0; round < ROUNDS; round++) {
  for (const [at, side] of sides.entries()) {
    runs[at].push(runExtract([...inputs, "--device", ...side]));
    if (round === 0) lines[at] = await fingerprints(runs[at][0].output);
  }
}

console.log(`${machine()}; medians of ${ROUNDS} rounds, start-up included\n`);
printTable(
  [
    "`--device`",
    "Documents a second",
    "CPU seconds",
    "Peak memory",
    "Documents annotated otherwise than in fp32 on the CPU",
  ],
  sides.map((side, at) => [
    `\`${side.join(" ")}\``,
    median(runs[at].map(({ documents, seconds }) => documents / seconds)).toFixed(0),
    median(runs[at].map(({ cpuSeconds }) => cpuSeconds)).toFixed(0),
    `${(median(runs[at].map(({ peakMemoryBytes }) => peakMemoryBytes)) / 1e9).toFixed(1)} GB`,
    `${lines[at].filter((line, index) => line !== lines[1][index]).length} of ${lines[at].length}`,
  ]),
);
