import { closeSync, openSync, readSync, statSync } from "node:fs";

const SIGNATURE = Buffer.from("SQLite format 3\0");

/** False also for what cannot be read, which the caller then meets in its own way. A pipe keeps its bytes. */
export function isSqliteFile(path: string): boolean {
  const head = Buffer.alloc(SIGNATURE.length);
  try {
    if (!statSync(path).isFile()) return false;
    const descriptor = openSync(path, "r");
    try {
      readSync(descriptor, head);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return false;
  }
  return head.equals(SIGNATURE);
}
