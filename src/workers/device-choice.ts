// On the main thread: from a run's options to what its workers run the networks on.
import { existsSync } from "node:fs";
import { LitmillError } from "../document/errors.js";
import { type Precision, PRECISIONS } from "../model/onnx/precision.js";
import { configureTensorFlow } from "../model/tensorflow/environment.js";
import { type GpuPool, openGpus } from "./device-pool.js";
import type { RuntimeChoice } from "./runtime.js";

export const DEVICES = ["auto", "cpu", "cuda", "webgpu"] as const;
export const RUNTIMES = ["onnx", "tensorflow"] as const;

export interface DeviceOptions {
  /** Default: `auto`, which takes an NVIDIA GPU that passes a trial, and otherwise the CPU. */
  device?: (typeof DEVICES)[number];
  /** Default: `onnx`. */
  runtime?: (typeof RUNTIMES)[number];
  /** Of the LSTMs, in ONNX Runtime on a CPU. Everywhere else they are `fp32`. Default: `int8`. */
  precision?: Precision;
}

export function checkDeviceOptions({
  device = "auto",
  runtime = "onnx",
  precision = "int8",
}: DeviceOptions): Required<DeviceOptions> {
  const choices: [string, string, readonly string[]][] = [
    ["device", device, DEVICES],
    ["runtime", runtime, RUNTIMES],
    ["precision", precision, PRECISIONS],
  ];
  for (const [option, value, allowed] of choices) {
    if (allowed.includes(value)) continue;
    throw new LitmillError("BAD_OPTION", `unknown ${option} "${value}"; choose from ${allowed.join(", ")}`);
  }
  if (runtime === "tensorflow" && device === "webgpu") {
    throw new LitmillError("BAD_OPTION", "the device webgpu needs the runtime onnx");
  }
  return { device, runtime, precision };
}

/** Far quicker to see than a trial, which machines without the driver are thus spared. */
function hasNvidiaDriver(): boolean {
  return existsSync(
    process.platform === "win32" ? `${process.env.SystemRoot}\\System32\\nvcuda.dll` : "/dev/nvidiactl",
  );
}

export async function chooseDevice(
  { device, runtime, precision }: Required<DeviceOptions>,
  onDeath: (error: LitmillError) => void,
): Promise<{ choice: RuntimeChoice; pool?: GpuPool }> {
  if (runtime === "tensorflow") {
    configureTensorFlow({ hidesGpus: device === "cpu" });
    return { choice: { precision, tensorFlow: { needsGpu: device === "cuda" } } };
  }
  let pool: GpuPool | undefined;
  if (device === "cuda" || device === "webgpu") pool = await openGpus(device, onDeath);
  else if (device === "auto" && hasNvidiaDriver()) pool = await openGpus("cuda", onDeath).catch(() => undefined);
  return { choice: { precision, gpus: pool && { gpu: pool.gpu, channels: pool.channels } }, pool };
}
