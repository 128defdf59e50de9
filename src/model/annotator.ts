import { LitmillError } from "../document/errors.js";
import type { Document } from "../document/record.js";
import { batchesOf, type Batching, weightOf } from "./batching.js";
import { EncodeOnceNetwork } from "./encode-once/network.js";
import { Structure } from "./events/structure.js";
import type { TokenWindow } from "./features/tokens.js";
import { WordFeatures } from "./features/words.js";
import { type Member, type Model, programsOf, taskOf } from "./model.js";
import { isWindowed } from "./network/architecture.js";
import { BatchFailure, type Program, type Runner, type RunnerSource } from "./network/ops.js";
import { averaged, type Network, remembering } from "./reading.js";
import { timed } from "./stopwatch.js";
import { readableWindows, type Thresholds, type Warn } from "./task.js";
import { WindowNetwork } from "./windowed/network.js";

type Found = Map<TokenWindow, unknown>;

export type Predictor = (thresholds: Thresholds, warn?: Warn) => Promise<Document[]>;

/** Runs one model over documents, batching windows of like length across them. One call at a time. */
export interface Annotator {
  /** `warn` is told of each limit that may have cost results. */
  annotate(documents: Document[], warn?: Warn): Promise<Document[]>;
  /** For trying many thresholds: it keeps the network's scores of the documents in memory. */
  rehearse(documents: Document[]): Predictor;
  release(): Promise<void>;
}

export async function openNetwork(model: Model, runtime: RunnerSource): Promise<Network & Pick<Runner, "release">> {
  const runners: Runner[] = [];
  for (const member of model.members)
    runners.push(await runtime.open(inferencePrograms(model, member), member.weights));
  const network = averaged(model.members.map((member, index) => networkOf(model, member, runners[index], runtime)));
  return {
    read: (windows) => network.read(windows),
    async release() {
      for (const runner of runners) await runner.release();
    },
  };
}

export async function openAnnotator(model: Model, runtime: RunnerSource): Promise<Annotator> {
  const network = await openNetwork(model, runtime);
  const task = taskOf(model);
  const unpadded = model.architecture.name === "bilstm" ? runtime.unpaddedBatchTokens : undefined;
  const batching: Batching = { gpuBatchTokens: unpadded ?? runtime.gpuBatchTokens, isUnpadded: unpadded !== undefined };

  async function findAll(
    batches: TokenWindow[][],
    { read }: Network,
    thresholds: Thresholds,
    found: Found,
  ): Promise<void> {
    for (const [index, batch] of batches.entries()) {
      try {
        const results = await task.find(batch, await read(batch), thresholds);
        batch.forEach((window, at) => found.set(window, results[at]));
      } catch (error) {
        if (!(error instanceof BatchFailure)) throw error;
        if (error.isBlameless) return findAll(batches.slice(index), { read }, thresholds, found);
        if (batch.length === 1)
          throw new LitmillError("NO_RUNTIME", `the GPU failed on one sentence: ${error.message}`);
        // For good, since later batches would fail alike.
        batching.gpuBatchTokens = batch.reduce((sum, window) => sum + weightOf(window), 0) / 2;
        return findAll(batchesOf(batches.slice(index).flat(), batching), { read }, thresholds, found);
      }
    }
  }

  function prepare(documents: Document[], reader: Network): Predictor {
    const windows = documents.map((document) => readableWindows(document, task));
    const batches = batchesOf(windows.flat(), batching);
    return async (thresholds, warn) => {
      const found: Found = new Map();
      await findAll(batches, reader, thresholds, found);
      return documents.map((document, index) => {
        const results = windows[index].map((window) => found.get(window));
        return task.write(document, results, thresholds, model.name, warn);
      });
    };
  }
  return {
    async annotate(documents, warn) {
      const predict = await timed("tokens", () => prepare(documents, network));
      return timed("decode", () => predict(model.thresholds, warn));
    },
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

function networkOf(model: Model, { vocabulary }: Member, runner: Runner, batching: Batching): Network {
  const { architecture, vectors } = model;
  const structure = model.kind === "events" ? new Structure(model.schema) : undefined;
  return isWindowed(architecture)
    ? new WindowNetwork(structure!, vectors, runner, batching)
    : new EncodeOnceNetwork(architecture, structure, new WordFeatures(vocabulary, vectors), runner, batching);
}
