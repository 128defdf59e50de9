import { type ErrorHandler, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import type { JudgedDocument } from "../evaluation/pairing.js";
import { MODIFICATIONS } from "../evaluation/rules/event-graph.js";
import { groupBy } from "../evaluation/rules/matching.js";
import { spanKey } from "../document/spans.js";
import { judgeUnder, summarize } from "../evaluation/score.js";
import { type Scorer, scorerFor, type TaskOptions } from "../evaluation/tasks.js";
import type { Verdict } from "../evaluation/verdict.js";
import { type Judged, type Outcome, type PageDocument, pageDocumentOf, type PageScore } from "./page-document.js";

export type Rules = Partial<Pick<TaskOptions, "task" | "mode" | "ignoreTypes">>;

/** Each is a field of the record, and the task that scores it whatever its types. */
const LAYERS = ["entities", "events", "relations"] as const;

/** Refuses at once what cannot be drawn. Gives nothing where the gold is to decide. */
export function namedScorer({ task, mode, ignoreTypes }: Rules): Scorer | undefined {
  if (task === undefined) {
    if (mode === undefined) return undefined;
    throw new LitmillError("BAD_OPTION", "--mode needs --task");
  }
  const scorer = scorerFor({ task, mode, ignoreTypes });
  if (!["norms", "sentences"].includes(scorer.task) && scorer.mode !== "concepts") return scorer;
  const reason = "the page marks entities, events and relations in the text; for this task, use evaluate --mistakes";
  throw new LitmillError("BAD_OPTION", reason);
}

/** A layer that gold lacks altogether was not annotated, so predictions in it are no false alarms. */
function scorersFor(gold: Document[], rules: Rules): Scorer[] {
  const named = namedScorer(rules);
  if (named) return [named];
  return LAYERS.filter((layer) => gold.some((document) => document[layer]?.length)).map((task) =>
    scorerFor({ task, ignoreTypes: task === "entities" && rules.ignoreTypes }),
  );
}

/** The unmatched annotations by id. A wrong event outweighs its wrong negation. */
function faultsOf(verdicts: Verdict[], outcome: Outcome): Map<string, Judged> {
  const faults = new Map<string, Judged>();
  for (const { id = "", type, matched } of verdicts) {
    if (matched) continue;
    if (!MODIFICATIONS.includes(type)) faults.set(id, { outcome });
    else if (!faults.has(id)) faults.set(id, { outcome, fault: type });
  }
  return faults;
}

/** For each id, a key that the same annotation has on the other side too. */
function signaturesOf({ entities, links }: PageDocument): Map<string, string> {
  const signatures = new Map(entities.map((entity) => [entity.id, spanKey(entity)]));
  const linksById = new Map(links.map((link) => [link.id, link]));
  function signatureOf(id: string): string {
    if (!signatures.has(id)) {
      const { type, trigger, args } = linksById.get(id)!;
      const parts = args.map(({ role, ref }) => `${role}:${signatureOf(ref)}`).sort();
      signatures.set(id, `${type} ${trigger && spanKey(trigger)} (${parts.join()})`);
    }
    return signatures.get(id)!;
  }
  for (const { id } of links) signatureOf(id);
  return signatures;
}

/** The prediction with its false alarms marked, and with what it missed brought over from gold. */
function overlay(predicted: PageDocument, gold: PageDocument, judgements: JudgedDocument[]): PageDocument {
  const verdicts = (side: "gold" | "answer"): Verdict[] => judgements.flatMap((judgement) => judgement[side]);
  const [missed, wrong] = [faultsOf(verdicts("gold"), "missed"), faultsOf(verdicts("answer"), "false alarm")];
  const entities = predicted.entities.map((entity) => ({ ...entity, ...wrong.get(entity.id) }));
  const links = predicted.links.map((link) => ({ ...link, ...wrong.get(link.id) }));

  const predictedIds = new Map([...signaturesOf(predicted)].map(([id, signature]) => [signature, id]));
  const goldSignatures = signaturesOf(gold);
  const goldById = new Map([...gold.entities, ...gold.links].map((annotation) => [annotation.id, annotation]));
  const brought = new Set<string>();
  function bring(goldId: string): string {
    const twin = missed.has(goldId) ? undefined : predictedIds.get(goldSignatures.get(goldId)!);
    const id = twin ?? `gold ${goldId}`;
    if (twin !== undefined || brought.has(id)) return id;
    brought.add(id);
    const judged = missed.get(goldId) ?? { outcome: "context" };
    const copy = { ...goldById.get(goldId)!, ...judged, id, score: undefined };
    if ("args" in copy) links.push({ ...copy, args: copy.args.map(({ role, ref }) => ({ role, ref: bring(ref) })) });
    else entities.push(copy);
    return id;
  }
  for (const id of missed.keys()) bring(id);
  return { ...gold, ...predicted, entities, links, sections: (predicted.sections[0] ? predicted : gold).sections };
}

export interface Comparison {
  scores: PageScore[];
  /** The predictions in gold's order, then those that gold lacks. One that is absent or unusable is gold's bare text. */
  documents: Document[];
  pageOf: (document: Document) => PageDocument;
}

/** Judges by the scorers of `evaluate`, so that the page and the figures cannot disagree. */
export function compareWithGold(
  gold: Map<string, Document>,
  predicted: Map<string, Document>,
  rules: Rules,
  onError: ErrorHandler,
): Comparison {
  // Every scorer meets the same bad document, which is one failure.
  const failed = new Set<string | undefined>();
  function report(error: LitmillError): void {
    if (!failed.has(error.place.documentId)) onError(error);
    failed.add(error.place.documentId);
  }
  const scorers = scorersFor([...gold.values()], rules);
  const judge = (scorer: Scorer, answers: Document[]) => judgeUnder(scorer, gold.values(), answers, report);
  const firstTry = scorers.map((scorer) => judge(scorer, [...predicted.values()]));
  const usable = new Map([...predicted].filter(([id]) => !failed.has(id)));
  const corpora = failed.size === 0 ? firstTry : scorers.map((scorer) => judge(scorer, [...usable.values()]));

  const totals = corpora.map((corpus, index) => ({ ...summarize(corpus, scorers[index]).total, ...scorers[index] }));
  if (!totals.some((total) => total.gold > 0)) {
    throw new LitmillError("BAD_INPUT", `the gold holds nothing that ${rules.task ?? "litmill"} scores`);
  }
  const judged = groupBy(
    corpora.flatMap((corpus) => corpus.judged),
    ({ document }) => document.id,
  );
  const compared = [...gold.values()].filter(({ id }) => judged.get(id)?.length === scorers.length);
  return {
    scores: totals.map(({ task, precision, recall, f, gold, goldMatched, answer, answerMatched }) => ({
      ...{ task, precision, recall, f },
      ...{ missed: gold - goldMatched, falseAlarms: answer - answerMatched },
    })),
    documents: [
      ...compared.map(({ format, id, text }) => usable.get(id) ?? { format, id, text }),
      ...[...usable.values()].filter(({ id }) => !gold.has(id)),
    ],
    pageOf(document) {
      const [page, truth] = [pageDocumentOf(document), gold.get(document.id)];
      if (!truth) return { ...page, note: "Not compared: gold has no document with this id." };
      const marked = overlay(page, pageDocumentOf(truth), judged.get(document.id)!);
      return usable.has(document.id) ? marked : { ...marked, note: "No usable prediction: all of gold is missed." };
    },
  };
}
