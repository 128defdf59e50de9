import type { Document } from "../document/record.js";
import { windowsOf } from "../text/windows.js";
import { encoderFeed, type TokenWindow, tokenWindows, wordsOf } from "./features/tokens.js";
import { WordFeatures } from "./features/words.js";
import { type Model, taskOf } from "./model.js";
import type { Runner } from "./network/ops.js";
import type { Task } from "./task.js";
import { WordCache } from "./word-cache.js";

/** Tokens in a batch, padding included. Larger batches leave the CPU's cache and gain nothing. */
const BATCH_TOKENS = 1024;

/** Runs one model over documents, batching windows of like length across them. One call at a time. */
export class Annotator {
  readonly #task: Task;
  readonly #words: WordCache;

  constructor(
    private readonly model: Model,
    private readonly runner: Runner,
  ) {
    this.#task = taskOf(model);
    this.#words = new WordCache(new WordFeatures(model.vocabulary, model.vectors), runner, model.architecture.width);
  }

  async annotate(documents: Document[], thresholds = this.model.thresholds): Promise<Document[]> {
    const task = this.#task;
    const windows = documents.map((document) => readableWindows(document, task));
    const found = new Map<TokenWindow, unknown>();
    for (const batch of batchesByLength(windows.flat())) {
      const words = await this.#words.rows(wordsOf(batch));
      const outputs = await this.runner.run("encoder", { words, ...encoderFeed(batch, task.givenTypes) });
      const results = await task.find({ windows: batch, outputs, runner: this.runner }, thresholds);
      batch.forEach((window, index) => found.set(window, results[index]));
    }
    return documents.map((document, index) => {
      const results = windows[index].map((window) => found.get(window));
      return task.write(document, results, thresholds, this.model.name);
    });
  }
}

/** The windows of a document that a task reads, in training as in use. */
export function readableWindows(document: Document, task: Task): TokenWindow[] {
  const given = (document.entities ?? []).filter(({ type }) => task.givenTypes.includes(type));
  return tokenWindows(document, windowsOf(document), given).filter(
    (window) => window.tokens.length > 0 && task.wants(window),
  );
}

function* batchesByLength(windows: TokenWindow[]): Generator<TokenWindow[]> {
  const longestFirst = windows.toSorted((a, b) => b.tokens.length - a.tokens.length);
  for (let next = 0; next < longestFirst.length;) {
    const size = Math.ceil(BATCH_TOKENS / longestFirst[next].tokens.length);
    yield longestFirst.slice(next, (next += size));
  }
}
