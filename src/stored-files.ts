import { createHash } from "node:crypto";
import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { LitmillError } from "./document/errors.js";
import { partialPath, writeError } from "./sinks/output-file.js";
import { systemReason } from "./stream/system-reason.js";

export function sha256(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

export async function readIfThere(file: string): Promise<Buffer | undefined> {
  try {
    return await readFile(file);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new LitmillError("BAD_STATE", `cannot read: ${systemReason(cause)}`, { file, cause });
  }
}

/** Reads a JSON file of litmill's own, and refuses one that a later release wrote. */
export async function readVersioned<T extends { format: number }>(
  file: string,
  format: number,
): Promise<T | undefined> {
  const bytes = await readIfThere(file);
  if (!bytes) return undefined;
  let content: T | null = null;
  try {
    content = JSON.parse(bytes.toString()) as T | null;
  } catch {
    // Reported below, like any other file without a format.
  }
  if (content?.format === format) return content;
  const reason =
    typeof content?.format === "number"
      ? `it has format ${content.format}, and this release reads format ${format}: update litmill`
      : "the file is damaged; restore it, or start anew with an empty folder";
  throw new LitmillError("BAD_STATE", reason, { file });
}

/** Makes a file's content, or a folder's list of names, outlast a power cut. */
export async function syncPath(path: string): Promise<void> {
  // Windows syncs only what is open for writing, and so no folder.
  if (process.platform === "win32") return;
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

/** After a crash at any moment, the file holds the old content or the new. */
export async function replaceFile(path: string, content: Uint8Array | string): Promise<void> {
  const partial = partialPath(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, content, { flush: true });
    await rename(partial, path);
    await syncPath(dirname(path));
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw writeError(error, path);
  }
}

export function replaceJson(path: string, value: object): Promise<void> {
  return replaceFile(path, `${JSON.stringify(value)}\n`);
}
