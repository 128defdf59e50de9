// From tagged entities to all that one of the TXM schemes marks, but for identifiers.
import type { Document } from "../document/record.js";
import { freshIds, withoutAnnotations } from "../model/annotations.js";
import { groupBy } from "../model/collections.js";
import type { Warn } from "../model/task.js";
import { withEntitiesOf } from "./entities/complete.js";
import { narrowEntities } from "./entities/narrow.js";
import { markLinkWords } from "./entities/terms.js";
import { detailedEntries, plainEntry } from "./relations/entries.js";
import { expressionLinks, mayStateExpression } from "./relations/expression.js";
import { learnedLinks } from "./relations/learned.js";
import type { Link } from "./relations/link.js";
import { areFellows } from "./relations/lists.js";
import { hasLoosePart, partLinks } from "./relations/parts.js";
import { type Findings, type Reader, readSentences } from "./relations/view.js";
import { type Scheme, SCHEMES } from "./scheme.js";
import { LONGEST_SENTENCE, type Sentence, sentencesOf } from "./sentences.js";

const PART_RELATIONS = Object.values(SCHEMES).map(({ partRelation }) => partRelation);
const READ_IN_PARTS = `sentences of more than ${LONGEST_SENTENCE.toLocaleString("en")} characters are curated in parts, and no relation spans two`;

export interface Curation {
  scheme: Scheme;
  readers: Reader[];
  /** The entities are those of the public corpora. Given ones, and those of a user's tagger, stay as they are. */
  narrows: boolean;
}

export async function curateDocuments(inputs: Document[], curation: Curation, warn?: Warn): Promise<Document[]> {
  const { scheme, readers, narrows } = curation;
  const prepared = inputs.map((input) => {
    const document = withoutAnnotations(input, (annotation) => "args" in annotation);
    const { sentences, others } = sentencesOf(document);
    for (const sentence of sentences) {
      if (sentence.continues && sentence.section !== "table" && sentence.entities.length > 0) warn?.(READ_IN_PARTS);
      if (narrows) narrowEntities(sentence, scheme);
      else markLinkWords(sentence, scheme);
    }
    return { document: withEntitiesOf(document, sentences, others), sentences };
  });
  const documents = prepared.map(({ document }) => document);
  const findings: Findings[][] = [];
  for (const reader of readers) {
    const chosen = prepared.map(({ sentences }) => sentences.filter((one) => isWorthReading(one, reader, curation)));
    findings.push(await readSentences(reader, documents, chosen, warn));
  }
  return prepared.map(({ document, sentences }, index) =>
    withRelations(
      document,
      sentences,
      findings.map((ofReader) => ofReader[index]),
      curation,
    ),
  );
}

/** All but one in a hundred of the corpus's interactions have such a word, and the shipped model errs most without one. */
const hasInteractionWord = (sentence: Sentence): boolean => sentence.ofType("InteractionWord").length > 0;

function isWorthReading(sentence: Sentence, { relations }: Reader, { scheme, narrows }: Curation): boolean {
  if (sentence.section === "table") return false;
  if (relations.some((type) => PART_RELATIONS.includes(type)) && hasLoosePart(sentence)) return true;
  if (scheme === "ppi") return relations.includes("PPI") && (!narrows || hasInteractionWord(sentence));
  return relations.includes("TE") || (relations.length === 0 && mayStateExpression(sentence));
}

/** One link for each pair of entities: the surest. */
function distinct(links: Link[]): Link[] {
  const byPair = groupBy(links, ({ ends }) =>
    ends
      .map(({ entity }) => entity.id)
      .sort()
      .join(" "),
  );
  return [...byPair.values()].map((same) => same.reduce((a, b) => ((b.score ?? 0) > (a.score ?? 0) ? b : a)));
}

function withRelations(
  document: Document,
  sentences: Sentence[],
  findings: Findings[],
  { scheme, narrows }: Curation,
): Document {
  const { relation, partRelation, linkWord } = SCHEMES[scheme];
  const learned = (types: string[]): Link[] => findings.flatMap((found) => learnedLinks(found, types));
  const isCredible = (link: Link): boolean =>
    !narrows || scheme === "te" || (hasInteractionWord(link.sentence) && !areFellows(link));
  const expressed =
    scheme === "te" && findings.some(({ events }) => events)
      ? expressionLinks(sentences.filter(mayStateExpression), findings)
      : [];
  const main = groupBy(distinct([...learned([relation]).filter(isCredible), ...expressed]), ({ sentence }) => sentence);
  const parts = groupBy(learned(PART_RELATIONS), ({ sentence }) => sentence);
  const nextId = freshIds(document);
  const relations = sentences
    .flatMap((sentence) => [
      ...(main.get(sentence) ?? []).flatMap((link) => detailedEntries(relation, link, scheme)),
      ...partLinks(sentence, parts.get(sentence) ?? []).map((link) => plainEntry(partRelation, link)),
    ])
    .map((entry) => ({ id: nextId("R"), ...entry }));
  // The curators marked a link word only with its relation.
  const used = new Set(relations.flatMap(({ attributes = [] }) => attributes.map(({ ref }) => ref)));
  const entities = document.entities!.filter(({ id, type, source }) => type !== linkWord || !source || used.has(id));
  return { ...document, entities, relations };
}
