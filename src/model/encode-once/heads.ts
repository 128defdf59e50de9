import { EVENT_LABELS } from "../events/candidates.js";
import { JOIN_LABELS } from "../events/graph.js";
import type { Structure } from "../events/structure.js";
import type { EncodeOnceArchitecture as Architecture } from "../network/architecture.js";
import { Layers } from "../network/layers.js";
import type { Program, Rows } from "../network/ops.js";
import { encode, tokenHead } from "./encoder.js";
import { COUNTS, DISTANCES, LONGEST_GAP } from "./feeds.js";

/** The four stages. Unmerging and the modifiers judge the same candidates, so they share a program. */
export function eventPrograms(architecture: Architecture, structure: Structure): Record<string, Program> {
  const encoder: Program = (ops) => {
    const encoding = encode(ops, architecture, structure.schema.given.length);
    return { encoding, logits: tokenHead(ops, encoding, architecture, structure.nodeLabels.length + JOIN_LABELS) };
  };
  return { encoder, edges: edgesProgram(architecture, structure), events: eventsProgram(architecture, structure) };
}

/** Pools the tokens between two nodes. Few tokens lie in any gap, and only those are computed. */
function gapPool<T extends Rows, Indices>(layers: Layers<T, Indices>, encoding: T, layer: string, gaps: string): T {
  const inGaps = layers.gather(encoding, `${gaps}Row`);
  return layers.maxPool(layers.dense(layer, inGaps, encoding.width / 2), gaps, LONGEST_GAP);
}

function edgesProgram({ width, dropout }: Architecture, { types, edgeLabels }: Structure): Program {
  return (ops) => {
    const layers = new Layers(ops);
    const encoding = ops.floats("encoding", width);
    const nodes = ops.add(layers.gather(encoding, "nodeRow"), layers.embed("nodeType", types.length, width));
    const between = gapPool(layers, encoding, "gapToken", "gap");
    const sum = ops.add(
      layers.gather(layers.linear("edgeSource", nodes, width), "source"),
      layers.gather(layers.project("edgeTarget", nodes, width), "target"),
      layers.project("edgeGap", between, width),
      layers.embed("distance", DISTANCES, width),
      layers.embed("givenBetween", COUNTS, width),
      layers.embed("foundBetween", COUNTS, width),
    );
    const product = ops.multiply(
      layers.gather(layers.linear("productSource", nodes, width / 2), "source"),
      layers.gather(layers.linear("productTarget", nodes, width / 2), "target"),
    );
    const pairs = layers.dense("edgeHidden", ops.dropout(ops.concat(ops.relu(sum), product), dropout), width);
    // A schema without edges still needs a column to be a matrix.
    return { pairs, logits: layers.linear("edgeLabels", ops.dropout(pairs, dropout), edgeLabels.length || 1, -2) };
  };
}

/**
 * A couple is two edges of one trigger. Couples within the candidate show that its arguments belong
 * together; couples across its border show a partner that it leaves out.
 */
function eventsProgram({ width, dropout }: Architecture, { types, edgeLabels }: Structure): Program {
  return (ops) => {
    const layers = new Layers(ops);
    const half = width / 2;
    const encoding = ops.floats("encoding", width);
    const edges = ops.add(
      layers.gather(ops.floats("pairs", width), "edgePair"),
      layers.embed("edgeLabel", edgeLabels.length || 1, width),
    );
    const between = gapPool(layers, encoding, "coupleToken", "coupleGap");
    const couples = ops.relu(
      ops.add(
        layers.gather(layers.linear("coupleFirst", edges, width), "coupleFirst"),
        layers.gather(layers.project("coupleSecond", edges, width), "coupleSecond"),
        layers.project("coupleGap", between, width),
        layers.embed("coupleDistance", DISTANCES, width),
      ),
    );
    const pool = (name: string, members: typeof edges): typeof edges =>
      layers.maxPool(layers.gather(layers.dense(`${name}Pool`, members, half), name), name);
    const evidence = ops.concat(
      layers.gather(encoding, "triggerRow"),
      pool("chosen", edges),
      pool("within", couples),
      pool("across", couples),
    );
    const hidden = ops.add(
      layers.linear("eventHidden", ops.dropout(evidence, dropout), width),
      layers.embed("eventType", types.length, width),
      layers.embed("eventSize", COUNTS, width),
    );
    return { logits: layers.linear("eventLabels", ops.dropout(ops.relu(hidden), dropout), EVENT_LABELS) };
  };
}
