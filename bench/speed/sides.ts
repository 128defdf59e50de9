// What is compared. The slow sides read a sample, and their start-up is not counted; litmill's is.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import type { Document } from "../../src/document/record.js";
import { Random } from "../../src/model/random.js";
import { packagePath } from "../../src/package-root.js";
import { runExtract, scratchPath, type Stats } from "../support.js";
import { bareCpuSeconds } from "./bare-runtime.js";
import { paperSizeCpuSeconds } from "./paper-size.js";
import { charactersOf, sampleOf, type Workload, writeSample } from "./workloads.js";

export interface Cost {
  characters: number;
  cpuSeconds: number;
  peakMemoryBytes?: number;
}

export type Profile = Stats & Cost & { mainThreadSeconds: number };

const ONE_CPU = ["--device", "cpu", "--workers", "1"];

export function runLitmill({ input, documents }: Workload, workers = 1): Profile {
  const to = scratchPath("main-thread.txt");
  const probe = `${new URL("main-thread.js", import.meta.url).href}?to=${encodeURIComponent(to)}`;
  const stats = runExtract([input, "--device", "cpu", "--workers", String(workers)], ["--import", probe]);
  return { ...stats, characters: charactersOf(documents), mainThreadSeconds: Number(readFileSync(to, "utf8")) };
}

function withoutStartUp(sample: Document[], args: string[]): Cost {
  const idle = runExtract([
    writeSample([{ format: 1, id: "1", text: "Akt phosphorylates Bad." }]),
    ...ONE_CPU,
    ...args,
  ]);
  const { cpuSeconds, peakMemoryBytes, provider } = runExtract([writeSample(sample), ...ONE_CPU, ...args]);
  if (provider !== "cpu") throw new Error(`${args.join(" ")} ran on ${provider}, not natively`);
  return { characters: charactersOf(sample), cpuSeconds: cpuSeconds - idle.cpuSeconds, peakMemoryBytes };
}

function spacy(sample: Document[]): Cost {
  const prefix = packagePath(".cache", "spacy");
  if (!existsSync(prefix)) {
    const packages = ["spacy", "spacy-model-en_core_web_sm", "click"];
    execFileSync("micromamba", ["create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages]);
  }
  const env = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
  const args = [packagePath("bench", "speed", "spacy_tagger.py"), writeSample(sample)];
  const printed = execFileSync(`${prefix}/bin/python`, args, { env, encoding: "utf8" });
  return { ...(JSON.parse(printed) as Cost), characters: charactersOf(sample) };
}

/** It must be trained, since what it finds decides how many candidates its later stages judge. */
function windowModel(): string {
  const folder = packagePath(".cache", "experiments", "ge11-4mha-4cnn");
  if (!existsSync(`${folder}/model.json`)) {
    console.error("Training the window network, once. This takes a quarter of an hour.");
    const recipe = ["ge11", "4mha-4cnn", "--epochs", "4", "--negatives", "0.12"];
    execFileSync("bash", [packagePath("scripts", "experiment.sh"), ...recipe], { stdio: ["ignore", 2, 2] });
  }
  return folder;
}

/** Papers differ too much for a few to stand for all, so it takes paragraphs from many. */
function windowSample({ documents, ...workload }: Workload): Document[] {
  const paragraphs = documents.flatMap(({ id, text, sections = [{ start: 0, end: text.length, type: "other" }] }) =>
    sections.flatMap(({ start, end, type }) =>
      text
        .slice(start, end)
        .split("\n")
        .map((part): Document => ({ format: 1, id, text: part, sections: [{ type, start: 0, end: part.length }] })),
    ),
  );
  return sampleOf({ ...workload, documents: new Random(1).shuffled(paragraphs.filter(({ text }) => text)) }, 100_000);
}

/** The samples are sized to take each side about ten seconds. */
export const OTHER_SIDES: Record<string, (workload: Workload) => Cost | Promise<Cost>> = {
  "spaCy's entity tagger alone": (workload) => spacy(sampleOf(workload, 1_500_000)),
  "litmill, `--precision fp32`": ({ input, documents }) => ({
    ...runExtract([input, ...ONE_CPU, "--precision", "fp32"]),
    characters: charactersOf(documents),
  }),
  "The same networks on TensorFlow.js native": (workload) =>
    withoutStartUp(sampleOf(workload, 750_000), ["--runtime", "tensorflow"]),
  "`proteins`, then the window network `4mha-4cnn` on the shipped vectors": (workload) =>
    withoutStartUp(windowSample(workload), ["--model", "proteins", "--model", windowModel()]),
  async "That network at the paper's size, runtime alone"(workload) {
    const sample = windowSample(workload);
    return { characters: charactersOf(sample), cpuSeconds: await paperSizeCpuSeconds(sample, windowModel()) };
  },
  async "Bare ONNX Runtime on the same batches"(workload) {
    const sample = sampleOf(workload, 3_000_000);
    return { characters: charactersOf(sample), cpuSeconds: await bareCpuSeconds(sample) };
  },
};
