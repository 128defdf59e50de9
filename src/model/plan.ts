import { LitmillError } from "../document/errors.js";
import { findModel, type ModelDescription, readDescription, shippedModels } from "./storage/model-folder.js";

interface Step {
  folder: string;
  description: ModelDescription;
}

export interface Plan {
  steps: ({ folder: string } & Pick<ModelDescription, "rules" | "precision">)[];
  names: string[];
  /** The entity types that its taggers write. */
  taggedTypes: string[];
  /** Those that its other models read. */
  readTypes: string[];
  warnings: string[];
}

/**
 * The models to run, in order: taggers, then the models that read their entities. Shipped taggers
 * are added for a model that would otherwise have nothing to read; with given entities, none runs.
 */
export async function planModels(models: string[], givenEntities: boolean): Promise<Plan> {
  const steps = await describe([...new Set(models.map(findModel))]);
  const readers = steps.filter(({ description }) => description.kind === "events");
  const taggers = givenEntities ? [] : steps.filter((step) => !readers.includes(step));
  if (givenEntities && readers.length === 0) {
    throw new LitmillError("BAD_OPTION", "with given entities no tagger runs, and no other model is named");
  }

  const named = taggers.flatMap(writtenBy);
  const warnings: string[] = [];
  for (const reader of givenEntities ? [] : readers) {
    const [{ description }, needed] = [reader, readBy(reader)];
    const lacking = (): string[] => needed.filter((type) => !taggers.flatMap(writtenBy).includes(type));
    if (!needed.some((type) => named.includes(type))) {
      taggers.push(...fewestFinding(lacking(), await describe(shippedModels().map(findModel))));
    }
    const missing = lacking();
    if (missing.length === 0) continue;
    const lack = `the model ${description.name} reads entities that no model of this run finds (${missing.join(", ")}); name a tagger too, or use given entities`;
    if (missing.length === needed.length) throw new LitmillError("BAD_OPTION", lack);
    warnings.push(lack);
  }

  const order = [...taggers, ...readers];
  const names = order.map(({ description }) => description.name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice !== undefined) {
    throw new LitmillError("BAD_OPTION", `two models are named ${twice}, so one would replace the other's results`);
  }
  return {
    steps: order.map(({ folder, description: { rules, precision } }) => ({ folder, rules, precision })),
    names,
    taggedTypes: taggers.flatMap(writtenBy),
    readTypes: [...new Set(readers.flatMap(readBy))],
    warnings,
  };
}

/** Takes the tagger that finds most of the types, and of equals the one that finds fewest others, until none helps. */
function fewestFinding(types: string[], taggers: Step[]): Step[] {
  const found = (tagger: Step): number => writtenBy(tagger).filter((type) => types.includes(type)).length;
  const [best] = taggers.toSorted((a, b) => found(b) - found(a) || writtenBy(a).length - writtenBy(b).length);
  if (found(best) === 0) return [];
  const rest = types.filter((type) => !writtenBy(best).includes(type));
  return [best, ...fewestFinding(rest, taggers)];
}

function describe(folders: string[]): Promise<Step[]> {
  return Promise.all(folders.map(async (folder) => ({ folder, description: await readDescription(folder) })));
}

function writtenBy({ description }: Step): string[] {
  return description.kind === "entities" ? description.labels.written : [];
}

function readBy({ description }: Step): string[] {
  return description.kind === "events" ? description.schema.given : [];
}
