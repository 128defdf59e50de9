import { FIXES, requireAddon } from "../../addons.js";
import { messageOf } from "../../document/errors.js";
import { type Compiled, type OnnxRuntime, openSession, type Session } from "../onnx/session.js";
import type { Gpu } from "./protocol.js";
import { agreesWithCpu } from "./trial.js";

export interface GpuSession extends Session {
  inputs: string[];
  /** The outputs that only later programs read. */
  carried: string[];
}

export interface GpuDevice {
  open(compiled: Compiled, carried: string[]): Promise<GpuSession>;
}

const NEEDS: Record<Gpu, string> = {
  cuda: `It needs an NVIDIA GPU, CUDA, cuDNN, and the runtime's CUDA provider, for which run: ${FIXES.cuda}`,
  webgpu: "It needs a GPU with a Metal, Direct3D 12 or Vulkan driver and, on Linux, Vulkan's loader (libvulkan1).",
};

/** Opens a GPU and checks its arithmetic against the CPU's. What it throws ends with the fix. */
export async function openGpu(gpu: Gpu, index: number): Promise<GpuDevice> {
  let onnx: OnnxRuntime;
  try {
    onnx = requireAddon("onnxruntime-node");
  } catch (cause) {
    const reason = `the native ONNX Runtime did not load (${messageOf(cause).split("\n")[0]})`;
    throw new Error(`${reason}. To fix it, run: ${FIXES.onnx}`, { cause });
  }
  // Whatever it would log is thrown as well.
  onnx.env.logLevel = "fatal";
  const device: GpuDevice = {
    async open(compiled, wanted) {
      const carried = compiled.outputs.map(({ name }) => name).filter((name) => wanted.includes(name));
      // The runtime's binding can leave an output on the device only for WebGPU.
      const options =
        gpu === "cuda"
          ? { executionProviders: [{ name: gpu, deviceId: index }] }
          : {
              // Indices come from the CPU, and some of them decide shapes, for which it would have to wait.
              executionProviders: [{ name: gpu, forceCpuNodeNames: compiled.indexNodes }],
              // Nothing in these graphs can be fused, and trying takes seconds.
              graphOptimizationLevel: "disabled" as const,
              ...(carried.length > 0 && { preferredOutputLocation: onDevice(carried) }),
            };
      const session = await openSession(onnx, compiled, options);
      return { ...session, inputs: compiled.inputs.map(({ name }) => name), carried };
    },
  };
  try {
    const agrees = await agreesWithCpu(
      (trial) => device.open(trial, []),
      (trial) => openSession(onnx, trial, {}),
    );
    if (!agrees) throw new Error("its results differ from the CPU's");
  } catch (cause) {
    throw new Error(`${gist(messageOf(cause))}. ${NEEDS[gpu]}`, { cause });
  }
  return device;
}

function onDevice(outputs: string[]): Record<string, "gpu-buffer"> {
  return Object.fromEntries(outputs.map((name) => [name, "gpu-buffer"]));
}

/** Without the place in the runtime's source, and the assertion that failed there. */
function gist(message: string): string {
  return message
    .trim()
    .replace(/^.* was false\. /s, "")
    .replace(/\s+/g, " ")
    .replace(/\.$/, "");
}
