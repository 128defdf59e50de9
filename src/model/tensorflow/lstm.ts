import type { GradSaveFunc, Tensor } from "@tensorflow/tfjs";
import type { Backend, NativeKernels } from "./backend.js";

/** Runs one direction over `x`, which is `[step, sequence, width]`, and gives the state after each step. */
export function lstm(backend: Backend, x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  return backend.native ? fused(backend, backend.native, x, weight, bias) : unrolled(backend, x, weight, bias);
}

/** TensorFlow's own kernels, which TensorFlow.js does not expose, are seven times faster. */
function fused({ tf }: Backend, native: NativeKernels, ...trained: Tensor[]): Tensor {
  const attributes = [native.attribute.type("T"), native.attribute.bool("use_peephole")];
  return tf.customGrad((...args) => {
    const [x, weight, bias, save] = args as [Tensor, Tensor, Tensor, GradSaveFunc];
    const [steps, sequences] = x.shape;
    const units = bias.shape[0] / 4;
    const inputs = (x: Tensor, weight: Tensor, bias: Tensor): unknown[] => {
      const [state, peephole] = [tf.zeros([sequences, units]), tf.zeros([units])];
      return [native.int64(steps), x, state, state, weight, peephole, peephole, peephole, bias];
    };
    const noClipping = native.attribute.float("cell_clip");
    const outputs = native.run("BlockLSTMV2", [...attributes, noClipping], inputs(x, weight, bias), 7);
    save([x, weight, bias, ...outputs]);
    return {
      value: outputs[6],
      gradFunc: (gradient: Tensor, [x, weight, bias, ...gates]: Tensor[]) => {
        const all = [...inputs(x, weight, bias), ...gates, tf.zerosLike(gradient), gradient];
        const gradients = native.run("BlockLSTMGradV2", attributes, all, 8);
        return [gradients[0], gradients[3], gradients[7]];
      },
    };
  })(...trained);
}

function unrolled({ tf }: Backend, x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  let cell = tf.zeros([x.shape[1]!, bias.shape[0] / 4]);
  let state = cell;
  const states = tf.unstack(x).map((step) => {
    const gates = tf.add(tf.matMul(tf.concat([step, state], 1), weight), bias);
    const [input, forget, candidate, output] = tf.split(gates, 4, 1);
    cell = tf.add(tf.mul(tf.sigmoid(forget), cell), tf.mul(tf.sigmoid(input), tf.tanh(candidate)));
    return (state = tf.mul(tf.sigmoid(output), tf.tanh(cell)));
  });
  return tf.stack(states);
}
