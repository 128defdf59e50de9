// All of this machine's cores beside each GPU that works: `devices.js [INPUT...]`.
import { readFileSync } from "node:fs";
import { probeDevices } from "../src/workers/device-probe.js";
import { writeAbstracts } from "./abstracts.js";
import { printTable, runExtract } from "./support.js";
import { machine, median } from "./timing.js";

const ROUNDS = 3;

const inputs = process.argv.length > 2 ? process.argv.slice(2) : [writeAbstracts(100_000).xml];
const gpus = (await probeDevices()).filter(({ count }) => count > 0).map(({ device }) => device);
const sides = [["cpu"], ["cpu", "--precision", "fp32"], ...gpus.map((gpu) => [gpu])];
const runs = sides.map((): ReturnType<typeof runExtract>[] => []);
const lines: string[][] = [];
for (let round = 0; round < ROUNDS; round++) {
  sides.forEach((side, at) => {
    runs[at].push(runExtract([...inputs, "--device", ...side]));
    if (round > 0) return;
    lines[at] = readFileSync(runs[at][0].output, "utf8")
      .replace(/"score":[\d.]+/g, "")
      .trimEnd()
      .split("\n");
  });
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
