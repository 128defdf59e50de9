import type { Span } from "../../document/record.js";

/** Separators, control characters and footnote marks. The training corpora have few or none, so the network cannot learn to stop at them. */
const STRAY = /[\s\p{Cc}_|†‡§¶™®©*:;,=]/u;
const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
]);

/** A mention without stray marks or lone brackets at its ends, or nothing if it cuts through a bracket. */
export function tidied(text: string, { start, end }: Span): Span | undefined {
  for (;;) {
    const lone = loneBrackets(text, start, end);
    if (start >= end) return undefined;
    if (STRAY.test(text[start]) || lone.includes(start)) start++;
    else if (STRAY.test(text[end - 1]) || lone.includes(end - 1)) end--;
    else return lone.length === 0 ? { start, end } : undefined;
  }
}

function loneBrackets(text: string, start: number, end: number): number[] {
  const lone: number[] = [];
  for (let at = start; at < end; at++) {
    if (!"()[]".includes(text[at])) continue;
    if (lone.length > 0 && CLOSERS.get(text[lone[lone.length - 1]]) === text[at]) lone.pop();
    else lone.push(at);
  }
  return lone;
}
