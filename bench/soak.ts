// Whether memory stays level over a long run of `litmill extract`: soak.js [ABSTRACTS] [EXTRACT'S FLAGS...]
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { writeAbstracts } from "./abstracts.js";
import { BINARY, printTable } from "./support.js";
import { machine } from "./timing.js";

const TOLERATED_PERCENT = 10;
const SAMPLE_EVERY_MS = 100;
const LINE_FEED = 0x0a;

const [given = "200000", ...flags] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(given)) throw new Error(`the number of abstracts must be a whole number, not "${given}"`);
const count = Number(given);

/** NaN once the process has ended. */
async function residentMebibytes(pid: number): Promise<number> {
  const kibibytes =
    process.platform === "linux"
      ? readFile(`/proc/${pid}/status`, "utf8").then((status) => /^VmRSS:\s*(\d+)/m.exec(status)?.[1])
      : promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]).then(({ stdout }) => stdout);
  return Number(await kibibytes.catch(() => undefined)) / 1024;
}

const { xml } = writeAbstracts(count);
const started = performance.now();
const child = spawn(process.execPath, [BINARY, "extract", "--quiet", ...flags, xml], {
  stdio: ["ignore", "pipe", "inherit"],
});
let written = 0;
child.stdout.on("data", (chunk: Buffer) => {
  for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) written++;
});
const closed = once(child, "close");

/** By the share of the documents that had been written. The shutdown after the last one is left out. */
const tenths = Array.from({ length: 10 }, (): number[] => []);
while (child.exitCode === null && child.signalCode === null) {
  const mebibytes = await residentMebibytes(child.pid!);
  if (mebibytes > 0 && written < count) tenths[Math.floor((10 * written) / count)].push(mebibytes);
  await setTimeout(SAMPLE_EVERY_MS);
}
await closed;
const seconds = (performance.now() - started) / 1000;
if (child.exitCode !== 0 || written !== count) {
  throw new Error(`extract ended with ${child.exitCode ?? child.signalCode} after ${written} of ${count} documents`);
}
if (tenths.some(({ length }) => length === 0)) throw new Error("some tenth has no sample; give more abstracts");

const means = tenths.map((samples) => samples.reduce((sum, sample) => sum + sample, 0) / samples.length);
console.log(`${count.toLocaleString("en")} abstracts in ${seconds.toFixed()} s; ${machine()}\n`);
printTable(
  ["Tenth", "Samples", "Mean resident MiB", "Most"],
  tenths.map((samples, at) => [at + 1, samples.length, means[at].toFixed(), Math.max(...samples).toFixed()]),
);
const percent = 100 * (means[9] / means[1] - 1);
console.log(`The last tenth against the second: ${percent.toFixed(1)}% (at most ${TOLERATED_PERCENT}% more)`);
if (percent > TOLERATED_PERCENT) process.exitCode = 1;
