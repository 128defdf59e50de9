import type { LstmCell, Ops, Parameter, Rows, Sequences } from "./ops.js";

/** The operations that own parameters, with the parameters named, shaped and initialised. */
export class Layers<T extends Rows, Indices> {
  constructor(private readonly ops: Ops<T, Indices>) {}

  linear(name: string, x: T, width: number, initialBias = 0): T {
    return this.ops.linear(x, weight(name, x, width), {
      name: `${name}.bias`,
      shape: [width],
      spread: 0,
      centre: initialBias,
    });
  }

  /** A linear layer without bias, for a term of a sum that has one already. */
  project(name: string, x: T, width: number): T {
    return this.ops.linear(x, weight(name, x, width));
  }

  dense(name: string, x: T, width: number): T {
    return this.ops.relu(this.linear(name, x, width));
  }

  /** Looks the input `feature` up in a table of the same name. */
  embed(feature: string, size: number, width: number): T {
    return this.ops.embed({ name: `${feature}.table`, shape: [size, width], spread: 0.3 }, this.ops.indices(feature));
  }

  gather(x: T, rows: string): T {
    return this.ops.gather(x, this.ops.indices(rows));
  }

  /** Pools over the ranges in the inputs `<ranges>Start` and `<ranges>End`. */
  maxPool(x: T, ranges: string, longest?: number): T {
    return this.ops.maxPool(x, this.ops.indices(`${ranges}Start`), this.ops.indices(`${ranges}End`), longest);
  }

  layerNorm(name: string, x: T): T {
    const shape = [x.width];
    return this.ops.layerNorm(
      x,
      { name: `${name}.gain`, shape, spread: 0, centre: 1 },
      { name: `${name}.bias`, shape, spread: 0 },
    );
  }

  bilstm(name: string, x: T, sequences: Sequences<Indices>, units: number): T {
    const spread = 1 / Math.sqrt(units);
    const cell = (direction: string): LstmCell => ({
      weight: { name: `${name}.${direction}.weight`, shape: [x.width + units, 4 * units], spread },
      bias: { name: `${name}.${direction}.bias`, shape: [4 * units], spread },
    });
    return this.ops.bilstm(x, sequences, cell("forward"), cell("backward"));
  }
}

function weight(name: string, x: Rows, width: number): Parameter {
  return { name: `${name}.weight`, shape: [x.width, width], spread: 1 / Math.sqrt(x.width) };
}
