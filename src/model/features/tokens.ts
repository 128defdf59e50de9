import type { Document, Entity, Span } from "../../document/record.js";
import { overlaps } from "../../document/spans.js";
import { eachToken, tokenize } from "../../text/tokenize.js";

export interface Token extends Span {
  /** Empty for a given entity. */
  word: string;
  /** No space lies between it and the token before. */
  attached: boolean;
  /** The innermost given entity that it stands for. */
  entity?: Entity;
  /** That entity's last few words and numbers. */
  name?: string[];
}

const NAME_WORDS = 7;

/** A window as a network reads it. */
export interface TokenWindow {
  tokens: Token[];
  /** Where windows overlap, the part whose annotations this one decides. */
  core: Span;
  /** The given entities, each on its last token. */
  given: { entity: Entity; token: number }[];
}

/**
 * Tokenizes `windows`, which are in text order, with each of the `given` entities as one token.
 * With `needsGiven`, a window that holds none of them gets no tokens.
 */
export function tokenWindows({ text }: Document, windows: Span[], given: Entity[], needsGiven = false): TokenWindow[] {
  const waiting = given.filter(({ start, end }) => end > start).sort((a, b) => b.start - a.start);
  let open: Entity[] = [];
  return windows.map((window, index) => {
    while (waiting.length > 0 && waiting[waiting.length - 1].start < window.end) open.push(waiting.pop()!);
    open = open.filter(({ end }) => end > window.start);
    const tokens = needsGiven && open.length === 0 ? [] : tokensAround(text, window, open);
    const before = index > 0 ? windows[index - 1] : undefined;
    const after = windows.at(index + 1);
    return {
      tokens,
      core: {
        start: before ? Math.max(window.start, (window.start + before.end) >> 1) : window.start,
        end: after ? Math.min(window.end, (after.start + window.end) >> 1) : window.end,
      },
      given: open
        .map((entity) => ({ entity, token: tokens.findLastIndex((token) => overlaps(token, entity)) }))
        .filter(({ token }) => token >= 0),
    };
  });
}

function tokensAround(text: string, window: Span, entities: Entity[]): Token[] {
  const tokens: Token[] = [];
  let lastEnd = -1;
  function add(start: number, end: number): void {
    tokens.push({ start, end, word: text.slice(start, end), attached: lastEnd === start });
    lastEnd = end;
  }
  const cuts = [window.end];
  for (const { start, end } of entities) cuts.push(Math.max(start, window.start), Math.min(end, window.end));
  let start = window.start;
  for (const end of cuts.sort((a, b) => a - b)) {
    if (end <= start || end > window.end) continue;
    const piece = { start, end };
    const entity = entities.findLast((candidate) => overlaps(candidate, piece));
    if (!entity) eachToken(text, start, end, add);
    else {
      const spans = tokenize(text, start, end);
      const name = spans.map(({ start, end }) => text.slice(start, end)).filter((word) => /[\p{L}\p{N}]/u.test(word));
      if (spans.length > 0) {
        const [first, last] = [spans[0].start, spans[spans.length - 1].end];
        tokens.push({
          start: first,
          end: last,
          word: "",
          attached: lastEnd === first,
          entity,
          name: name.slice(-NAME_WORDS),
        });
        lastEnd = last;
      }
    }
    start = end;
  }
  return tokens;
}

/** The one word that stands for a token in the paper's networks. */
export function headWord({ word, name = [] }: Token): string {
  return name.findLast((part) => /\p{L}/u.test(part)) ?? name.at(0) ?? word;
}

/** Each window with the one before it in front, where they are near. It still decides only its own annotations. */
export function withPrevious(windows: TokenWindow[], longest: number): TokenWindow[] {
  return windows.map((window, index) => {
    const before = windows[index - 1] as TokenWindow | undefined;
    const gap = (window.tokens.at(0)?.start ?? NaN) - (before?.tokens.at(-1)?.end ?? NaN);
    if (!before || !(gap >= 0 && gap <= WIDEST_BREAK) || before.tokens.length + window.tokens.length > longest) {
      return window;
    }
    const given = window.given.map(({ entity, token }) => ({ entity, token: token + before.tokens.length }));
    return { tokens: [...before.tokens, ...window.tokens], core: window.core, given: [...before.given, ...given] };
  });
}

/** More characters than this between two sentences are text that is not to be read. */
const WIDEST_BREAK = 4;

/** The row of each window's first token. */
export function firstRows(windows: TokenWindow[]): number[] {
  let row = 0;
  return windows.map(({ tokens }) => (row += tokens.length) - tokens.length);
}

export function wordsOf(windows: TokenWindow[]): string[] {
  const words = new Array<string>(windows.reduce((sum, { tokens }) => sum + tokens.length, 0));
  let row = 0;
  for (const { tokens } of windows) for (const { word } of tokens) words[row++] = word;
  return words;
}
