import type { Structure } from "../events/structure.js";
import type { WindowArchitecture } from "../network/architecture.js";
import { Layers } from "../network/layers.js";
import { CONVOLUTION_SIZES, LocalityBlocks, type Probe } from "../network/locality.js";
import type { Ops, Program, Rows } from "../network/ops.js";
import { paddedWidth, type StageShape, stageShapes } from "./candidates.js";

const FEATURE_WIDTH = 8;

/** The paper's network, once for each stage. With `probed`, each also gives its queries and keys. */
export function windowPrograms(
  architecture: WindowArchitecture,
  structure: Structure,
  vectorWidth: number,
  probed = false,
): Record<string, Program> {
  const programs: Record<string, Program> = {};
  for (const [stage, shape] of stageShapes(structure)) {
    programs[stage] = (ops) => classifier(ops, stage, architecture, shape, vectorWidth, probed);
  }
  return programs;
}

function classifier<T extends Rows, Indices>(
  ops: Ops<T, Indices>,
  stage: string,
  { name: variant, dropout }: WindowArchitecture,
  { features, labels }: StageShape,
  vectorWidth: number,
  probed: boolean,
): Record<string, T> {
  const layers = new Layers(ops);
  const probe: Probe<T> = {};
  const blocks = new LocalityBlocks(ops, probed ? probe : undefined);
  const embeddings = Object.entries(features).map(([feature, size]) =>
    ops.embed({ name: `${stage}.${feature}`, shape: [size, FEATURE_WIDTH], spread: 1 }, ops.indices(feature)),
  );
  const tokens = ops.dropout(ops.concat(ops.floats("vector", paddedWidth(vectorWidth)), ...embeddings), dropout);

  const branches = (variant === "1mha" ? [1] : CONVOLUTION_SIZES).map((size, branch) => {
    const attend = (x: T): T => blocks.attend(`${stage}.attention${branch + 1}`, x);
    const convolve = (x: T): T => blocks.convolve(`${stage}.convolution${size}`, x, size);
    const steps = {
      "4mha-4cnn": [attend, convolve],
      "4cnn-4mha": [convolve, attend],
      "4mha": [attend],
      "1mha": [attend],
      "4cnn": [convolve],
    }[variant];
    return steps.reduce((x, step) => step(x), tokens);
  });
  const pooled = layers.maxPool(ops.concat(...branches), "window");
  return { logits: layers.linear(`${stage}.labels`, ops.dropout(pooled, dropout), labels), ...probe };
}
