import type { Document } from "../../document/record.js";
import { freshIds, roundScore, withoutTagged } from "../annotations.js";
import { groupBy } from "../collections.js";
import { firstRows, type TokenWindow } from "../features/tokens.js";
import type { Reading } from "../reading.js";
import type { Task, Thresholds } from "../task.js";
import { type Mention, withAbbreviations, withConsensus } from "./context.js";
import { tidied } from "./edges.js";
import type { TaggerLabels } from "./labels.js";
import { bestMention, Lattice, TAGS } from "./lattice.js";

/** Where fitting starts. The last two are weights: see context.ts. */
export const TAGGER_THRESHOLDS: Thresholds = { mention: 0.45, consensus: 0.5, abbreviation: 0 };

/** Below this, not even its other mentions could save a span. */
const FAINTEST_MENTION = 0.01;

/** Finds entities in raw text. Mentions of one type never overlap; those of different types may. */
export class TaggerTask implements Task<Mention[]> {
  readonly givenTypes = [];

  constructor(readonly labels: TaggerLabels) {}

  wants(): boolean {
    return true;
  }

  find(windows: TokenWindow[], { tokens: logits }: Reading): Mention[][] {
    const { types, written } = this.labels;
    const stride = types.length * TAGS;
    const rows = firstRows(windows);
    return windows.map(({ tokens, core }, index) => {
      const found: Mention[] = [];
      for (const type of written) {
        const offset = rows[index] * stride + types.indexOf(type) * TAGS;
        if (bestMention(logits, offset, stride, tokens.length) <= Math.log(FAINTEST_MENTION)) continue;
        const lattice = new Lattice(logits, offset, stride, tokens.length);
        for (const { first, last, score } of lattice.mentions(FAINTEST_MENTION)) {
          const { start } = tokens[first];
          if (start >= core.start && start < core.end) found.push({ type, start, end: tokens[last].end, score });
        }
      }
      return found;
    });
  }

  write(input: Document, found: Mention[][], thresholds: Thresholds, source: string): Document {
    const { text } = input;
    const document = withoutTagged(input, this.labels.written);
    let mentions = withConsensus(text, withTidyEdges(text, found.flat()), thresholds.consensus);
    if (thresholds.abbreviation > 0) mentions = withAbbreviations(text, mentions, thresholds.abbreviation);
    const likely = mentions.filter(({ score }) => score > thresholds.mention);
    const nextId = freshIds(document);
    const entities = [...groupBy(likely, ({ type }) => type).values()]
      .flatMap(withoutOverlaps)
      .sort((a, b) => a.start - b.start || b.end - a.end)
      .map(({ type, start, end, score }) => {
        return { id: nextId("T"), type, start, end, text: text.slice(start, end), score: roundScore(score), source };
      });
    return { ...document, entities: [...(document.entities ?? []), ...entities] };
  }
}

/** Spans that differ only by stray marks are rivals for one mention, so their probabilities add up. */
function withTidyEdges(text: string, mentions: Mention[]): Mention[] {
  const tidy = new Map<string, Mention>();
  for (const mention of mentions) {
    const span = tidied(text, mention);
    if (!span) continue;
    const key = `${mention.type} ${span.start} ${span.end}`;
    const score = Math.min(1, (tidy.get(key)?.score ?? 0) + mention.score);
    tidy.set(key, { type: mention.type, start: span.start, end: span.end, score });
  }
  return [...tidy.values()];
}

function withoutOverlaps(mentions: Mention[]): Mention[] {
  const kept: Mention[] = [];
  for (const mention of mentions.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const rival = kept.at(-1);
    if (!rival || rival.end <= mention.start) kept.push(mention);
    else if (mention.score > rival.score) kept[kept.length - 1] = mention;
  }
  return kept;
}
