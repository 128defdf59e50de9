import type { Ops, Parameter, Program, Rows } from "./ops.js";

/** Every parameter that the programs use, in the order of first use. */
export function parametersOf(programs: Record<string, Program>): Parameter[] {
  const parameters = new Map<string, Parameter>();
  function using(width: number, ...used: (Parameter | undefined)[]): Rows {
    for (const parameter of used) if (parameter) parameters.set(parameter.name, parameter);
    return { width };
  }
  const same = (x: Rows): Rows => x;
  const widthsOnly: Ops<Rows, undefined> = {
    floats: (_name, width) => ({ width }),
    indices: () => undefined,
    embed: (table) => using(table.shape[1], table),
    linear: (_x, weight, bias) => using(weight.shape[1], weight, bias),
    layerNorm: (x, gain, bias) => using(x.width, gain, bias),
    bilstm: (_x, _sequences, forward, backward) =>
      using(forward.bias.shape[0] / 2, forward.weight, backward.weight, forward.bias, backward.bias),
    concat: (...parts) => ({ width: parts.reduce((sum, { width }) => sum + width, 0) }),
    gather: same,
    gatherOrZero: same,
    add: same,
    multiply: same,
    relu: same,
    sigmoid: same,
    dropout: same,
    attention: same,
    maxPool: same,
  };
  for (const program of Object.values(programs)) program(widthsOnly);
  return [...parameters.values()];
}

export function sizeOf({ shape }: Parameter): number {
  return shape.reduce((product, size) => product * size, 1);
}
