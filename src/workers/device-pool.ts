import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { LitmillError, messageOf } from "../document/errors.js";
import type { Gpu } from "../model/gpu/protocol.js";
import { packagePath } from "../package-root.js";
import type { DeviceOrder, DeviceReport } from "./device-worker.js";

/** Threads that each own one GPU. */
export interface GpuPool {
  gpu: Gpu;
  /** One for each thread. */
  channels: string[];
  close(): Promise<void>;
}

/** WebGPU offers only the system's best adapter. */
const MOST_GPUS: Record<Gpu, number> = { cuda: 16, webgpu: 1 };

/** Starts a thread for each GPU of a kind that works, and fails if none does. `onDeath` is told of one that dies later. */
export async function openGpus(gpu: Gpu, onDeath: (error: LitmillError) => void): Promise<GpuPool> {
  const threads: { worker: Worker; channel: string; ended: Promise<unknown> }[] = [];
  while (threads.length < MOST_GPUS[gpu]) {
    const order: DeviceOrder = { gpu, index: threads.length, channel: `litmill-${randomUUID()}` };
    const worker = new Worker(packagePath("dist", "src", "workers", "device-worker.js"), { workerData: order });
    const ended = new Promise((resolve) => worker.once("exit", resolve));
    const [{ problem }] = (await once(worker, "message")) as [DeviceReport];
    if (problem !== undefined) {
      await ended;
      if (threads.length > 0) break;
      throw new LitmillError("NO_RUNTIME", `the device ${gpu} is not available, though cpu is: ${problem}`);
    }
    worker.on("error", (cause) => {
      onDeath(new LitmillError("NO_RUNTIME", `the thread that runs ${gpu} died: ${messageOf(cause)}`, { cause }));
    });
    threads.push({ worker, channel: order.channel, ended });
  }
  return {
    gpu,
    channels: threads.map(({ channel }) => channel),
    // Asked to end, since a thread that is terminated inside the runtime aborts the process.
    async close() {
      for (const { worker } of threads) worker.postMessage("close");
      await Promise.all(threads.map(({ ended }) => ended));
    },
  };
}
