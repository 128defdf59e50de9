import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { Readable } from "node:stream";
import { converted } from "../../scripts/txm/corpus-files.js";
import type { Document, DocumentTransform } from "../../src/index.js";
import { packagePath } from "../../src/package-root.js";

/** A converted corpus. All are made when the first is missed. */
export function txmCorpus(name: string): string {
  for (const script of existsSync(converted(name)) ? [] : ["entity-corpora", "relation-corpora"]) {
    execFileSync(process.execPath, [packagePath("dist", "scripts", "txm", `${script}.js`)]);
  }
  return converted(name);
}

export function sharedLexicons(): string[] {
  execFileSync("bash", [packagePath("scripts", "txm", "build-shared-lexicons.sh")], { stdio: "inherit" });
  return [packagePath(".cache", "lexicons")];
}

export const QUIET = { workers: 1, onWarning(): void {} };

export function through(documents: Document[], stage: DocumentTransform): Promise<Document[]> {
  return Readable.from(documents).pipe(stage).toArray() as Promise<Document[]>;
}

export const percent = (part: number, whole: number): string => ((100 * part) / whole).toFixed(1);

export const figures = ({ precision, recall, f }: Record<"precision" | "recall" | "f", number>): string[] =>
  [precision, recall, f].map((value) => value.toFixed(1));
