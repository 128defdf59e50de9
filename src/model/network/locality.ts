// The two blocks of the Global Locality paper (sections 4.2 and 4.3), which both families of network use.
import { Layers } from "./layers.js";
import type { Ops, Rows } from "./ops.js";
import { neighbourInput, sequencesOf } from "./sequences.js";

export const HEADS = 8;
export const CONVOLUTION_SIZES = [1, 3, 5, 7];
const FILTERS = 64;

/** Takes each attention layer's queries and keys, as `<layer>.query` and `<layer>.key`, for heat maps. */
export type Probe<T> = Record<string, T>;

export class LocalityBlocks<T extends Rows, Indices> {
  readonly #layers: Layers<T, Indices>;

  constructor(
    private readonly ops: Ops<T, Indices>,
    private readonly probe?: Probe<T>,
  ) {
    this.#layers = new Layers(ops);
  }

  /** Multi-head self-attention with ReLU projections, then a residual connection and layer norm. */
  attend(name: string, x: T): T {
    const [query, key, value] = ["query", "key", "value"].map((part) =>
      this.#layers.dense(`${name}.${part}`, x, x.width),
    );
    if (this.probe) Object.assign(this.probe, { [`${name}.query`]: query, [`${name}.key`]: key });
    const attended = this.ops.attention(query, key, value, sequencesOf(this.ops), HEADS);
    return this.#layers.layerNorm(`${name}.norm`, this.ops.add(x, attended));
  }

  /** A ReLU convolution, with zeros past the ends: the sum of one projection of each neighbour. */
  convolve(name: string, x: T, size: number): T {
    const terms = [this.#layers.linear(name, x, FILTERS)];
    for (let offset = -(size >> 1); offset <= size >> 1; offset++) {
      if (offset === 0) continue;
      const projected = this.#layers.project(`${name}.at${offset}`, x, FILTERS);
      terms.push(this.ops.gatherOrZero(projected, this.ops.indices(neighbourInput(offset))));
    }
    return this.ops.relu(this.ops.add(...terms));
  }
}
