// In a worker: the runtime that the run has chosen.
import { FIXES } from "../addons.js";
import { LitmillError } from "../document/errors.js";
import type { Gpu } from "../model/gpu/protocol.js";
import type { Precision } from "../model/onnx/precision.js";
import { loadRuntime, type Runtime } from "../model/onnx/runtime.js";

export interface RuntimeChoice {
  precision: Precision;
  /** The threads that own the GPUs. */
  gpus?: { gpu: Gpu; channels: string[] };
  tensorFlow?: { needsGpu: boolean };
}

export async function openRuntime({ precision, gpus, tensorFlow }: RuntimeChoice): Promise<Runtime> {
  if (tensorFlow) return openTensorFlow(tensorFlow.needsGpu);
  const cpu = loadRuntime(precision);
  if (!gpus) return cpu;
  const { connectToGpu } = await import("../model/gpu/client.js");
  return { ...(await connectToGpu(gpus.gpu, gpus.channels, cpu)), provider: gpus.gpu };
}

async function openTensorFlow(needsGpu: boolean): Promise<Runtime> {
  const { loadBackend } = await import("../model/tensorflow/backend.js");
  const { tensorFlowRuntime } = await import("../model/tensorflow/runtime.js");
  const backend = await loadBackend();
  if (needsGpu && !backend.hasGpu) {
    const needs = `It needs an NVIDIA GPU, CUDA 11.2, cuDNN 8 and TensorFlow's GPU build, for which run: ${FIXES.tensorflowGpu}`;
    throw new LitmillError("NO_RUNTIME", `the device cuda is not available to TensorFlow. ${needs}`);
  }
  const provider = backend.hasGpu ? "cuda" : backend.native ? "cpu" : "wasm";
  return { ...tensorFlowRuntime(backend), provider, warning: backend.warning };
}
