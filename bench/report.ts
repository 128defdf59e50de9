// Times how long Chromium takes to open the report of a full paper.
// Usage: npm run bench:report [-- PAPER]
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import type { Document } from "../src/index.js";
import { BINARY, printTable, runExtract, scratchPath, sharedData } from "./support.js";
import { machine, median } from "./timing.js";

const REPEATS = 7;
/** The page lays out its first screen as it loads. A timer that is set in the next frame fires after its paint. */
const PAINTED = `new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))))`;

const paper = process.argv[2] ?? sharedData("jats", "europepmc-2025", "10_2147_itt_s485642.xml");
const [{ output }, report] = [runExtract([paper, "--workers", "1"]), scratchPath("report.html")];
execFileSync(process.execPath, [BINARY, "view", output, "--quiet", "--out", report], { stdio: "inherit" });

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const [wall, cpu]: number[][] = [[], []];
for (let repeat = 0; repeat < REPEATS; repeat++) {
  // Each has a process of its own, and so nothing in its caches.
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(pathToFileURL(report).href);
  wall.push(await page.evaluate<number>(PAINTED));
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const { metrics } = await session.send("Performance.getMetrics");
  cpu.push(1000 * metrics.find(({ name }) => name === "ProcessTime")!.value);
  await page.close();
}
const { text, entities = [], events = [] } = JSON.parse(readFileSync(output, "utf8").split("\n")[0]) as Document;
const sizes = [text.split(/\s+/).length, entities.length, events.length, statSync(report).size / 1024];
printTable(
  ["Words", "Entities", "Events", "KiB", "Median ms", "Worst ms", "CPU ms"],
  [[...sizes, median(wall), Math.max(...wall), median(cpu)].map(Math.round)],
);
console.log(`Chromium ${browser.version()}; ${machine()}`);
await browser.close();
