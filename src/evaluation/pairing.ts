import { type ErrorHandler, LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { withoutSkipped } from "./unannotated.js";
import type { Judge, Judgement } from "./verdict.js";

export interface JudgedDocument extends Judgement {
  document: Document;
}

export interface JudgedCorpus {
  /** One for each usable gold document, in gold's order. */
  judged: JudgedDocument[];
  withoutPrediction: string[];
  withoutGold: string[];
}

/** Pairs documents by id and judges each pair. A prediction that is absent or unusable finds nothing. */
export function judgeCorpus(
  gold: Iterable<Document>,
  predicted: Iterable<Document>,
  judge: Judge,
  onError: ErrorHandler,
): JudgedCorpus {
  const expected = indexById(gold, "gold", onError);
  const answers = indexById(predicted, "predictions", onError);
  const withoutGold = [...answers.keys()].filter((id) => !expected.has(id));
  const corpus: JudgedCorpus = { judged: [], withoutPrediction: [], withoutGold };

  function attempt(document: Document, side: string, work: () => Judgement): Judgement | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof LitmillError)) throw error;
      onError(new LitmillError(error.code, `in the ${side}, ${error.reason}`, { documentId: document.id }));
      return undefined;
    }
  }

  for (const whole of expected.values()) {
    const document = withoutSkipped(whole, whole.skipped);
    // Judged alone first, so that a fault is laid on the right side.
    const { format, id, text } = document;
    const allMissed = attempt(document, "gold", () => judge(document, { format, id, text }));
    if (!allMissed) continue;
    const answer = answers.has(id) ? withoutSkipped(answers.get(id)!, whole.skipped) : undefined;
    const judgement = answer && attempt(document, "predictions", () => judge(document, onSameText(answer, text)));
    if (!judgement) corpus.withoutPrediction.push(id);
    corpus.judged.push({ ...(judgement ?? allMissed), document });
  }
  return corpus;
}

export function indexById(documents: Iterable<Document>, side: string, onError: ErrorHandler): Map<string, Document> {
  const byId = new Map<string, Document>();
  for (const document of documents) {
    if (document.deleted) continue;
    if (!byId.has(document.id)) byId.set(document.id, document);
    else {
      const reason = `occurs more than once in the ${side}; only the first is scored`;
      onError(new LitmillError("BAD_DOCUMENT", reason, { documentId: document.id }));
    }
  }
  return byId;
}

/** Offsets mean the same on texts that differ only in the kind of a space, or in spaces at the end. */
export function onSameText(answer: Document, goldText: string, other = "gold"): Document {
  if (answer.text === goldText) return answer;
  const [ours, theirs] = [answer.text, goldText].map((text) => text.trimEnd().replace(/\s/g, " "));
  if (ours === theirs) return answer;
  let at = 0;
  while (ours[at] === theirs[at]) at++;
  const [found, wanted] = [answer.text, goldText].map((text) => JSON.stringify(text.slice(at, at + 20)));
  const offset = [...goldText.slice(0, at)].length;
  throw new LitmillError("BAD_DOCUMENT", `the text has ${found} at offset ${offset}, where ${other} has ${wanted}`);
}
