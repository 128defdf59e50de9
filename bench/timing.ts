import { cpus, loadavg } from "node:os";

export function median(times: number[]): number {
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

/** The load tells whether wall-clock times can be trusted. */
export function machine(): string {
  return `${cpus().length} × ${cpus()[0].model}; load ${loadavg()[0].toFixed(1)}`;
}
