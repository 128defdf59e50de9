// What passes between the pool and its workers.
import { type ErrorCode, LitmillError, type Place } from "../document/errors.js";
import type { Document } from "../document/record.js";
import type { Times } from "../model/stopwatch.js";
import type { JsonLines } from "../sinks/jsonl.js";
import type { InputFormat } from "../sources/formats.js";
import type { RawRecord } from "../sources/records.js";
import type { Gate } from "../stream/native-gate.js";
import type { SectionOptions } from "../text/sections.js";
import type { Work } from "./steps.js";
import type { Survey } from "./survey.js";

/** What each worker starts with. */
export interface Setup {
  work: Work;
  sections: SectionOptions;
}

export type Item = { document: Document } | { format: InputFormat; record: RawRecord };

/** Items whose records' bytes lie one after the other in `bytes`, which is transferred. */
export interface Batch {
  items: ({ document: Document } | { format: InputFormat; record: Omit<RawRecord, "bytes">; size: number })[];
  bytes: ArrayBuffer;
  /** The documents are to come back as JSON Lines. */
  serialises: boolean;
}

export interface Task<Input> {
  input: Input;
  gate: Gate;
  /** The worker sets this to 1 when it turns to the input. What goes wrong before that is not the input's fault. */
  started: Int32Array;
}

/** A `LitmillError` would lose its fields between threads, so it travels as data. */
export interface Fault {
  code: ErrorCode;
  reason: string;
  place: Place;
  cause?: Error;
}

export type Answer<Output> = { output: Output } | { fault: Fault };

export interface Result {
  /** For each item: its documents, or none if they are in `lines`; or why it was left out. */
  outcomes: (Document[] | Fault)[];
  lines?: JsonLines;
  /** How many documents and faults the records gave. */
  parsed: number;
  survey?: Survey;
  warnings: Iterable<string>;
  times: Times;
  /** The batch's `bytes`, handed back to be filled again. */
  spare?: ArrayBuffer;
}

/** So that the memory of one batch will mostly hold a later one. */
const ROOM = 1.5;

/** `spare` is used if it is large enough: fresh memory costs more in page faults and collections than the copy does. */
export function pack(items: Item[], serialises: boolean, spare?: ArrayBuffer): Batch {
  const size = items.reduce((size, item) => size + ("record" in item ? item.record.bytes.length : 0), 0);
  const packed =
    spare && spare.byteLength >= size ? Buffer.from(spare) : Buffer.allocUnsafeSlow(Math.ceil(size * ROOM));
  let at = 0;
  const described = items.map((item) => {
    if (!("record" in item)) return item;
    const { bytes, file, line, defaultId, flaw } = item.record;
    packed.set(bytes, at);
    at += bytes.length;
    return { format: item.format, record: { file, line, defaultId, flaw }, size: bytes.length };
  });
  return { items: described, bytes: packed.buffer, serialises };
}

export function unpack({ items, bytes }: Batch): Item[] {
  let at = 0;
  return items.map((item) => {
    if (!("record" in item)) return item;
    const record = { ...item.record, bytes: Buffer.from(bytes, at, item.size) };
    at += item.size;
    return { format: item.format, record };
  });
}

export function faultOf({ code, reason, place, cause }: LitmillError): Fault {
  return { code, reason, place, cause: cause instanceof Error ? cause : undefined };
}

export function errorOf({ code, reason, place, cause }: Fault): LitmillError {
  return new LitmillError(code, reason, { ...place, cause });
}
