import { availableParallelism, totalmem } from "node:os";
import type { probeDevices } from "../workers/device-probe.js";
import type { Finding } from "./finding.js";
import { runTrial } from "./run-trial.js";

type Probe = Awaited<ReturnType<typeof probeDevices>>[number];

function findingOf({ device: name, count, problem = "" }: Probe): Finding {
  if (count > 0) return { name, status: "ok", detail: `${count} ${count === 1 ? "GPU" : "GPUs"} passed the trial` };
  // It is worded for a run that asked for the device, and ends with the fix.
  const [detail, fix] = problem.replace(/^.*?though cpu is: /, "").split(/\. (?:To fix it, run: |(?=It needs))/);
  return { name, status: "absent", detail, fix };
}

export async function checkDevices(): Promise<Finding[]> {
  const detail = `${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB of memory`;
  const result = await runTrial("gpus");
  const gpus: Finding[] =
    "found" in result
      ? (JSON.parse(result.found) as Probe[]).map(findingOf)
      : [{ name: "GPUs", status: "failed", detail: result.reason, fix: "mend the GPU's driver, or give --device cpu" }];
  return [{ name: "cpu", status: "ok", detail }, ...gpus];
}
