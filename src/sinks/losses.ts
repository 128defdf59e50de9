import type { Document } from "../document/record.js";
import type { SinkOptions } from "./text-sink.js";

/** Takes the name of something that a format has to leave out or change. */
export type Lose = (what: string) => void;

/** The fields that a format holds. With a list, it holds only those fields of that object, or of that list's items. */
export type Held = Record<string, true | string[]>;

/** Records may have any fields of their own, and the warning is one line. */
const MAX_NAMED = 30;
const ALWAYS_HELD = ["format", "id", "text"];

/** Absent means the same as these. */
const saysNothing = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === false ||
  (typeof value === "object" && Object.keys(value).length === 0);

/** Names each field of the document that is not `held`, as in `sentences` or `entities.score`. */
export function loseFields(document: Document, held: Held, lose: Lose): void {
  for (const [field, value] of Object.entries(document)) {
    const kept = Object.hasOwn(held, field) && held[field];
    if (kept === true || ALWAYS_HELD.includes(field) || saysNothing(value)) continue;
    if (!kept) lose(field);
    else {
      for (const item of [value].flat() as Record<string, unknown>[]) {
        for (const name in item) if (!kept.includes(name) && !saysNothing(item[name])) lose(`${field}.${name}`);
      }
    }
  }
}

/** Gathers what a run loses, for one warning at its end. */
export function lossReport(
  format: string,
  { onWarning = (message) => process.emitWarning(message) }: SinkOptions,
): { lose: Lose; warn: () => void } {
  const lost = new Set<string>();
  return {
    lose: (what) => void lost.add(lost.size < MAX_NAMED || lost.has(what) ? what : "and more"),
    warn() {
      if (lost.size > 0) onWarning(`${format} cannot hold: ${[...lost].join(", ")}`);
    },
  };
}
