// What the rest of a document says about a mention.
import type { Span } from "../../document/record.js";
import { Glossary } from "../../text/abbreviations.js";
import { plainSpelling } from "../../text/word-form.js";
import { groupBy } from "../collections.js";

export interface Mention extends Span {
  type: string;
  score: number;
}

const totalOf = (mentions: Mention[]): number => mentions.reduce((sum, { score }) => sum + score, 0);

/** A name keeps its meaning through a paper, so each mention's score moves toward the mean of them all. */
export function withConsensus(text: string, mentions: Mention[], weight: number): Mention[] {
  const byName = groupBy(mentions, ({ type, start, end }) => `${type} ${plainSpelling(text.slice(start, end))}`);
  return [...byName.values()].flatMap((same) => {
    const mean = totalOf(same) / same.length;
    return same.map((mention) => ({ ...mention, score: (1 - weight) * mention.score + weight * mean }));
  });
}

/** An abbreviation is what its long form is, so the scores of all its uses move toward those of the long form. */
export function withAbbreviations(text: string, mentions: Mention[], weight: number): Mention[] {
  const uses = new Glossary(text).uses();
  if (uses.length === 0) return mentions;
  const byEnd = groupBy(mentions, ({ end }) => end);
  const longestAt = new Int32Array(text.length);
  for (const { start, end, score } of mentions) {
    if (score > 0.5) for (let at = start; at < end; at++) longestAt[at] = Math.max(longestAt[at], end - start);
  }
  const replaced = new Set<Mention>();
  const blended = uses.flatMap(({ start, end, definition }) => {
    // It is then only a part of a name, as in "IL-2 receptor".
    if (longestAt[start] > end - start) return [];
    const own = byEnd.get(end)?.filter((mention) => mention.start === start) ?? [];
    // Spans that end alike exclude each other, so their probabilities add up.
    const heads = byEnd.get(definition.long.end) ?? [];
    for (const mention of own) replaced.add(mention);
    return [...new Set([...own, ...heads].map(({ type }) => type))].map((type) => {
      const [short, long] = [own, heads].map((some) => Math.min(1, totalOf(some.filter((one) => one.type === type))));
      return { type, start, end, score: (1 - weight) * short + weight * long };
    });
  });
  return [...mentions.filter((mention) => !replaced.has(mention)), ...blended];
}
