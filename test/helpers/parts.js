import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { litmill } from "./cli.js";

/** What a user sees in a folder. */
export const partsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .sort();

/** As `cat FOLDER/*` gives it. */
export const merged = (folder) =>
  partsIn(folder)
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("");

/** Tells a part that was made again from one that was left alone. */
export function identitiesIn(folder) {
  const identity = ({ ino, mtimeNs }) => `${ino} ${mtimeNs}`;
  return new Map(partsIn(folder).map((name) => [name, identity(statSync(join(folder, name), { bigint: true }))]));
}

export const remadeIn = (folder, before) =>
  [...identitiesIn(folder)].flatMap(([name, now]) => (before.get(name) === now ? [] : name));

/** Runs all shards at once. */
export function runShards(count, args, options) {
  return Promise.all(
    Array.from({ length: count }, (_, index) => litmill([...args, "--shard", `${index}/${count}`], options)),
  );
}

export async function statusOf(folder, options) {
  return JSON.parse((await litmill(["status", folder, "--json"], options)).stdout);
}

export function pubmedXml(pmids, titleOf = (pmid) => `Part ${pmid}.`) {
  const record = (pmid) =>
    `<PubmedArticle><MedlineCitation><PMID>${pmid}</PMID><Article><ArticleTitle>${titleOf(pmid)}</ArticleTitle></Article></MedlineCitation></PubmedArticle>\n`;
  return `<PubmedArticleSet>\n${pmids.map(record).join("")}</PubmedArticleSet>\n`;
}

export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
