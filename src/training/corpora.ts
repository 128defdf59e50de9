import type { Document } from "../document/record.js";
import { withoutAnnotations } from "../model/annotations.js";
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
  unlabelled: Document[];
  counts: CorpusCount[];
}

/** Reads each input as a corpus, drops what must not be learned from, and holds out the validation set. */
export async function readCorpora(inputs: string[], settings: TrainSettings): Promise<TrainingData> {
  const { onError, signal, ignore } = settings;
  async function readAll(input: string | string[]): Promise<Document[]> {
    const documents = (await read(input, { onError, signal }).toArray()) as Document[];
    return documents
      .filter(({ deleted }) => !deleted)
      .map((document) => withSentences(withoutAnnotations(document, ({ type }) => ignore.includes(type))));
  }

  const isExcluded = overlapWith(await readAll(settings.exclude));
  const unlabelled = (await readAll(settings.unlabelled)).filter((document) => !isExcluded(document));
  const data: TrainingData = { corpora: [], held: [], unlabelled, counts: [] };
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
    for (const document of held) data.held.push({ ...document, id: `${index}/${document.id}` });
    const excluded = all.length - allowed.length;
    data.counts.push({ input, auxiliary, trained: documents.length, validation: heldCount, excluded });
  }
  return data;
}
