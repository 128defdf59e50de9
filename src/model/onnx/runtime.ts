import { createRequire } from "node:module";
import { FIXES, requireAddon } from "../../addons.js";
import { messageOf } from "../../document/errors.js";
import { uninterrupted } from "../../stream/native-gate.js";
import type { RunnerSource } from "../network/ops.js";
import { timed } from "../stopwatch.js";
import type { Precision } from "./precision.js";
import { compile, type OnnxRuntime, openSession, type Session, valuesOf } from "./session.js";

export interface Runtime extends RunnerSource {
  /** What runs the networks. `wasm` stands in for a native runtime that is missing. */
  provider: "cpu" | "cuda" | "webgpu" | "wasm";
  /** The same in fp32, if this is not. */
  exact?: RunnerSource;
  warning?: string;
}

/** ONNX Runtime on this thread's CPU. Only the native one has int8. */
export function loadRuntime(precision: Precision = "fp32"): Runtime {
  try {
    return runtimeOn(requireAddon<OnnxRuntime>("onnxruntime-node"), "cpu", precision);
  } catch (cause) {
    const web = createRequire(import.meta.url)("onnxruntime-web") as OnnxRuntime;
    web.env.wasm.numThreads = 1;
    const missing = `The native ONNX Runtime did not load (${messageOf(cause).split("\n")[0]})`;
    const warning = `${missing}, so the slower WebAssembly one runs. To fix it, run: ${FIXES.onnx}`;
    return { ...runtimeOn(web, "wasm", "fp32"), warning };
  }
}

function runtimeOn(onnx: OnnxRuntime, provider: "cpu" | "wasm", precision: Precision): Runtime {
  return {
    provider,
    exact: precision === "fp32" ? undefined : runtimeOn(onnx, provider, "fp32"),
    async open(programs, weights) {
      const sessions = new Map<string, Session>();
      for (const [name, program] of Object.entries(programs)) {
        const compiled = compile(program, weights, precision);
        sessions.set(name, await openSession(onnx, compiled, { executionProviders: [provider] }));
      }
      return {
        run: async (program, feed) =>
          valuesOf(await timed("runtime", () => uninterrupted(() => sessions.get(program)!.run(feed)))),
        async release() {
          for (const session of sessions.values()) await session.release();
        },
      };
    },
  };
}
