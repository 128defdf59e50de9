import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { type ErrorHandler, LitmillError } from "../../document/errors.js";
import type { Document } from "../../document/record.js";
import type { InputFormat } from "../../sources/formats.js";
import { STANDOFF_ANNOTATIONS } from "../../sources/input/companions.js";
import type { Input } from "../../sources/input/file.js";
import { walk } from "../../sources/input/walk.js";
import { read } from "../../sources/read.js";
import { asChemProtTable, readChemProtTable } from "./chemprot-table.js";
import { type PredictionContext, readStandoffPredictions } from "./standoff.js";

export interface PredictionOptions extends PredictionContext {
  from?: InputFormat;
  task: string;
}

/** Reads whole documents as `read` does, and also the submissions of shared tasks, which lean on gold. */
export async function readPredictions(input: Input, options: PredictionOptions): Promise<Document[]> {
  const { open, onError } = await reopenable(input, options.onError);
  const { from, task, gold, signal } = options;
  let fromTable: Document[] | undefined;
  // A fault in this first look comes up again in the reading proper.
  for await (const file of walk([open()], () => {})) {
    if ((from ?? "standoff") === "standoff" && STANDOFF_ANNOTATIONS.test(file.name)) {
      return await readStandoffPredictions(open(), { ...options, onError });
    }
    const table = !from && task === "cp17" && (await asChemProtTable(file));
    if (!table) continue;
    if (fromTable)
      throw new LitmillError("BAD_INPUT", "it is a second table; name the one to score", { file: file.path });
    fromTable = await readChemProtTable(table, gold, onError);
  }
  return fromTable ?? ((await read(open(), { from, onError, signal }).toArray()) as Document[]);
}

export function nameOfInput(input: Input): string {
  return typeof input !== "string" ? "stream" : input === "-" ? "stdin" : input;
}

/** A pipe gives its bytes only once, so they are kept, and faults in them are reported under the pipe's name. */
async function reopenable(input: Input, onError: ErrorHandler): Promise<{ open: () => Input; onError: ErrorHandler }> {
  const pipe = await pipeOf(input);
  if (!pipe) return { open: () => input, onError };
  const bytes = await buffer(pipe);
  return {
    open: () => Readable.from(bytes),
    onError: ({ code, reason, place, cause }) => {
      const file = place.file?.replace(/^stream/, () => nameOfInput(input));
      onError(new LitmillError(code, reason, { ...place, file, cause }));
    },
  };
}

async function pipeOf(input: Input): Promise<Readable | undefined> {
  if (typeof input !== "string") return input;
  if (input === "-") return process.stdin;
  const kind = await stat(input).catch(() => undefined);
  return kind?.isFIFO() ? createReadStream(input) : undefined;
}
