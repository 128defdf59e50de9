import type { Document } from "../document/record.js";
import { annotationsOf, withoutAnnotations } from "../model/annotations.js";
import { Random } from "../model/random.js";
import type { Corpus } from "../model/training/regimen.js";
import { read } from "../sources/read.js";
import { withSentences } from "../text/windows.js";
import type { TrainSettings } from "./options.js";
import { overlapWith } from "./overlap.js";

interface CorpusCount {
  input: string;
  auxiliary: boolean;
  trained: number;
  validation: number;
  excluded: number;
}

export interface TrainingData {
  corpora: Corpus[];
  /** The validation documents. */
  held: Document[];
  /** For the id of each, the types that its corpus marks. */
  marked: Map<string, Set<string>>;
  unlabelled: Document[];
  counts: CorpusCount[];
}

/** A relation that has no direction is learned in one: from the earlier entity to the later. */
function inTextOrder(document: Document, types: string[]): Document {
  if (types.length === 0 || !document.relations) return document;
  const starts = new Map(document.entities?.map(({ id, start }) => [id, start]));
  const relations = document.relations.map((relation) => {
    if (!types.includes(relation.type)) return relation;
    const refs = relation.args.map(({ ref }) => ref).sort((a, b) => (starts.get(a) ?? 0) - (starts.get(b) ?? 0));
    return { ...relation, args: relation.args.map(({ role }, place) => ({ role, ref: refs[place] })) };
  });
  return { ...document, relations };
}

/** Reads each input as a corpus, drops what must not be learned from, and holds out the validation set. */
export async function readCorpora(inputs: string[], settings: TrainSettings): Promise<TrainingData> {
  const { onError, signal, ignore, undirected } = settings;
  async function readAll(input: string | string[]): Promise<Document[]> {
    const documents = (await read(input, { onError, signal }).toArray()) as Document[];
    return documents
      .filter(({ deleted }) => !deleted)
      .map((document) => withSentences(withoutAnnotations(document, ({ type }) => ignore.includes(type))))
      .map((document) => inTextOrder(document, undirected));
  }

  const isExcluded = overlapWith(await readAll(settings.exclude));
  const unlabelled = (await readAll(settings.unlabelled)).filter((document) => !isExcluded(document));
  const data: TrainingData = { corpora: [], held: [], marked: new Map(), unlabelled, counts: [] };
  for (const [index, input] of [...inputs, ...settings.auxiliary].entries()) {
    const auxiliary = index >= inputs.length;
    const all = await readAll(input);
    const allowed = all.filter((document) => !isExcluded(document));
    const heldCount = auxiliary ? 0 : Math.floor(allowed.length * settings.validation);
    // A stream of its own, so that a corpus splits alike in every run, whatever else is trained on.
    const held = new Set(new Random(settings.seed, -1).shuffled(allowed).slice(0, heldCount));
    const documents = allowed.filter((document) => !held.has(document));
    data.corpora.push({ documents, held: [...held], auxiliary });
    // Scorers pair documents by id, and two corpora may use the same ones.
    const types = new Set(allowed.flatMap((document) => annotationsOf(document).map(({ type }) => type)));
    for (const document of held) {
      data.held.push({ ...document, id: `${index}/${document.id}` });
      data.marked.set(`${index}/${document.id}`, types);
    }
    const excluded = all.length - allowed.length;
    data.counts.push({ input, auxiliary, trained: documents.length, validation: heldCount, excluded });
  }
  return data;
}
