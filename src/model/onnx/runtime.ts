import { createRequire } from "node:module";
import type * as Onnx from "onnxruntime-web";
import { LitmillError, messageOf } from "../../document/errors.js";
import type { Program, Runner, RunnerSource, Weights } from "../network/ops.js";
import { buildGraph, type Precision } from "./graph.js";
import { encodeModel } from "./protobuf.js";

export const DEVICES = ["auto", "cpu", "cuda", "webgpu"] as const;
export type Device = (typeof DEVICES)[number];

export interface Runtime extends RunnerSource {
  /** What runs the networks: a provider of the native runtime, or WebAssembly in its absence. */
  provider: "cpu" | "cuda" | "webgpu" | "wasm";
  warning?: string;
}

const INSTALL_NATIVE = "ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node@1.31";

const DEVICE_NEEDS = {
  cuda: "It needs an NVIDIA GPU with CUDA and cuDNN, and the provider that `npm rebuild onnxruntime-node --ignore-scripts=false` downloads.",
  webgpu: "It needs a GPU with a Vulkan, Metal or Direct3D 12 driver.",
};

const require = createRequire(import.meta.url);

/** Only the native CPU provider has int8; the others always run in fp32. */
export function loadRuntime(device: Device, precision: Precision = "fp32"): Runtime {
  let native: typeof Onnx;
  try {
    native = require("onnxruntime-node") as typeof Onnx;
  } catch (cause) {
    const missing = `The native ONNX Runtime did not load (${messageOf(cause).split("\n")[0]})`;
    if (device === "cuda" || device === "webgpu") {
      throw new LitmillError("NO_RUNTIME", `${missing}, and ${device} needs it. Run: ${INSTALL_NATIVE}`, { cause });
    }
    const web = require("onnxruntime-web") as typeof Onnx;
    web.env.wasm.numThreads = 1;
    return {
      provider: "wasm",
      warning: `${missing}, so the slower WebAssembly one runs. To fix it, run: ${INSTALL_NATIVE}`,
      open: (programs, weights) => openRunner(web, "wasm", "fp32", programs, weights),
    };
  }
  const provider = device === "auto" ? "cpu" : device;
  const used = provider === "cpu" ? precision : "fp32";
  return { provider, open: (programs, weights) => openRunner(native, provider, used, programs, weights) };
}

async function openRunner(
  onnx: typeof Onnx,
  provider: Runtime["provider"],
  precision: Precision,
  programs: Record<string, Program>,
  weights: Weights,
): Promise<Runner> {
  const sessions = new Map<string, { session: Onnx.InferenceSession; inputs: { name: string; width?: number }[] }>();
  for (const [name, program] of Object.entries(programs)) {
    const graph = buildGraph(program, (parameter) => weights.get(parameter.name)!, precision);
    const session = await openSession(onnx, provider, encodeModel(graph));
    sessions.set(name, { session, inputs: [...graph.inputs.values()] });
  }
  return {
    async run(program, feed) {
      const { session, inputs } = sessions.get(program)!;
      const tensors: Record<string, Onnx.Tensor> = {};
      for (const { name, width } of inputs) {
        const data = feed[name];
        tensors[name] = new onnx.Tensor(data, width === undefined ? [data.length] : [data.length / width, width]);
      }
      const outputs = Object.entries(await session.run(tensors));
      return Object.fromEntries(outputs.map(([name, { data }]) => [name, data as Float32Array]));
    },
    async release() {
      for (const { session } of sessions.values()) await session.release();
    },
  };
}

async function openSession(
  onnx: typeof Onnx,
  provider: Runtime["provider"],
  model: Uint8Array,
): Promise<Onnx.InferenceSession> {
  try {
    return await onnx.InferenceSession.create(model, {
      executionProviders: [provider],
      // Workers use the cores better than threads inside one small network do.
      intraOpNumThreads: 1,
      interOpNumThreads: 1,
      // No two batches have the same shape, so remembered layouts would only pile up.
      enableMemPattern: false,
      // Each session's arena would keep the memory of the largest batch that it ever ran.
      enableCpuMemArena: false,
      logSeverityLevel: 3,
    });
  } catch (cause) {
    if (provider !== "cuda" && provider !== "webgpu") throw cause;
    const reason = `The device ${provider} is not available. ${DEVICE_NEEDS[provider]} Or choose the device cpu.`;
    throw new LitmillError("NO_RUNTIME", `${reason} (${messageOf(cause).trim()})`, { cause });
  }
}
