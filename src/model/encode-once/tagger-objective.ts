import type { Entity } from "../../document/record.js";
import { overlaps } from "../../document/spans.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import { markedTypes, type TaggerLabels } from "../tagging/labels.js";
import { Lattice, tagOf, TAGS, type TokenRange } from "../tagging/lattice.js";
import { TaggerTask } from "../tagging/task.js";
import { readableWindows } from "../task.js";
import type { Matrix } from "../tensorflow/ops.js";
import type { Pass } from "../training/pass.js";
import type { Corpus } from "../training/regimen.js";
import type { Example, Objective } from "./regimen.js";

interface TaggedWindow extends Example {
  /** The mentions of each type that the window's corpus marks, by the type's number. */
  mentions: Map<number, TokenRange[]>;
}

/** Trains a tagger. A type that a corpus does not mark is left out of the loss on its documents. */
export class TaggerObjective implements Objective<TaggedWindow> {
  readonly givenTypes = [];
  readonly #task: TaggerTask;

  constructor(labels: TaggerLabels) {
    this.#task = new TaggerTask(labels);
  }

  examples(corpus: Corpus): TaggedWindow[] {
    const { types } = this.#task.labels;
    const marked = markedTypes(corpus);
    return corpus.documents.flatMap((document) =>
      readableWindows(document, this.#task).map((window) => {
        const ofType = (type: string): Entity[] => (document.entities ?? []).filter((entity) => entity.type === type);
        return { window, mentions: new Map(marked.map((type) => [types.indexOf(type), ranges(window, ofType(type))])) };
      }),
    );
  }

  addLosses(pass: Pass, batch: TaggedWindow[], { logits }: Record<string, Matrix>): void {
    const values = logits.values();
    const gradient = new Float32Array(values.length);
    const rows = firstRows(batch.map(({ window }) => window));
    let loss = 0;
    batch.forEach(({ window: { tokens }, mentions }, index) => {
      for (const [type, gold] of mentions) {
        const offset = rows[index] * logits.width + type * TAGS;
        const lattice = new Lattice(values, offset, logits.width, tokens.length);
        loss += lattice.logTotal();
        for (let token = 0; token < tokens.length; token++) {
          const at = offset + token * logits.width;
          for (let tag = 0; tag < TAGS; tag++) gradient[at + tag] = lattice.tagProbability(token, tag);
          const mention = gold.find(({ first, last }) => first <= token && token <= last);
          if (!mention) continue;
          gradient[at + tagOf(token, mention)] -= 1;
          loss -= values[at + tagOf(token, mention)];
        }
      }
    });
    pass.addLoss(logits, loss, gradient);
  }
}

/** The entities as ranges of whole tokens. Of two that overlap, the earlier and then the longer stays. */
function ranges({ tokens }: TokenWindow, entities: Entity[]): TokenRange[] {
  const extent = { start: tokens[0].start, end: tokens[tokens.length - 1].end };
  const kept: TokenRange[] = [];
  for (const entity of entities.filter((e) => overlaps(e, extent)).sort((a, b) => a.start - b.start || b.end - a.end)) {
    const first = tokens.findIndex((token) => overlaps(token, entity));
    const last = tokens.findLastIndex((token) => overlaps(token, entity));
    if (first > (kept.at(-1)?.last ?? -1)) kept.push({ first, last });
  }
  return kept;
}
