// Fills a store with a million invented events, and times queries on it.
// Usage: npm run bench:query [-- EVENTS]
import { execFileSync } from "node:child_process";
import { existsSync, renameSync, rmSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { type Document, queryStore, type StoreQuery, writeSqlite } from "../src/index.js";
import { STORE_FORMAT } from "../src/store/schema.js";
import { inventedPapers } from "./invented-papers.js";
import { BINARY, printTable, scratchPath } from "./support.js";
import { machine, median } from "./timing.js";

const EVENTS = Number(process.argv[2] ?? 1_000_000);
const REPEATS = 7;
const store = scratchPath(`store-${STORE_FORMAT}-${EVENTS}.db`);

async function fill(): Promise<void> {
  const partial = `${store}.partial`;
  for (const suffix of ["", "-wal", "-shm"]) rmSync(partial + suffix, { force: true });
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  let [documents, events] = [0, 0];
  function onWritten(document: Document): void {
    documents++;
    events += document.events!.length;
  }
  await pipeline(Readable.from(inventedPapers(EVENTS)), writeSqlite(partial, { onWritten }));
  renameSync(partial, store);
  const { user, system } = process.cpuUsage(cpu);
  const seconds = [(performance.now() - started) / 1000, (user + system) / 1e6].map(Math.round);
  printTable(["Papers", "Events", "Seconds to write", "CPU seconds"], [[documents, events, ...seconds]]);
}

/** The median and the worst of the wall-clock times, and the median CPU time, in milliseconds. */
async function time(work: () => unknown): Promise<number[]> {
  const [wall, cpu]: number[][] = [[], []];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const [started, before] = [performance.now(), process.cpuUsage()];
    await work();
    const { user, system } = process.cpuUsage(before);
    wall.push(performance.now() - started);
    cpu.push((user + system) / 1000);
  }
  return [median(wall), Math.max(...wall), median(cpu)].map(Math.round);
}

if (!existsSync(store)) await fill();
const [latest] = await queryStore(store, { since: "2025-12", evidence: Infinity, limit: 1 });
const lastAdded = latest.evidence.map(({ added }) => added).sort()[0];

// STAT3 is the commonest protein there, and so the slowest.
const QUERIES: [string, StoreQuery][] = [
  ["--entity STAT3 --type Phosphorylation", { entities: ["STAT3"], types: ["Phosphorylation"] }],
  ["the same, --since 2024", { entities: ["STAT3"], types: ["Phosphorylation"], since: "2024" }],
  ["--entity STAT3", { entities: ["STAT3"] }],
  ["--entity STAT3 --min-score 0.8", { entities: ["STAT3"], minScore: 0.8 }],
  ["--entity STAT3 --entity P10", { entities: ["STAT3", "P10"] }],
  ["--entity gene:100, the 100th commonest", { entities: ["gene:100"] }],
  ["--type Phosphorylation", { types: ["Phosphorylation"] }],
  ["--added-since, the last month of papers", { addedSince: lastAdded }],
];
const rows: (string | number)[][] = [];
for (const [name, query] of QUERIES) {
  const [best] = await queryStore(store, query);
  rows.push([name, best.papers, ...(await time(() => queryStore(store, query)))]);
}
for (const args of [
  ["query", store, "--entity", "STAT3", "--type", "Phosphorylation"],
  ["query", "--help"],
]) {
  const [usual, worst] = await time(() => execFileSync(process.execPath, [BINARY, ...args], { stdio: "ignore" }));
  rows.push([args[1] === store ? "the first, as a whole command" : "start-up alone (--help)", "", usual, worst, ""]);
}
printTable(["Query", "Papers of the first statement", "Median ms", "Worst ms", "CPU ms"], rows);
const size = Math.round(statSync(store).size / 2 ** 20);
console.log(`${size} MiB; ${machine()}`);
