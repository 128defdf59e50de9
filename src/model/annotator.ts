import type { Document } from "../document/record.js";
import { EncodeOnceNetwork } from "./encode-once/network.js";
import { Structure } from "./events/structure.js";
import type { TokenWindow } from "./features/tokens.js";
import { WordFeatures } from "./features/words.js";
import { type Member, type Model, programsOf, taskOf } from "./model.js";
import { isWindowed } from "./network/architecture.js";
import type { Runner, RunnerSource } from "./network/ops.js";
import { averaged, type Network } from "./reading.js";
import { readableWindows } from "./task.js";
import { WindowNetwork } from "./windowed/network.js";

/** Tokens in a batch, padding included. Larger batches leave the CPU's cache and gain nothing. */
const BATCH_TOKENS = 1024;

/** Runs one model over documents, batching windows of like length across them. One call at a time. */
export interface Annotator {
  annotate(documents: Document[], thresholds?: Model["thresholds"]): Promise<Document[]>;
  release(): Promise<void>;
}

export async function openAnnotator(model: Model, runtime: RunnerSource): Promise<Annotator> {
  const runners: Runner[] = [];
  for (const member of model.members) runners.push(await runtime.open(programsOf(model, member), member.weights));
  const network = averaged(model.members.map((member, index) => networkOf(model, member, runners[index])));
  const task = taskOf(model);
  return {
    async annotate(documents, thresholds = model.thresholds) {
      const windows = documents.map((document) => readableWindows(document, task));
      const found = new Map<TokenWindow, unknown>();
      for (const batch of batchesByLength(windows.flat())) {
        const results = await task.find(batch, await network.read(batch), thresholds);
        batch.forEach((window, index) => found.set(window, results[index]));
      }
      return documents.map((document, index) => {
        const results = windows[index].map((window) => found.get(window));
        return task.write(document, results, thresholds, model.name);
      });
    },
    async release() {
      for (const runner of runners) await runner.release();
    },
  };
}

function networkOf(model: Model, { vocabulary }: Member, runner: Runner): Network {
  const { architecture, vectors } = model;
  const structure = model.kind === "events" ? new Structure(model.schema) : undefined;
  return isWindowed(architecture)
    ? new WindowNetwork(structure!, vectors, runner)
    : new EncodeOnceNetwork(architecture, structure, new WordFeatures(vocabulary, vectors), runner);
}

function* batchesByLength(windows: TokenWindow[]): Generator<TokenWindow[]> {
  const longestFirst = windows.toSorted((a, b) => b.tokens.length - a.tokens.length);
  for (let next = 0; next < longestFirst.length;) {
    const size = Math.ceil(BATCH_TOKENS / longestFirst[next].tokens.length);
    yield longestFirst.slice(next, (next += size));
  }
}
