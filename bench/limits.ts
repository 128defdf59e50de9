// How time and memory grow with a document, and what a refusal costs: limits.js [ROUNDS]
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Document } from "../src/document/record.js";
import { read } from "../src/sources/read.js";
import { BINARY, printTable, scratchPath, sharedData } from "./support.js";
import { machine, median } from "./timing.js";

const ROUNDS = Number(process.argv[2] ?? 3);
const MIB = 2 ** 20;
/** How much more a character may cost in the largest input than in the one before, noise included. */
const TOLERATED_GROWTH = 2;
const REFUSAL_CAP_MIB = 700;
const COMMANDS = { extract: ["extract"], "run ppi": ["run", "ppi"] };

interface Cost {
  seconds: number;
  mebibytes: number;
}

function costOf(args: string[]): Cost & { status: number | null; stderr: string } {
  const usage = new URL("usage.js", import.meta.url).href;
  const command = ["--import", usage, BINARY, ...args, "--out", scratchPath("limits.out")];
  const { status, stderr, output } = spawnSync(process.execPath, command, {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
  });
  if (!output[3]) throw new Error(`litmill ${args.join(" ")} was killed: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3]) as NodeJS.ResourceUsage;
  return { status, stderr, seconds: (userCPUTime + systemCPUTime) / 1e6, mebibytes: maxRSS / 1024 };
}

function saved(name: string, content: string | Buffer): string {
  const path = scratchPath(`limits-${name}`);
  writeFileSync(path, content);
  return path;
}

/** Texts of these many times the median length of a full paper, made of different papers. */
async function papers(times: number[]): Promise<[string, string][]> {
  const all = (await read(sharedData("jats"), { onError() {} }).toArray()) as Document[];
  const texts = all.filter(({ meta }) => meta?.fullText).map(({ text }) => text);
  const usual = median(texts.map(({ length }) => length));
  return times.map((count) => [`Paper × ${count}`, texts.join("\n").slice(0, count * usual)]);
}

function geneLists(counts: number[]): [string, string][] {
  const rows = gunzipSync(readFileSync(sharedData("ncbi-gene", "Homo_sapiens.gene_info.gz"))).toString();
  const symbols = rows.split("\n").flatMap((row) => (row.includes("\tprotein-coding\t") ? row.split("\t")[2] : []));
  return counts.map((count) => [
    `Sentence of ${count.toLocaleString("en")} genes`,
    `TRAF2 interacts with ${symbols.slice(0, count - 2).join(", ")} and RELA in HeLa cells.`,
  ]);
}

/** Prints the costs, and returns the names of the series that grow faster than their input. */
function measureGrowth(series: [string, string][][]): string[] {
  const inputs = [["One short sentence", "TRAF2 interacts with RELA in HeLa cells."], ...series.flat()];
  const paths = inputs.map(([, text], at) => saved(`${at}.txt`, text));
  const commands = Object.entries(COMMANDS);
  const rounds = Array.from({ length: ROUNDS }, () =>
    paths.map((path) => commands.map(([, command]) => costOf([...command, path, "--workers", "1"]))),
  );
  const failed = rounds.flat(2).find(({ status }) => status !== 0);
  if (failed) throw new Error(failed.stderr);
  const typical = (input: number, command: number, measure: keyof Cost): number =>
    median(rounds.map((round) => round[input][command][measure]));

  printTable(
    ["Input", "Characters", ...commands.flatMap(([name]) => [`\`${name}\`, CPU s`, "Peak MiB"])],
    inputs.map(([name, { length }], input) => [
      name,
      length.toLocaleString("en"),
      ...commands.flatMap((_, at) => [
        typical(input, at, "seconds").toFixed(1),
        typical(input, at, "mebibytes").toFixed(),
      ]),
    ]),
  );
  return series.flatMap((one) => {
    const largest = inputs.indexOf(one.at(-1)!);
    return commands.flatMap(([name], at) =>
      (["seconds", "mebibytes"] as const).flatMap((measure) => {
        // Less the cost of starting, which would hide the growth, but with a floor against the noise in that.
        const start = typical(0, at, measure);
        const [before, after] = [largest - 1, largest].map(
          (input) => Math.max(typical(input, at, measure) - start, start / 4) / inputs[input][1].length,
        );
        return after > TOLERATED_GROWTH * before
          ? `${name} on ${inputs[largest][0]}: ${measure} out of proportion`
          : [];
      }),
    );
  });
}

/** A small gzip file that holds `mebibytes` of one piece, over and over. */
function swollen(head: string, piece: string, mebibytes: number, tail = ""): Buffer {
  const block = gzipSync(piece.repeat(MIB / piece.length));
  return Buffer.concat([gzipSync(head), ...Array<Buffer>(mebibytes).fill(block), gzipSync(tail)]);
}

const [JATS, END_JATS] = ["<article><body>", "</body></article>"];
const BIOC = '{"documents":[{"id":"1","passages":[';
const OVERSIZED: [what: string, extension: string, content: Buffer][] = [
  ["Text, 1 GiB", "txt", swollen("", "abc ", 1024)],
  ["JATS, 1 GiB of text", "xml", swollen(`${JATS}<p>`, "abc ", 1024, `</p>${END_JATS}`)],
  ["JATS, 3 million elements", "xml", swollen(JATS, "<p>a</p>", 24, END_JATS)],
  ["JATS, 2 million deep", "xml", swollen(JATS, "<ul>", 8, END_JATS)],
  ["JSON Lines, a line of 1 GiB", "jsonl", swollen('{"text":"', "abc ", 1024, '"}\n')],
  ["JSON Lines, a text of 100 MiB", "jsonl", swollen('{"text":"', "abc ", 100, '"}\n')],
  ["JSON Lines, 25 million objects", "jsonl", swollen('{"text":"a","more":[', "{}, ", 96, "{}]}\n")],
  ["BioC JSON, a document of 256 MiB", "json", swollen(BIOC, "{}, ", 256, "{}]}]}")],
  ["HTML, 2 million elements", "html", swollen("<html><p>", "<i>a</i>", 15)],
  ["HTML, 100,000 deep", "html", gzipSync(`<html>${"<div>".repeat(100_000)}`)],
  ["CSV, a cell of 1 GiB", "csv", swollen("id,text\n1,", "abc ", 1024, "\n")],
  ["PubTator, a million lines", "pubtator", swollen("1|t|a\n", "1\t0\t1\ta\tGene\t207\n", 17)],
];

/** Prints the costs, and returns what was not refused as too large, or not under the cap. */
function measureRefusals(): string[] {
  const costs = OVERSIZED.map(([what, extension, content]) => {
    return { what, ...costOf(["convert", saved(`oversized.${extension}.gz`, content)]) };
  });
  printTable(
    ["Refused", "CPU s", "Peak MiB"],
    costs.map(({ what, seconds, mebibytes }) => [what, seconds.toFixed(1), mebibytes.toFixed()]),
  );
  return costs.flatMap(({ what, status, stderr, mebibytes }) => {
    if (status === 0 || !/limit of|larger than|nested more/.test(stderr)) return `${what}: not refused: ${stderr}`;
    return mebibytes > REFUSAL_CAP_MIB ? `${what}: over ${REFUSAL_CAP_MIB} MiB` : [];
  });
}

console.log(`${machine()}; Node ${process.version}; medians of ${ROUNDS} rounds\n`);
const faults = [...measureGrowth([await papers([1, 10, 100]), geneLists([50, 500, 5000])]), ...measureRefusals()];
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
