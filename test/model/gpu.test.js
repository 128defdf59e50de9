// The GPU's thread and its clients, with the CPU standing in for a device that has little memory.
import { randomUUID } from "node:crypto";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { requireAddon } from "../../src/addons.js";
import { openAnnotator } from "../../src/model/annotator.js";
import { connectToGpu } from "../../src/model/gpu/client.js";
import { GpuServer } from "../../src/model/gpu/server.js";
import { agreesWithCpu } from "../../src/model/gpu/trial.js";
import { loadRuntime } from "../../src/model/onnx/runtime.js";
import { openSession } from "../../src/model/onnx/session.js";
import { findModel, loadModels } from "../../src/model/storage/model-folder.js";
import { packagePath } from "../../src/package-root.js";
import { read } from "../../src/sources/read.js";

const onCpu = (compiled) =>
  openSession(requireAddon("onnxruntime-node"), compiled, { graphOptimizationLevel: "disabled" });

let models, documents, expected;
beforeAll(async () => {
  models = await loadModels(["proteins", "genia"].map(findModel));
  documents = await read(packagePath("examples", "article.nxml")).toArray();
  expected = await (await annotatorOn(loadRuntime()))(documents);
});

async function annotatorOn(runtime) {
  const annotators = [];
  for (const model of models) annotators.push(await openAnnotator(model, runtime));
  const annotate = (batch, first = 0) =>
    annotators.slice(first).reduce(async (before, annotator) => annotator.annotate(await before), batch);
  return Object.assign(annotate, { runtime });
}

/** `check` sees each call's program and inputs, and may throw. */
async function standIn(check, gpu = "cuda") {
  const device = {
    async open(compiled, wanted) {
      const session = await onCpu(compiled);
      return {
        inputs: compiled.inputs.map(({ name }) => name),
        carried: compiled.outputs.map(({ name }) => name).filter((name) => wanted.includes(name)),
        run: async (feed) => (check(compiled.name, feed), session.run(feed)),
        release: () => session.release(),
      };
    },
  };
  const channel = randomUUID();
  const server = new GpuServer(device, channel);
  onTestFinished(() => server.close());
  return annotatorOn(await connectToGpu(gpu, [channel], loadRuntime()));
}

test("a batch takes one call a stage, and its encoding and pairs stay on the device", async () => {
  const calls = [];
  const annotate = await standIn((program, feed) =>
    calls.push([program, ...Object.keys(feed).filter((name) => feed[name].location)]),
  );
  expect(await annotate(documents)).toEqual(expected);
  expect(calls).toEqual([["encoder"], ["encoder"], ["edges", "encoding"], ["events", "encoding", "pairs"]]);
  expect(expected[0].events.length).toBeGreaterThan(20);
});

test.each([
  ["the encoder", (feed) => feed.tokenWord?.length > 100],
  ["a later stage", (feed) => feed.source?.length > 40],
])("when %s runs out of memory, batches are halved for good", async (_, isTooLarge) => {
  let failures = 0;
  const annotate = await standIn((_program, feed) => {
    if (isTooLarge(feed) && ++failures) throw new Error("out of memory");
  });
  expect(await annotate(documents)).toEqual(expected);
  expect(failures).toBeGreaterThan(0);
  expect(failures).toBeLessThan(8);
  failures = 0;
  expect(await annotate(documents)).toEqual(expected);
  expect(failures).toBe(0);
});

test("step by step, an LSTM gives the same results, and leaves a window of too many steps to the operator", async () => {
  const forms = [];
  const annotate = await standIn((program, feed) => program === "encoder" && forms.push("stepRows" in feed), "webgpu");
  expect(await annotate(documents)).toEqual(expected);
  expect(forms).toEqual([true, true]);

  // Each entity cuts a word in two.
  const text = "binds ".repeat(160);
  const entities = Array.from({ length: 20 }, (_, at) => ({
    id: `G${at}`,
    type: "Protein",
    start: 6 * at,
    end: 6 * at + 1,
  }));
  forms.length = 0;
  await annotate([{ id: "long", text, entities }], 1);
  expect(forms).toEqual([false]);
});

test("a worker whose encoding was dropped with another's failure starts its batch again", async () => {
  const calls = [];
  const annotate = await standIn((program, feed) => {
    calls.push(program);
    if (feed.tokenWord?.length < 5) throw new Error("out of memory");
  });
  const { runtime } = annotate;
  const other = await openAnnotator(models[0], runtime);
  let hasFailed = false;
  const interrupted = await openAnnotator(models[1], {
    ...runtime,
    async open(...network) {
      const runner = await runtime.open(...network);
      return {
        async run(program, feed) {
          if (program === "edges" && !hasFailed)
            await other.annotate([{ id: "x", text: "Akt" }]).catch(() => (hasFailed = true));
          return runner.run(program, feed);
        },
      };
    },
  });
  expect((await interrupted.annotate(expected))[0].events).toEqual(expected[0].events);
  expect(calls).toEqual(["encoder", "encoder", "encoder", "edges", "events"]);
});

test("a device that fails on a single sentence stops the run", async () => {
  const annotate = await standIn(() => {
    throw new Error("device lost");
  });
  await expect(annotate(documents)).rejects.toMatchObject({
    code: "NO_RUNTIME",
    reason: expect.stringContaining("device lost"),
  });
});

test("the trial passes a device that computes, and no other", async () => {
  expect(await agreesWithCpu(onCpu, onCpu)).toBe(true);
  for (const wrong of [0.5, NaN]) {
    const broken = async (compiled) => {
      const session = await onCpu(compiled);
      return { ...session, run: async (feed) => ({ out: { data: (await session.run(feed)).out.data.fill(wrong) } }) };
    };
    expect(await agreesWithCpu(broken, onCpu)).toBe(false);
  }
});
