// Runs in each piscina worker: everything from a batch of records or documents to their annotated documents or lines.
import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { LitmillError, messageOf } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { takeTimes, timed } from "../model/stopwatch.js";
import { toJsonLines } from "../sinks/jsonl.js";
import { FORMATS, type InputFormat } from "../sources/formats.js";
import type { RecordFormat } from "../sources/records.js";
import { uninterrupted, useGate } from "../stream/native-gate.js";
import { documentError } from "../stream/stage.js";
import { sectionSkipper } from "../text/sections.js";
import { type Answer, type Batch, faultOf, type Result, type Setup, type Task, unpack } from "./messages.js";
import { openSteps, type RuntimeReport } from "./steps.js";
import { surveyOf } from "./survey.js";

type Opened = Awaited<ReturnType<typeof openSteps>>;

const { work, sections } = workerData as Setup;
const skipSections = sectionSkipper(sections);
const formats = new Map<InputFormat, RecordFormat>();
let opening: Promise<Opened> | undefined;

async function open(): Promise<Opened> {
  try {
    return await uninterrupted(() => openSteps(work));
  } catch (cause) {
    throw cause instanceof LitmillError ? cause : new LitmillError("NO_RUNTIME", messageOf(cause), { cause });
  } finally {
    // Loading is no stage of a batch.
    takeTimes();
  }
}

async function answer<Output>(task: Task<unknown>, run: (opened: Opened) => Promise<Output>): Promise<Answer<Output>> {
  useGate(task.gate);
  try {
    const opened = await (opening ??= open());
    Atomics.store(task.started, 0, 1);
    return { output: await run(opened) };
  } catch (error) {
    return { fault: faultOf(documentError(error, {})) };
  }
}

async function parse(batch: Batch): Promise<(Document[] | LitmillError)[]> {
  const items = unpack(batch);
  for (const item of items) {
    if ("record" in item && !formats.has(item.format)) {
      formats.set(item.format, (await FORMATS[item.format].load()) as RecordFormat);
    }
  }
  return timed("parse", () =>
    items.map((item) => ("record" in item ? formats.get(item.format)!.parse(item.record) : [item.document])),
  );
}

async function annotateBatch(batch: Batch, { steps }: Opened): Promise<Result> {
  const inputs = await parse(batch);
  const live = inputs.flatMap((input) => (Array.isArray(input) ? input.filter(({ deleted }) => !deleted) : []));
  const survey = surveyOf(live);
  const warnings = new Set<string>();
  let annotated = live.map(skipSections);
  for (const step of live.length > 0 ? steps : []) {
    annotated = await step(annotated, (message) => warnings.add(message));
  }

  let [next, parsed] = [0, 0];
  let outcomes = inputs.map((input, index) => {
    if ("record" in batch.items[index]) parsed += Array.isArray(input) ? input.length : 1;
    return Array.isArray(input) ? input.map((one) => (one.deleted ? one : annotated[next++])) : faultOf(input);
  });
  let lines: Result["lines"];
  if (batch.serialises) {
    const documents = outcomes.flatMap((outcome) => (Array.isArray(outcome) ? outcome : []));
    lines = await timed("serialise", () => toJsonLines(documents));
    outcomes = outcomes.map((outcome) => (Array.isArray(outcome) ? [] : outcome));
  }
  return { outcomes, lines, parsed, survey, warnings, times: takeTimes(), spare: batch.bytes };
}

export function prepare(task: Task<unknown>): Promise<Answer<RuntimeReport>> {
  return answer(task, ({ provider, warning }) => Promise.resolve({ provider, warning }));
}

export async function annotate(task: Task<Batch>): Promise<unknown> {
  const value = await answer(task, (opened) => annotateBatch(task.input, opened));
  const { lines, spare } = "output" in value ? value.output : {};
  const transferred = [lines?.bytes.buffer, spare].filter(Boolean);
  return move({ [valueSymbol]: value, [transferableSymbol]: transferred });
}

/** The id of the batch's first document, for a message about it. */
export function identify(task: Task<Batch>): Promise<Answer<string | undefined>> {
  return answer(task, async () => {
    const [first] = await parse(task.input);
    return Array.isArray(first) ? first[0]?.id : first.place.documentId;
  });
}
