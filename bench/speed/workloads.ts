import { writeFileSync } from "node:fs";
import { toCodePoints } from "../../src/document/offsets.js";
import type { Document } from "../../src/document/record.js";
import { Random } from "../../src/model/random.js";
import { read } from "../../src/sources/read.js";
import { scratchPath } from "../support.js";

export interface Workload {
  /** In the plural. */
  name: string;
  input: string;
  /** In a seeded order. */
  documents: Document[];
}

export async function workloadOf(name: string, input: string): Promise<Workload> {
  const documents = (await read(input, { onWarning() {} }).toArray()) as Document[];
  return { name, input, documents: new Random(1).shuffled(documents) };
}

export function charactersOf(documents: Document[]): number {
  return documents.reduce((sum, { text }) => sum + text.length, 0);
}

/** The first documents, up to about so many characters. */
export function sampleOf({ documents }: Workload, characters: number): Document[] {
  let taken = 0;
  return documents.filter(({ text }) => (taken += text.length) - text.length < characters);
}

export function writeSample(documents: Document[]): string {
  const file = scratchPath("sample.jsonl");
  writeFileSync(file, documents.map((document) => `${JSON.stringify(toCodePoints(document))}\n`).join(""));
  return file;
}
