import { open } from "node:fs/promises";
import { createRequire } from "node:module";
import { hostname } from "node:os";
import { join } from "node:path";
import { LitmillError, messageOf } from "../document/errors.js";

export interface Lock {
  /** The last holder never released it. */
  wasAbandoned: boolean;
  release(): Promise<void>;
}

function tryLock(descriptor: number, file: string): boolean {
  try {
    const locks = createRequire(import.meta.url)("fs-native-extensions") as { tryLock(descriptor: number): boolean };
    return locks.tryLock(descriptor);
  } catch (cause) {
    throw new LitmillError("BAD_STATE", `cannot lock a file here: ${messageOf(cause).split("\n")[0]}`, { file, cause });
  }
}

/** The kernel holds the lock, so it ends with its process however that dies, and never goes stale. */
export async function lockFolder(folder: string): Promise<Lock> {
  const handle = await open(join(folder, "lock"), "a+");
  try {
    const isMine = tryLock(handle.fd, folder);
    const holder = (await handle.readFile("utf8").catch(() => "")).trim();
    if (!isMine) {
      throw new LitmillError("LOCKED", `another run is using this state${holder && ` (${holder})`}`, { file: folder });
    }
    await handle.truncate(0);
    await handle.appendFile(`process ${process.pid} on ${hostname()}\n`);
    // The file stays: without it, two runs could each lock a file of this name.
    return { wasAbandoned: holder !== "", release: () => handle.truncate(0).finally(() => handle.close()) };
  } catch (error) {
    await handle.close();
    throw error;
  }
}
