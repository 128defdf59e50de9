import { LitmillError } from "../../document/errors.js";
import { Structure } from "../events/structure.js";
import { type Model, programsOf } from "../model.js";
import type { Architecture } from "../network/architecture.js";
import type { Parameter, Weights } from "../network/ops.js";
import { parametersOf } from "../network/parameters.js";
import { TAGS } from "../tagging/lattice.js";

/** What a parameter's rows or columns stand for, where that differs from model to model. */
interface Meaning {
  rows?: string[];
  columns?: string[];
}

/** Stands for every given type that the donor does not know. */
const ANY_GIVEN = "(given)";

/**
 * Copies into `weights` all that the donor's first network has in common with the heir's. Words, types
 * and roles are matched by name, and LSTM units by their place. What is new keeps its random start,
 * but for a new given type, which starts as the mean of the donor's.
 */
export function inherit(heir: Model, weights: Weights, donor: Model): void {
  const refuse = (reason: string): never => {
    throw new LitmillError("BAD_OPTION", `cannot start from the model ${donor.name}: ${reason}`);
  };
  if (donor.architecture.name !== heir.architecture.name) refuse(`its architecture is ${donor.architecture.name}`);
  if (!donor.vectors.encode().equals(heir.vectors.encode())) refuse("it has other word vectors");

  const [ours, theirs] = [meanings(heir), meanings(donor)];
  const known = new Map(parametersOf(programsOf(donor, donor.members[0])).map((one) => [one.name, one]));
  const newGiven = givenTypes(heir).filter((type) => !givenTypes(donor).includes(type));
  for (const parameter of parametersOf(programsOf(heir, heir.members[0]))) {
    const { name } = parameter;
    const source = known.get(name);
    if (!source) continue;
    const [to, from] = [axes(parameter, ours[name]), axes(source, theirs[name])];
    const [values, donated] = [weights.get(name)!, donor.members[0].weights.get(name)!];
    const rowOf = new Map(from.rows.map((label, row) => [label, row]));
    const columns = to.columns.map((label) => from.columns.indexOf(label));
    to.rows.forEach((label, row) => {
      const general = newGiven.reduce((key, type) => key.replace(typeKey(type), ANY_GIVEN), label);
      const labels =
        general === label ? [label] : givenTypes(donor).map((type) => general.replace(ANY_GIVEN, () => typeKey(type)));
      const rows = labels.flatMap((one) => rowOf.get(one) ?? []);
      if (rows.length === 0) return;
      columns.forEach((column, at) => {
        if (column < 0) return;
        const sum = rows.reduce((total, one) => total + donated[one * from.columns.length + column], 0);
        values[row * columns.length + at] = sum / rows.length;
      });
    });
  }
}

function givenTypes(model: Model): string[] {
  return model.kind === "events" ? model.schema.given : [];
}

function typeKey(type: string): string {
  return `<${type}>`;
}

/** A vector is one row. Rows and columns without a meaning are matched by their place. */
function axes({ shape }: Parameter, { rows, columns }: Meaning = {}): Required<Meaning> {
  return { rows: rows ?? places(shape.at(-2) ?? 1), columns: columns ?? places(shape.at(-1)!) };
}

function places(length: number, of = ""): string[] {
  return Array.from({ length }, (_, place) => `${of} ${place}`);
}

function lstmMeanings(architecture: Architecture): Record<string, Meaning> {
  if (architecture.name !== "bilstm") return {};
  const { width, units, layers } = architecture;
  const columns = ["input", "forget", "cell", "output"].flatMap((gate) => places(units, gate));
  const found: Record<string, Meaning> = {};
  let inputs = places(width);
  for (let layer = 0; layer < layers; layer++) {
    const cells = [`lstm${layer}.forward`, `lstm${layer}.backward`];
    for (const cell of cells) {
      found[`${cell}.weight`] = { rows: [...inputs, ...places(units, cell)], columns };
      found[`${cell}.bias`] = { columns };
    }
    inputs = cells.flatMap((cell) => places(units, cell));
  }
  return { ...found, "context.weight": { rows: inputs } };
}

function meanings(model: Model): Partial<Record<string, Meaning>> {
  const outputs = (layer: string, columns: string[]): Record<string, Meaning> => ({
    [`${layer}.weight`]: { columns },
    [`${layer}.bias`]: { columns },
  });
  const marks = ["", ...givenTypes(model).map(typeKey)].flatMap((type) => [type, `${type} attached`]);
  const encoder = {
    ...lstmMeanings(model.architecture),
    "word.table": { rows: ["(unknown)", ...model.members[0].vocabulary] },
    "tokenMark.table": { rows: marks },
  };
  if (model.kind === "entities") {
    const tags = model.labels.types.flatMap((type) => Array.from({ length: TAGS }, (_, tag) => `${type} ${tag}`));
    return { ...encoder, ...outputs("tokenLabels", tags) };
  }
  const { types, nodeLabels, edgeLabels } = new Structure(model.schema);
  const roles = edgeLabels.length > 0 ? edgeLabels : ["(none)"];
  return {
    ...encoder,
    ...outputs("tokenLabels", [...nodeLabels, "(joins a trigger)", "(joins an entity)"]),
    ...outputs("edgeLabels", roles),
    "edgeLabel.table": { rows: roles },
    "nodeType.table": { rows: types.map(typeKey) },
    "eventType.table": { rows: types.map(typeKey) },
  };
}
