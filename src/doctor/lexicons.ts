import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { LitmillError } from "../document/errors.js";
import { CATALOGUE } from "../lexicon/catalogue.js";
import { TableFile } from "../lexicon/file-reader.js";
import { lexiconFiles, lexiconName, SHIPPED_FOLDER } from "../lexicon/locations.js";
import type { About } from "../lexicon/schema.js";
import { type Finding, REINSTALL } from "./finding.js";

export const SHIPPED_LEXICONS = ["chebi", "starter-genes", "taxonomy"];

function fixFor(path: string, isGiven: boolean): string {
  const name = lexiconName(path);
  if (dirname(path) === SHIPPED_FOLDER) return REINSTALL;
  if (!isGiven && Object.hasOwn(CATALOGUE, name)) return `litmill lexicon download ${name}`;
  return "make it again with litmill lexicon build, or delete it";
}

function checkLexicon(path: string, isGiven: boolean): Finding & { about?: About } {
  const name = lexiconName(path);
  try {
    const file = new TableFile<About>(path, { checkWhole: true });
    file.close();
    const { categories, facts } = file.about;
    const counts = Object.entries(categories).map(([type, { concepts }]) => `${concepts.toLocaleString("en")} ${type}`);
    const detail = counts.length > 0 ? `ids: ${counts.join(", ")}` : `facts: ${facts.join(", ")}`;
    return { name, status: "ok", detail, about: file.about };
  } catch (error) {
    if (!(error instanceof LitmillError)) throw error;
    const status = error.reason.includes("damaged") ? "damaged" : "failed";
    return { name, status, detail: error.message, fix: fixFor(path, isGiven) };
  }
}

/** Checks those that `normalize` would open, and names what it would miss. */
export function checkLexicons(given: string[]): Finding[] {
  let [usual, paths]: string[][] = [];
  try {
    [usual, paths] = [lexiconFiles(), lexiconFiles(given.filter((path) => existsSync(path)))];
  } catch (error) {
    if (!(error instanceof LitmillError)) throw error;
    return [{ name: "lexicons", status: "failed", detail: error.message, fix: "name a readable folder of lexicons" }];
  }
  const checked = paths.map((path) => checkLexicon(path, !usual.includes(path)));
  const findings = checked.map(({ name, status, detail, fix }): Finding => ({ name, status, detail, fix }));
  for (const path of given.filter((path) => !existsSync(path))) {
    findings.push({ name: path, status: "missing", detail: "there is no such file", fix: fixFor(path, true) });
  }
  for (const name of SHIPPED_LEXICONS.filter((name) => !paths.map(lexiconName).includes(name))) {
    findings.push({ name, status: "missing", detail: `it is not in ${SHIPPED_FOLDER}`, fix: REINSTALL });
  }
  if (!checked.some(({ name, about }) => name === "mesh" || about?.categories.Tissue)) {
    const fix = "litmill lexicon download mesh";
    findings.push({ name: "mesh", status: "absent", detail: "not installed, so tissues get no identifiers", fix });
  }
  return findings;
}
