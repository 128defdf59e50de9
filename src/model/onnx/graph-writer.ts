import type { Attribute, OnnxArray, OnnxGraph } from "./protobuf.js";

/** Adds nodes and constants to a graph, and gives the names of their values. */
export class GraphWriter {
  readonly graph: OnnxGraph = { nodes: [], constants: new Map(), inputs: new Map(), outputs: [] };

  node(op: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const output = `${op}#${this.graph.nodes.length}`;
    this.graph.nodes.push({ op, inputs, output, attributes });
    return output;
  }

  constant(shape: number[], data: OnnxArray, name = `constant#${this.graph.constants.size}`): string {
    this.graph.constants.set(name, { shape, data });
    return name;
  }

  scalar(value: number): string {
    return this.constant([], Float32Array.of(value));
  }

  zeroRow(width: number): string {
    return this.constant([1, width], new Float32Array(width));
  }

  sizes(...sizes: number[]): string {
    return this.constant([sizes.length], BigInt64Array.from(sizes, BigInt));
  }

  /** Joins values along their first axis. */
  stack(...names: string[]): string {
    return this.node("Concat", names, { axis: { int: 0 } });
  }

  /** The graph without the nodes that no output needs, which the runtime would still run. */
  pruned(): OnnxGraph {
    const needed = new Set(this.graph.outputs.map(({ name }) => name));
    for (const { inputs, output } of this.graph.nodes.toReversed()) {
      if (needed.has(output)) for (const input of inputs) needed.add(input);
    }
    return { ...this.graph, nodes: this.graph.nodes.filter(({ output }) => needed.has(output)) };
  }
}
