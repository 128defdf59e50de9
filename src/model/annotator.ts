import type { Document } from "../document/record.js";
import { EncodeOnceNetwork } from "./encode-once/network.js";
import { Structure } from "./events/structure.js";
import type { TokenWindow } from "./features/tokens.js";
import { WordFeatures } from "./features/words.js";
import { type Member, type Model, programsOf, taskOf } from "./model.js";
import { isWindowed } from "./network/architecture.js";
import type { Program, Runner, RunnerSource } from "./network/ops.js";
import { averaged, type Network, remembering } from "./reading.js";
import { readableWindows } from "./task.js";
import { WindowNetwork } from "./windowed/network.js";

/** Tokens in a batch, padding included. Larger batches leave the CPU's cache and gain nothing. */
const BATCH_TOKENS = 1024;
/** Padding costs as much as text, so a batch that has these few windows ends before a much shorter one. */
const [FEWEST_WINDOWS, SHORTEST_SHARE] = [6, 0.85];

export type Predictor = (thresholds: Model["thresholds"]) => Promise<Document[]>;

/** Runs one model over documents, batching windows of like length across them. One call at a time. */
export interface Annotator {
  annotate(documents: Document[]): Promise<Document[]>;
  /** For trying many thresholds: it keeps the network's scores of the documents in memory. */
  rehearse(documents: Document[]): Predictor;
  release(): Promise<void>;
}

export async function openNetwork(model: Model, runtime: RunnerSource): Promise<Network & Pick<Runner, "release">> {
  const runners: Runner[] = [];
  for (const member of model.members) runners.push(await runtime.open(inferencePrograms(model, member), member.weights));
  const network = averaged(model.members.map((member, index) => networkOf(model, member, runners[index])));
  return {
    expect: async (batches) => network.expect?.(batches),
    read: (windows) => network.read(windows),
    async release() {
      for (const runner of runners) await runner.release();
    },
  };
}

export async function openAnnotator(model: Model, runtime: RunnerSource): Promise<Annotator> {
  const network = await openNetwork(model, runtime);
  const task = taskOf(model);
  function prepare(documents: Document[], { expect, read }: Network): Predictor {
    const windows = documents.map((document) => readableWindows(document, task));
    const all = windows.flat();
    const batches = [...batchesByLength(all)];
    return async (thresholds) => {
      const found = new Map<TokenWindow, unknown>();
      await expect?.(batches);
      for (const batch of batches) {
        const results = await task.find(batch, await read(batch), thresholds);
        batch.forEach((window, index) => found.set(window, results[index]));
      }
      return documents.map((document, index) => {
        const results = windows[index].map((window) => found.get(window));
        return task.write(document, results, thresholds, model.name);
      });
    };
  }
  return {
    annotate: (documents) => prepare(documents, network)(model.thresholds),
    rehearse: (documents) => prepare(documents, remembering(network)),
    release: () => network.release(),
  };
}

/** An event model's logits leave the runtime as `scores`. */
function inferencePrograms(model: Model, member: Member): Record<string, Program> {
  const programs = programsOf(model, member);
  if (model.kind === "entities") return programs;
  const scoring =
    (program: Program): Program =>
    (ops) => {
      const { logits, ...others } = program(ops);
      return logits ? { ...others, scores: ops.sigmoid(logits) } : others;
    };
  return Object.fromEntries(Object.entries(programs).map(([name, program]) => [name, scoring(program)]));
}

function networkOf(model: Model, { vocabulary }: Member, runner: Runner): Network {
  const { architecture, vectors } = model;
  const structure = model.kind === "events" ? new Structure(model.schema) : undefined;
  return isWindowed(architecture)
    ? new WindowNetwork(structure!, vectors, runner)
    : new EncodeOnceNetwork(architecture, structure, new WordFeatures(vocabulary, vectors), runner);
}

export function* batchesByLength(windows: TokenWindow[]): Generator<TokenWindow[]> {
  const longestFirst = windows.toSorted((a, b) => b.tokens.length - a.tokens.length);
  for (let next = 0; next < longestFirst.length;) {
    const longest = longestFirst[next].tokens.length;
    const batch = longestFirst.slice(next, next + Math.ceil(BATCH_TOKENS / longest));
    const misfit = batch.findIndex(
      ({ tokens }, at) => at >= FEWEST_WINDOWS && tokens.length < SHORTEST_SHARE * longest,
    );
    yield longestFirst.slice(next, (next += misfit < 0 ? batch.length : misfit));
  }
}
