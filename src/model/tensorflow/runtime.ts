import { messageOf } from "../../document/errors.js";
import { uninterrupted } from "../../stream/native-gate.js";
import { BatchFailure, type RunnerSource } from "../network/ops.js";
import { parametersOf } from "../network/parameters.js";
import { timed } from "../stopwatch.js";
import type { Backend } from "./backend.js";
import { TensorFlowOps } from "./ops.js";

/** Inference by the operations that train. */
export function tensorFlowRuntime(backend: Backend): RunnerSource {
  const { tf } = backend;
  return {
    gpuBatchTokens: backend.hasGpu ? 16_384 : undefined,
    open(programs, weights) {
      const tensors = new Map(
        parametersOf(programs).map(({ name, shape }) => [name, tf.tensor(weights.get(name)!, shape)]),
      );
      return Promise.resolve({
        async run(program, feed) {
          const outputs: Record<string, Float32Array> = {};
          const compute = (): void => {
            const matrices = programs[program](new TensorFlowOps(backend, tensors, feed));
            for (const [name, matrix] of Object.entries(matrices)) outputs[name] = matrix.values();
          };
          try {
            await timed("runtime", () => uninterrupted(() => Promise.resolve(tf.tidy(compute))));
          } catch (error) {
            throw backend.hasGpu ? new BatchFailure(messageOf(error)) : error;
          }
          return outputs;
        },
        release: () => Promise.resolve(tf.dispose([...tensors.values()])),
      });
    },
  };
}
