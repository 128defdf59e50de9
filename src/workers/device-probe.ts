import { LitmillError } from "../document/errors.js";
import type { Gpu } from "../model/gpu/protocol.js";
import { openGpus } from "./device-pool.js";

/** How many GPUs of each kind pass the trial that a run gives them; for none, why not and the fix. */
export async function probeDevices(): Promise<{ device: Gpu; count: number; problem?: string }[]> {
  const found = [];
  for (const device of ["cuda", "webgpu"] as const) {
    try {
      const pool = await openGpus(device, () => {});
      await pool.close();
      found.push({ device, count: pool.channels.length });
    } catch (error) {
      if (!(error instanceof LitmillError)) throw error;
      found.push({ device, count: 0, problem: error.reason });
    }
  }
  return found;
}
