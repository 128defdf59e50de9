import { createRequire } from "node:module";
import type * as Tf from "@tensorflow/tfjs";
import { FIXES, requireAddon } from "../../addons.js";
import { messageOf } from "../../document/errors.js";
import { configureTensorFlow } from "./environment.js";

interface Attribute {
  name: string;
  type: number;
  value: number | boolean;
}

/** The part of the native backend that reaches TensorFlow's own kernels. */
export interface NativeKernels {
  run(kernel: string, attributes: Attribute[], inputs: unknown[], outputs: number): Tf.Tensor[];
  attribute: Record<"type" | "bool" | "float", (name: string, value?: number | boolean) => Attribute>;
  int64(value: number): unknown;
}

export interface Backend {
  tf: typeof Tf;
  /** Absent on WebAssembly. */
  native?: NativeKernels;
  /** TensorFlow then runs there whatever it can. */
  hasGpu?: boolean;
  warning?: string;
}

interface NodeBackend {
  isUsingGpuDevice: boolean;
  binding: Record<string, number>;
  executeMultipleOutputs: NativeKernels["run"];
}

const require = createRequire(import.meta.url);

/** TensorFlow.js on its native backend or, failing that, on WebAssembly. */
export async function loadBackend(): Promise<Backend> {
  const tf = require("@tensorflow/tfjs") as typeof Tf;
  // Silences the advertisement for the native backend, and checks that cost time.
  tf.enableProdMode();
  try {
    return { tf, native: loadNative(tf), hasGpu: (tf.backend() as unknown as NodeBackend).isUsingGpuDevice };
  } catch (error) {
    require("@tensorflow/tfjs-backend-wasm");
    await tf.setBackend("wasm");
    const missing = `The native TensorFlow backend did not load (${messageOf(error).split("\n")[0]})`;
    const warning = `${missing}, so it runs on WebAssembly, many times slower. To get it, run: ${FIXES.tensorflow}`;
    return { tf, warning };
  }
}

function loadNative(tf: typeof Tf): NativeKernels {
  configureTensorFlow();
  // The package calls these two, which Node 22 warns of and Node 23 removed.
  const util = require("node:util") as Record<string, unknown>;
  util.isNullOrUndefined = (value: unknown): boolean => value === null || value === undefined;
  util.isArray = Array.isArray;

  requireAddon("@tensorflow/tfjs-node-gpu");
  const { Int64Scalar } = requireAddon<{ Int64Scalar: new (value: number) => unknown }>(
    "@tensorflow/tfjs-node-gpu/dist/int64_tensors",
  );
  const backend = tf.backend() as unknown as NodeBackend;
  const { TF_ATTR_TYPE, TF_ATTR_BOOL, TF_ATTR_FLOAT, TF_FLOAT } = backend.binding;
  return {
    run: (...call) => backend.executeMultipleOutputs(...call),
    attribute: {
      type: (name) => ({ name, type: TF_ATTR_TYPE, value: TF_FLOAT }),
      bool: (name, value = false) => ({ name, type: TF_ATTR_BOOL, value }),
      float: (name, value = 0) => ({ name, type: TF_ATTR_FLOAT, value }),
    },
    int64: (value) => new Int64Scalar(value),
  };
}
