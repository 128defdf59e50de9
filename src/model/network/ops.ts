/** A trained array. Training starts it uniformly within `spread` of `centre`. */
export interface Parameter {
  name: string;
  shape: number[];
  spread: number;
  centre?: number;
}

export type Weights = Map<string, Float32Array>;

/** One direction of an LSTM: `weight` is `[input + units, 4 × units]`, gates as input, forget, cell, output. */
export interface LstmCell {
  weight: Parameter;
  bias: Parameter;
}

/** Where sequences that lie end to end in one matrix fall in a padded `[step, sequence]` grid. */
export interface Sequences<Indices> {
  lengths: Indices;
  /** For each cell of the grid, its row. */
  padded: Indices;
  /** For each row, its cell. */
  unpadded: Indices;
}

/** Every value is a matrix of known width; its number of rows depends on the batch. */
export interface Rows {
  width: number;
}

/** All that a network is made of. TensorFlow.js trains through these, and ONNX Runtime infers. */
export interface Ops<T extends Rows, Indices> {
  floats(name: string, width: number): T;
  indices(name: string): Indices;
  embed(table: Parameter, rows: Indices): T;
  gather(x: T, rows: Indices): T;
  /** As `gather`, but the row -1 is zeros. */
  gatherOrZero(x: T, rows: Indices): T;
  linear(x: T, weight: Parameter, bias?: Parameter): T;
  add(...terms: T[]): T;
  multiply(a: T, b: T): T;
  concat(...parts: T[]): T;
  relu(x: T): T;
  sigmoid(x: T): T;
  layerNorm(x: T, gain: Parameter, bias: Parameter): T;
  dropout(x: T, rate: number): T;
  bilstm(x: T, sequences: Sequences<Indices>, forward: LstmCell, backward: LstmCell): T;
  /** Attention within each sequence, with scores divided by the root of the whole width, as in the paper. */
  attention(query: T, key: T, value: T, sequences: Sequences<Indices>, heads: number): T;
  /** Each column's maximum over the rows `[start, end)`; zeros for no rows. Ranges that overlap state the `longest`. */
  maxPool(x: T, starts: Indices, ends: Indices, longest?: number): T;
}

export const LAYER_NORM_EPSILON = 1e-5;

/** Added to an attention score, it leaves padding no weight. */
export const MASKED = -1e9;

/** A part of a network that runs as one call. Between two, JavaScript picks the next candidates. */
export type Program = <T extends Rows, Indices>(ops: Ops<T, Indices>) => Record<string, T>;

/** A program's inputs by name. `Carried` is how a runtime hands one program's output to the next. */
export type Feed<Carried = never> = Record<string, Float32Array | Int32Array | Carried>;

/** A GPU could not run a batch. Drivers have many words for a lack of memory, so that is always presumed. */
export class BatchFailure extends Error {
  constructor(
    message: string,
    /** It was lost with another batch, and may be run again as it is. */
    readonly isBlameless = false,
  ) {
    super(message);
  }
}

/** Runs the programs of one network with fixed weights. */
export interface Runner {
  /** It may leave out an output that only its other programs read, and give them the last one itself. */
  run(program: string, feed: Feed): Promise<Record<string, Float32Array>>;
  release(): Promise<void>;
}

export interface RunnerSource {
  /** On a GPU, the size of a batch. */
  gpuBatchTokens?: number;
  /** The same for a BiLSTM, if that needs no padding there. */
  unpaddedBatchTokens?: number;
  open(programs: Record<string, Program>, weights: Weights): Promise<Runner>;
}
