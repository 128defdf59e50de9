// Loaded into the measured command, it writes down its main thread's CPU seconds. Only Linux tells them.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

const schedule = `/proc/self/task/${process.pid}/schedstat`;
if (isMainThread) {
  process.once("exit", () => {
    const nanoseconds = existsSync(schedule) ? parseInt(readFileSync(schedule, "utf8")) : NaN;
    writeFileSync(new URL(import.meta.url).searchParams.get("to")!, String(nanoseconds / 1e9));
  });
}
