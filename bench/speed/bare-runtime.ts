// The ceiling: ONNX Runtime alone, on the very calls that the default models make.
import type { Document } from "../../src/document/record.js";
import { openAnnotator } from "../../src/model/annotator.js";
import type { RunnerSource } from "../../src/model/network/ops.js";
import { loadRuntime } from "../../src/model/onnx/runtime.js";
import { findModel, loadModels } from "../../src/model/storage/model-folder.js";
import { BATCH_CHARACTERS } from "../../src/stream/ordered-batches.js";
import { withSentences } from "../../src/text/windows.js";

/** Annotates each batch while recording its calls, and then times those alone. */
export async function bareCpuSeconds(documents: Document[]): Promise<number> {
  const calls: (() => Promise<unknown>)[] = [];
  const runtime = loadRuntime("int8");
  const recording: RunnerSource = {
    async open(programs, weights) {
      const runner = await runtime.open(programs, weights);
      return {
        run(program, feed) {
          calls.push(() => runner.run(program, feed));
          return runner.run(program, feed);
        },
        release: () => runner.release(),
      };
    },
  };
  const annotators = [];
  for (const model of await loadModels(["proteins", "genia"].map(findModel))) {
    annotators.push(await openAnnotator(model, recording));
  }

  let seconds = 0;
  for (let next = 0; next < documents.length;) {
    let batch: Document[] = [];
    for (let characters = 0; characters < BATCH_CHARACTERS && next < documents.length; next++) {
      characters += documents[next].text.length;
      batch.push(withSentences(documents[next]));
    }
    for (const annotator of annotators) batch = await annotator.annotate(batch);
    const before = process.cpuUsage();
    for (const call of calls.splice(0)) await call();
    const { user, system } = process.cpuUsage(before);
    seconds += (user + system) / 1e6;
  }
  for (const annotator of annotators) await annotator.release();
  return seconds;
}
