// The thread that owns one GPU. It says whether the GPU works, serves until it gets a message, and ends by itself.
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../document/errors.js";
import { openGpu } from "../model/gpu/device.js";
import type { Gpu } from "../model/gpu/protocol.js";
import { GpuServer } from "../model/gpu/server.js";

export interface DeviceOrder {
  gpu: Gpu;
  index: number;
  channel: string;
}

export interface DeviceReport {
  problem?: string;
}

const { gpu, index, channel } = workerData as DeviceOrder;
let report: DeviceReport = {};
try {
  const server = new GpuServer(await openGpu(gpu, index), channel);
  parentPort!.once("message", () => void server.close());
} catch (error) {
  report = { problem: messageOf(error) };
}
parentPort!.postMessage(report);
