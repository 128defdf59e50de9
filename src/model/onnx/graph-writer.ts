import type { Attribute, OnnxArray, OnnxGraph, OnnxNode } from "./protobuf.js";

/** Adds nodes and constants to a graph, and gives the names of their values. */
export class GraphWriter {
  readonly graph: OnnxGraph = { nodes: [], constants: new Map(), inputs: new Map(), outputs: [] };

  node(op: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    return this.nodeWithOutputs(1, op, inputs, attributes)[0];
  }

  nodeWithOutputs(count: number, op: string, inputs: string[], attributes: Record<string, Attribute>): string[] {
    const outputs = Array.from({ length: count }, (_, index) => `${op}#${this.graph.nodes.length}.${index}`);
    this.graph.nodes.push({ op, inputs, outputs, attributes });
    return outputs;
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

  /** The graph without the nodes and inputs that no output needs, which the runtime would still run. */
  pruned(): OnnxGraph {
    const needed = new Set(this.graph.outputs.map(({ name }) => name));
    const isNeeded = ({ outputs }: OnnxNode): boolean => outputs.some((output) => needed.has(output));
    for (const node of this.graph.nodes.toReversed())
      if (isNeeded(node)) for (const input of node.inputs) needed.add(input);
    const inputs = new Map([...this.graph.inputs].filter(([name]) => needed.has(name)));
    return { ...this.graph, inputs, nodes: this.graph.nodes.filter(isNeeded) };
  }
}
