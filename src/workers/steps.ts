// What a worker does to each batch. Each part is loaded only by the runs that need it.
import type { Document } from "../document/record.js";
import type { Lexicons } from "../lexicon/lexicons.js";
import { withoutTagged } from "../model/annotations.js";
import type { Runtime } from "../model/onnx/runtime.js";
import type { Plan } from "../model/plan.js";
import { timed } from "../model/stopwatch.js";
import { withSentences } from "../text/windows.js";
import type { Reader } from "../txm/relations/view.js";
import type { Scheme } from "../txm/scheme.js";
import type { RuntimeChoice } from "./runtime.js";

export interface Work {
  models?: Pick<Plan, "steps" | "taggedTypes"> & RuntimeChoice;
  /** The TXM scheme to curate by. The models that are no taggers then serve it. */
  scheme?: Scheme;
  /** Files. */
  lexicons?: string[];
  normalizes?: boolean;
}

export type Step = (documents: Document[], warn: (message: string) => void) => Document[] | Promise<Document[]>;
export type RuntimeReport = Partial<Pick<Runtime, "provider" | "warning">>;

function eachDocument(stage: string, change: (document: Document, warn: (message: string) => void) => Document): Step {
  return (batch, warn) => timed(stage, () => batch.map((document) => change(document, warn)));
}

export async function openSteps(work: Work): Promise<{ steps: Step[] } & RuntimeReport> {
  const lexicons = work.lexicons && new (await import("../lexicon/lexicons.js")).Lexicons(work.lexicons);
  const opened = work.models ? await modelSteps(work.models, work.scheme, lexicons) : { steps: [] };
  if (work.normalizes) {
    const { normalizeDocument } = await import("../normalize/normalizer.js");
    opened.steps.push(eachDocument("identifiers", (document, warn) => normalizeDocument(document, lexicons!, warn)));
  }
  return opened;
}

async function modelSteps(
  plan: NonNullable<Work["models"]>,
  scheme?: Scheme,
  lexicons?: Lexicons,
): ReturnType<typeof openSteps> {
  const [{ openRuntime }, { loadModels }, { openAnnotator }] = await Promise.all([
    import("./runtime.js"),
    import("../model/storage/model-folder.js"),
    import("../model/annotator.js"),
  ]);
  const runtime = await openRuntime(plan);
  // Entities that are about to be replaced must not guide the sentence splitter either.
  const steps: Step[] = [
    eachDocument("sentences", (document) => withSentences(withoutTagged(document, plan.taggedTypes))),
  ];
  const readers: Reader[] = [];
  for (const [index, model] of (await loadModels(plan.steps.map(({ folder }) => folder))).entries()) {
    const annotator = await openAnnotator(model, (plan.steps[index].precision === "fp32" && runtime.exact) || runtime);
    // The runtime has its own copy.
    for (const { weights } of model.members) weights.clear();
    if (scheme && model.kind === "events") {
      readers.push({
        ...annotator,
        reads: model.schema.given,
        relations: model.schema.relations.map(({ type }) => type),
      });
    } else steps.push((batch, warn) => annotator.annotate(batch, warn));
    if (plan.steps[index].rules === "txm") {
      const { withRuleEntities } = await import("../txm/entities/complete.js");
      steps.push(eachDocument("rules", (document) => withRuleEntities(document, lexicons)));
    }
  }
  if (scheme) {
    const { curateDocuments } = await import("../txm/curator.js");
    const narrows = plan.steps.some(({ rules }) => rules === "txm");
    steps.push((batch, warn) => timed("rules", () => curateDocuments(batch, { scheme, readers, narrows }, warn)));
  }
  return { steps, provider: runtime.provider, warning: runtime.warning };
}
