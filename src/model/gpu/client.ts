import { createHash } from "node:crypto";
import { BroadcastChannel, threadId } from "node:worker_threads";
import { LitmillError } from "../../document/errors.js";
import { BatchFailure, type RunnerSource } from "../network/ops.js";
import { compile } from "../onnx/session.js";
import { timed } from "../stopwatch.js";
import { privateChannel, type Reply, type Request } from "./protocol.js";

const BATCH_TOKENS = 65_536;

/** Runs networks on the GPU worker that listens on one of `channels`, one call at a time. */
export async function connectToGpu(channels: string[], cpu: RunnerSource): Promise<RunnerSource> {
  const channel = channels[threadId % channels.length];
  const line = new BroadcastChannel(privateChannel(channel, threadId));
  const reply = (): Promise<Reply> =>
    new Promise((resolve) => (line.onmessage = (event) => resolve((event as { data: Reply }).data)));
  function ask(request: Request): Promise<Reply> {
    line.postMessage(request);
    return reply();
  }
  const hall = new BroadcastChannel(channel);
  hall.postMessage(threadId);
  hall.close();
  await reply();

  let networks = 0;
  return {
    gpuBatchTokens: BATCH_TOKENS,
    // Words are computed a few at a time for a cache on this thread, which is not worth a trip.
    async open(all, weights) {
      const { words, ...programs } = all;
      const local = await cpu.open("words" in all ? { words } : {}, weights);
      const network = networks++;
      const graphs = Object.entries(programs).map(([name, one]) => ({ name, ...compile(one, weights, "fp32") }));
      const carried = graphs.flatMap(({ inputs }) => inputs.map(({ name }) => name));
      const keys = new Map<string, string>();
      for (const graph of graphs) {
        const key = createHash("sha1").update(graph.bytes).digest("hex");
        keys.set(graph.name, key);
        const opened = await ask({ key, open: graph, carried });
        if ("error" in opened) throw new LitmillError("NO_RUNTIME", `a model did not load on the GPU: ${opened.error}`);
      }
      return {
        async run(program, feed) {
          if (program === "words") return local.run(program, feed);
          const result = await timed("gpu", () => ask({ key: keys.get(program)!, run: feed, network }));
          if ("error" in result) throw new BatchFailure(result.error);
          return result.outputs;
        },
        release: () => local.release(),
      };
    },
  };
}
