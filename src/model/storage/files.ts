import { createHash } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { LitmillError, messageOf } from "../../document/errors.js";

export function sha256(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Writes aside and renames, so that a run killed at any moment leaves the old file or the new. */
export async function replaceFile(file: string, content: Uint8Array | string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.partial`, content);
    await rename(`${file}.partial`, file);
  } catch (cause) {
    throw new LitmillError("WRITE_FAILED", `cannot write: ${messageOf(cause)}`, { file, cause });
  }
}
