import { createHash, randomBytes } from "node:crypto";
import { mkdir, open, readdir, realpath, rename, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import type { Writable } from "node:stream";
import { LitmillError } from "../document/errors.js";
import { systemReason } from "../stream/system-reason.js";

const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
const PARTIAL_NAME = /^\..*\.([\da-f]{8})-(\d+)\.[\da-f]{8}\.partial$/s;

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
  const writer = `${HOST}-${process.pid}`;
  return join(dirname(path), `.${basename(path).slice(0, 40)}.${writer}.${randomBytes(4).toString("hex")}.partial`);
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Removes what killed runs have left. Unless the folder `isOwn`, that is known only of this machine's processes. */
export async function removePartialFiles(folder: string, { isOwn = true } = {}): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const [, host, pid] = PARTIAL_NAME.exec(name) ?? [];
    if (host === undefined || !(isOwn || (host === HOST && hasEnded(Number(pid))))) continue;
    // It may be another user's.
    await rm(join(folder, name)).catch(() => {});
  }
}

/** A device, a pipe or an open descriptor: it can only be written to, and renaming would replace it. */
export async function isStream(path: string): Promise<boolean> {
  const existing = await stat(path).catch(() => undefined);
  return existing !== undefined && (!existing.isFile() || /^\/dev\/(std|fd\/)/.test(path));
}

/** Opens a file that takes the place of `path` only when it is whole. */
export async function openOutputFile(path: string): Promise<OutputFile> {
  if (await isStream(path)) {
    const stream = (await open(path, "a")).createWriteStream();
    return { stream, keep: async () => {}, discard: async () => {} };
  }
  const existing = await stat(path).catch(() => undefined);
  const target = existing ? await realpath(path) : path;
  await mkdir(dirname(target), { recursive: true });
  await removePartialFiles(dirname(target), { isOwn: false });
  const partial = partialPath(target);
  const stream = (await open(partial, "wx", existing?.mode)).createWriteStream({ flush: true });
  return { stream, keep: () => rename(partial, target), discard: () => rm(partial, { force: true }) };
}
