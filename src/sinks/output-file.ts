import { randomBytes } from "node:crypto";
import { mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { LitmillError } from "../document/errors.js";
import { systemReason } from "../stream/system-reason.js";

export interface OutputFile {
  stream: Writable;
  /** Gives the file its name, once the stream has finished. */
  keep(): Promise<void>;
  /** Removes what was written, unless it was kept. */
  discard(): Promise<void>;
}

export function writeError(cause: unknown, file?: string): LitmillError {
  if (cause instanceof LitmillError) return cause;
  return new LitmillError("WRITE_FAILED", `cannot write: ${systemReason(cause)}`, { file, cause });
}

/** Beside `path`, so that renaming is atomic, and hidden, so that no reader takes it for a whole file. */
export function partialPath(path: string): string {
  return join(dirname(path), `.${basename(path).slice(0, 40)}.${randomBytes(4).toString("hex")}.partial`);
}

/** Opens a file that takes the place of `path` only when it is whole. */
export async function openOutputFile(path: string): Promise<OutputFile> {
  const existing = await stat(path).catch(() => undefined);
  // A device, a pipe or an open descriptor has to be written to; renaming would replace it.
  if (existing && (!existing.isFile() || /^\/dev\/(std|fd\/)/.test(path))) {
    const stream = (await open(path, "a")).createWriteStream();
    return { stream, keep: async () => {}, discard: async () => {} };
  }
  const target = existing ? await realpath(path) : path;
  await mkdir(dirname(target), { recursive: true });
  const partial = partialPath(target);
  const stream = (await open(partial, "wx", existing?.mode)).createWriteStream({ flush: true });
  return { stream, keep: () => rename(partial, target), discard: () => rm(partial, { force: true }) };
}
