import { createHash } from "node:crypto";
import { BroadcastChannel, threadId } from "node:worker_threads";
import { LitmillError } from "../../document/errors.js";
import { BatchFailure, type Feed, type RunnerSource } from "../network/ops.js";
import { compile, type Compiled } from "../onnx/session.js";
import { MOST_STEPS, stepwiseFeed } from "../onnx/stepwise-lstm.js";
import { timed } from "../stopwatch.js";
import { type Gpu, privateChannel, type Reply, type Request } from "./protocol.js";

const BATCH_TOKENS = 65_536;
/** Each step costs the same for any number of sentences, so a batch has as many as a gigabyte or two will hold. */
const STEPWISE_BATCH_TOKENS = 262_144;

type Ask = (request: Request) => Promise<Reply>;
type Call = (feed: Feed) => Promise<Record<string, Float32Array>>;

/** Runs networks on the thread that listens on one of `channels`, one call at a time. */
export async function connectToGpu(gpu: Gpu, channels: string[], cpu: RunnerSource): Promise<RunnerSource> {
  const ask = await greet(channels[threadId % channels.length]);
  const isStepwise = gpu === "webgpu";
  let networks = 0;
  return {
    gpuBatchTokens: BATCH_TOKENS,
    unpaddedBatchTokens: isStepwise ? STEPWISE_BATCH_TOKENS : undefined,
    // Words are computed a few at a time for a cache on this thread, which is not worth a trip.
    async open(all, weights) {
      const { words, ...programs } = all;
      const local = await cpu.open("words" in all ? { words } : {}, weights);
      const network = networks++;
      const graphs = Object.entries(programs).map(([name, one]) => ({ name, ...compile(one, weights, "fp32") }));
      const carried = graphs.flatMap(({ inputs }) => inputs.map(({ name }) => name));
      const calls = new Map<string, Call>([["words", (feed) => local.run("words", feed)]]);
      for (const graph of graphs) {
        const usual = await openRemote(ask, network, graph, carried);
        calls.set(graph.name, usual);
        if (!isStepwise || !graph.hasLstm) continue;
        const compiled = { ...graph, ...compile(programs[graph.name], weights, "stepwise") };
        const stepwise = await openRemote(ask, network, compiled, carried);
        calls.set(graph.name, (feed) => {
          const lengths = feed.lengths as Int32Array;
          return lengths.some((length) => length > MOST_STEPS)
            ? usual(feed)
            : stepwise({ ...feed, ...stepwiseFeed(lengths) });
        });
      }
      return { run: (program, feed) => calls.get(program)!(feed), release: () => local.release() };
    },
  };
}

async function greet(channel: string): Promise<Ask> {
  const line = new BroadcastChannel(privateChannel(channel, threadId));
  const reply = (): Promise<Reply> =>
    new Promise((resolve) => (line.onmessage = (event) => resolve((event as { data: Reply }).data)));
  const hall = new BroadcastChannel(channel);
  hall.postMessage(threadId);
  hall.close();
  await reply();
  return (request) => {
    line.postMessage(request);
    return reply();
  };
}

async function openRemote(ask: Ask, network: number, graph: Compiled, carried: string[]): Promise<Call> {
  const key = createHash("sha1").update(graph.bytes).digest("hex");
  const opened = await ask({ key, open: graph, carried });
  if ("error" in opened) throw new LitmillError("NO_RUNTIME", `a model did not load on the GPU: ${opened.error}`);
  const names = graph.inputs.map(({ name }) => name);
  return async (feed) => {
    const run = Object.fromEntries(Object.entries(feed).filter(([name]) => names.includes(name)));
    const result = await timed("gpu", () => ask({ key, run, network }));
    if ("error" in result) throw new BatchFailure(result.error, result.isBlameless);
    return result.outputs;
  };
}
