import type { GradSaveFunc, Tensor } from "@tensorflow/tfjs";
import {
  type Feed,
  LAYER_NORM_EPSILON,
  type LstmCell,
  MASKED,
  type Ops,
  type Parameter,
  type Sequences,
} from "../network/ops.js";
import type { Backend } from "./backend.js";
import type { DropoutMasks } from "./dropout.js";
import { lstm } from "./lstm.js";

export class Matrix {
  readonly width: number;

  constructor(readonly tensor: Tensor) {
    this.width = tensor.shape[1]!;
  }

  values(): Float32Array {
    return this.tensor.dataSync() as Float32Array;
  }
}

/** The operations run at once on one feed, and recorded by TensorFlow.js if it is differentiating. */
export class TensorFlowOps implements Ops<Matrix, Int32Array> {
  private readonly tf: Backend["tf"];

  /** Dropout is on only if there is a source of `masks`. */
  constructor(
    private readonly backend: Backend,
    private readonly weights: Map<string, Tensor>,
    private readonly feed: Feed<Matrix>,
    private readonly masks?: DropoutMasks,
  ) {
    this.tf = backend.tf;
  }

  floats(name: string, width: number): Matrix {
    const input = this.feed[name];
    return input instanceof Matrix ? input : new Matrix(this.tf.tensor(input, [input.length / width, width]));
  }

  indices(name: string): Int32Array {
    return this.feed[name] as Int32Array;
  }

  embed(table: Parameter, rows: Int32Array): Matrix {
    return new Matrix(this.#take(this.#weight(table), rows));
  }

  gather(x: Matrix, rows: Int32Array): Matrix {
    return new Matrix(this.#take(x.tensor, rows));
  }

  gatherOrZero(x: Matrix, rows: Int32Array): Matrix {
    const withZeros = this.tf.concat([x.tensor, this.tf.zeros([1, x.width])]);
    return new Matrix(
      this.#take(
        withZeros,
        rows.map((row) => (row < 0 ? x.tensor.shape[0] : row)),
      ),
    );
  }

  linear(x: Matrix, weight: Parameter, bias?: Parameter): Matrix {
    const product = this.tf.matMul(x.tensor, this.#weight(weight));
    return new Matrix(bias ? this.tf.add(product, this.#weight(bias)) : product);
  }

  add(...terms: Matrix[]): Matrix {
    return terms.length === 1 ? terms[0] : new Matrix(this.tf.addN(terms.map(({ tensor }) => tensor)));
  }

  multiply(a: Matrix, b: Matrix): Matrix {
    return new Matrix(this.tf.mul(a.tensor, b.tensor));
  }

  concat(...parts: Matrix[]): Matrix {
    const tensors = parts.map(({ tensor }) => tensor);
    return new Matrix(this.tf.concat(tensors, 1));
  }

  relu(x: Matrix): Matrix {
    const { tf, native } = this.backend;
    if (!native) return new Matrix(tf.relu(x.tensor));
    // The stock gradient takes seven kernels to do what this one does.
    const relu = tf.customGrad((input, save) => {
      const value = tf.relu(input as Tensor);
      (save as GradSaveFunc)([value]);
      const gradFunc = (gradient: Tensor, [output]: Tensor[]): Tensor[] =>
        native.run("ReluGrad", [native.attribute.type("T")], [gradient, output], 1);
      return { value, gradFunc };
    });
    return new Matrix(relu(x.tensor));
  }

  sigmoid(x: Matrix): Matrix {
    return new Matrix(this.tf.sigmoid(x.tensor));
  }

  layerNorm(x: Matrix, gain: Parameter, bias: Parameter): Matrix {
    const { tf } = this;
    const rowMean = (rows: Tensor): Tensor => tf.matMul(rows, tf.fill([x.width, 1], 1 / x.width));
    const centred = tf.sub(x.tensor, rowMean(x.tensor));
    const scale = tf.rsqrt(tf.add(rowMean(tf.square(centred)), LAYER_NORM_EPSILON));
    return new Matrix(tf.add(tf.mul(tf.mul(centred, scale), this.#weight(gain)), this.#weight(bias)));
  }

  dropout(x: Matrix, rate: number): Matrix {
    if (!this.masks || rate === 0) return x;
    const mask = this.tf.tensor(this.masks.draw(x.tensor.size, rate), x.tensor.shape);
    return new Matrix(this.tf.mul(x.tensor, mask));
  }

  bilstm(x: Matrix, sequences: Sequences<Int32Array>, forward: LstmCell, backward: LstmCell): Matrix {
    const run = ({ lengths, padded, unpadded }: Sequences<Int32Array>, { weight, bias }: LstmCell): Matrix => {
      const grid = this.tf.reshape(this.#take(x.tensor, padded), [-1, lengths.length, x.width]);
      const states = lstm(this.backend, grid, this.#weight(weight), this.#weight(bias));
      return new Matrix(this.#take(this.tf.reshape(states, [padded.length, -1]), unpadded));
    };
    return this.concat(run(sequences, forward), run(reversed(sequences), backward));
  }

  attention(query: Matrix, key: Matrix, value: Matrix, sequences: Sequences<Int32Array>, heads: number): Matrix {
    const { tf } = this;
    const { lengths, padded, unpadded } = sequences;
    const { width } = query;
    const steps = padded.length / lengths.length;
    const byHead = ({ tensor }: Matrix): Tensor =>
      tf.transpose(tf.reshape(this.#take(tensor, padded), [steps, lengths.length, heads, -1]), [1, 2, 0, 3]);
    const mask = new Float32Array(padded.length);
    lengths.forEach((length, sequence) => mask.fill(MASKED, sequence * steps + length, (sequence + 1) * steps));

    const scaled = new Matrix(tf.mul(query.tensor, 1 / Math.sqrt(width)));
    const scores = tf.matMul(byHead(scaled), byHead(key), false, true);
    const weights = tf.softmax(tf.add(scores, tf.tensor(mask, [lengths.length, 1, 1, steps])));
    const mixed = tf.transpose(tf.matMul(weights, byHead(value)), [2, 0, 1, 3]);
    return new Matrix(this.#take(tf.reshape(mixed, [padded.length, width]), unpadded));
  }

  /** Finds each maximum's place here and gathers it, which is all that its gradient needs. */
  maxPool(x: Matrix, starts: Int32Array, ends: Int32Array): Matrix {
    const { tf } = this;
    const { width } = x;
    const values = x.values();
    const places = placesOfMaxima(values, width, starts, ends);
    const withZero = tf.concat([tf.reshape(x.tensor, [values.length]), tf.zeros([1])]);
    return new Matrix(tf.reshape(this.#take(withZero, places), [starts.length, width]));
  }

  #weight({ name }: Parameter): Tensor {
    return this.weights.get(name)!;
  }

  /** `gather` with a scatter for its gradient: the stock one fails on WebAssembly. */
  #take(source: Tensor, rows: Int32Array): Tensor {
    const { tf } = this;
    return tf.customGrad((from) => ({
      value: tf.gather(from as Tensor, rows),
      gradFunc: (gradient: Tensor) => tf.scatterND(tf.tensor(rows, [rows.length, 1], "int32"), gradient, source.shape),
    }))(source);
  }
}

/** Each sequence reversed within its own length, so that padding never feeds the backward pass. */
function reversed({ lengths, padded, unpadded }: Sequences<Int32Array>): Sequences<Int32Array> {
  const mirrored = { lengths, padded: new Int32Array(padded.length), unpadded: new Int32Array(unpadded.length) };
  unpadded.forEach((cell, row) => {
    const [step, sequence] = [Math.floor(cell / lengths.length), cell % lengths.length];
    mirrored.unpadded[row] = (lengths[sequence] - 1 - step) * lengths.length + sequence;
    mirrored.padded[mirrored.unpadded[row]] = row;
  });
  return mirrored;
}

/** For each range and column, where in `values` its maximum lies; for an empty range, just past their end. */
function placesOfMaxima(values: Float32Array, width: number, starts: Int32Array, ends: Int32Array): Int32Array {
  const places = new Int32Array(starts.length * width);
  const [best, bestAt] = [new Float32Array(width), new Int32Array(width)];
  // In this order, a range goes on from the one before if both start on the same row.
  const order = starts.map((_, range) => range).sort((a, b) => starts[a] - starts[b] || ends[a] - ends[b]);
  let [start, row] = [-1, 0];
  for (const range of order) {
    if (starts[range] !== start) {
      row = start = starts[range];
      best.fill(-Infinity);
      bestAt.fill(values.length);
    }
    for (; row < ends[range]; row++) {
      for (let column = 0, at = row * width; column < width; column++, at++) {
        if (values[at] <= best[column]) continue;
        best[column] = values[at];
        bestAt[column] = at;
      }
    }
    places.set(bestAt, range * width);
  }
  return places;
}
