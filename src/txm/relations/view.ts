// A model reads a sentence with only those entities that can take part in its relations.
import type { Document, Entity } from "../../document/record.js";
import { contains, overlaps } from "../../document/spans.js";
import type { Annotator } from "../../model/annotator.js";
import type { Warn } from "../../model/task.js";
import { NAME_TYPES } from "../scheme.js";
import type { Sentence } from "../sentences.js";
import { type End, endAt } from "./link.js";

/** A model that is no tagger, with the types of entity that it reads and of relation that it finds. */
export type Reader = Annotator & { reads: string[]; relations: string[] };

/** What a model has found in one document. */
export interface Findings extends Pick<Document, "events" | "relations"> {
  /** By the ids that the arguments use. */
  ends: Map<string, End & { sentence: Sentence }>;
}

const PRONOUN =
  /^(?:[A-Z][a-z]+(?: [a-z]+)?, )?(It|it(?= (?:also|binds|interacts|is expressed))|Its|(?:This|this|The|the) (?:protein|kinase|gene|enzyme|receptor|transcript))\b(?! (?:is|was|has been|seems|appears|remains) (?:\w+ ){1,2}(?:that|to|whether)\b)(?= (?:also|is|was|has|can|does|did|\w+(?:s|ed|ly|ion|ing))\b)/dg;

/** The gene or protein that each mention stands for: the outermost, as in "GST-Akt". */
export function participantsOf(sentence: Sentence): Entity[] {
  const names = sentence.ofType(...NAME_TYPES, "Complex");
  const wholes = sentence.ofType("Fusion", "Mutant").filter((whole) => names.some((name) => contains(whole, name)));
  const chosen = new Set([...names, ...wholes]);
  const all = sentence.entities.filter((entity) => chosen.has(entity));
  // "Akt-PDK1 complex" says that the two interact, so the names inside a complex count and it does not.
  const parted = all.filter((one) => one.type !== "Complex" || names.filter((name) => contains(one, name)).length < 3);
  let reached = 0;
  return parted.filter(({ start, end }) => {
    const isOutermost = start >= reached;
    reached = Math.max(reached, end);
    return isOutermost;
  });
}

/** An opening "It" or "This kinase" stands for the first protein of the sentence before. */
function pronounIn(sentence: Sentence): End[] {
  const [at] = sentence.find(PRONOUN);
  const entity = at && sentence.previous && participantsOf(sentence.previous).at(0);
  return entity && !sentence.entities.some((other) => overlaps(other, at)) ? [{ entity, at }] : [];
}

function shownTo({ reads }: Reader, sentence: Sentence): (End & { type: string })[] {
  const proteins = [...pronounIn(sentence), ...participantsOf(sentence).map(endAt)];
  const shown = proteins.map((end) => ({
    ...end,
    type: reads.includes(end.entity.type) ? end.entity.type : "Protein",
  }));
  for (const entity of sentence.entities) {
    const type = entity.type === "Mutant" && !reads.includes("Mutant") ? "Fragment" : entity.type;
    if (reads.includes(type) && !shown.some(({ at }) => overlaps(at, entity))) shown.push({ ...endAt(entity), type });
  }
  return shown;
}

/** Runs a model on the chosen sentences of each document. */
export async function readSentences(
  reader: Reader,
  documents: Document[],
  chosen: Sentence[][],
  warn?: Warn,
): Promise<Findings[]> {
  const ends = chosen.map((sentences) =>
    sentences.flatMap((sentence) => shownTo(reader, sentence).map((end) => ({ ...end, sentence }))),
  );
  const views = documents.map(({ format, id, text }, index) => ({
    ...{ format, id, text },
    sentences: chosen[index].map(({ start, end }) => ({ start, end })),
    entities: ends[index].map(({ type, at: { start, end } }, number) => ({
      id: `V${number}`,
      type,
      start,
      end,
      text: text.slice(start, end),
    })),
  }));
  return (await reader.annotate(views, warn)).map(({ events, relations }, index) => ({
    ...{ events, relations },
    ends: new Map(ends[index].map((end, number) => [`V${number}`, end])),
  }));
}
