// The window network at the paper's size. Its word vectors have 200 dimensions, and those that ship have 100.
import type { Document } from "../../src/document/record.js";
import { openAnnotator } from "../../src/model/annotator.js";
import { Structure } from "../../src/model/events/structure.js";
import { isWindowed } from "../../src/model/network/architecture.js";
import { parametersOf, sizeOf } from "../../src/model/network/parameters.js";
import { loadRuntime } from "../../src/model/onnx/runtime.js";
import { Random } from "../../src/model/random.js";
import { findModel, loadModels } from "../../src/model/storage/model-folder.js";
import { windowPrograms } from "../../src/model/windowed/programs.js";

const VECTOR_WIDTH = 200;

/** The trained network chooses the windows. Only the runtime's time on them is counted, with random weights of that size. */
export async function paperSizeCpuSeconds(documents: Document[], folder: string): Promise<number> {
  const [tagger, model] = await loadModels([findModel("proteins"), folder]);
  if (model.kind !== "events" || !isWindowed(model.architecture)) throw new Error(`${folder} is no window network`);
  const random = new Random(1);
  const noise = (length: number, spread: number): Float32Array =>
    new Float32Array(length).map(() => spread * (2 * random.next() - 1));
  const runtime = loadRuntime();
  const programs = windowPrograms(model.architecture, new Structure(model.schema), VECTOR_WIDTH);
  const weights = new Map(parametersOf(programs).map((one) => [one.name, noise(sizeOf(one), one.spread || 1)]));
  const wide = await runtime.open(programs, weights);

  let seconds = 0;
  const annotator = await openAnnotator(model, {
    async open(...network) {
      const trained = await runtime.open(...network);
      return {
        async run(program, feed) {
          const vector = noise(feed.unpadded.length * VECTOR_WIDTH, 0.1);
          const before = process.cpuUsage();
          await wide.run(program, { ...feed, vector });
          const { user, system } = process.cpuUsage(before);
          seconds += (user + system) / 1e6;
          return trained.run(program, feed);
        },
        release: () => trained.release(),
      };
    },
  });
  const tagging = await openAnnotator(tagger, runtime);
  await annotator.annotate(await tagging.annotate(documents));
  for (const opened of [annotator, tagging, wide]) await opened.release();
  return seconds;
}
