import { BroadcastChannel } from "node:worker_threads";
import { messageOf } from "../../document/errors.js";
import { type Tensor, valuesOf } from "../onnx/session.js";
import type { GpuDevice, GpuSession } from "./device.js";
import { privateChannel, type Reply, type Request } from "./protocol.js";

interface Graph {
  open(): Promise<GpuSession>;
  session?: GpuSession;
  /** The last call that failed, with the number of its indices. */
  failure?: { size: number; error: string };
}

const SAFE_SHARE = 0.75;

/** Runs the requests of all workers that greet `channel` on one device, in the order in which they come. */
export class GpuServer {
  readonly #graphs = new Map<string, Graph>();
  readonly #channels: BroadcastChannel[] = [];
  readonly #carried: Map<string, Tensor>[] = [];
  #queue = Promise.resolve();
  #closed = false;

  constructor(
    private readonly device: GpuDevice,
    channel: string,
  ) {
    this.#listen(channel, (thread: number) => {
      const carried = new Map<string, Tensor>();
      this.#carried.push(carried);
      const line = this.#listen(privateChannel(channel, thread), (request: Request) => {
        this.#queue = this.#queue.then(async () => {
          if (this.#closed) return;
          line.postMessage(await this.#answer(request, carried).catch((error) => ({ error: messageOf(error) })));
        });
      });
      line.postMessage({ outputs: {} } satisfies Reply);
    });
  }

  /** Lets the call under way end. The thread then has nothing left to wait for. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#queue;
    for (const channel of this.#channels) channel.close();
    await this.#releaseAll();
  }

  async #releaseAll(): Promise<void> {
    for (const carried of this.#carried) {
      for (const tensor of carried.values()) tensor.dispose();
      carried.clear();
    }
    for (const graph of this.#graphs.values()) {
      await graph.session?.release();
      graph.session = undefined;
    }
  }

  #listen<Message>(name: string, onMessage: (message: Message) => void): BroadcastChannel {
    const channel = new BroadcastChannel(name);
    channel.onmessage = (event) => void (this.#closed || onMessage((event as { data: Message }).data));
    this.#channels.push(channel);
    return channel;
  }

  async #answer(request: Request, carried: Map<string, Tensor>): Promise<Reply> {
    const { key } = request;
    if ("open" in request && !this.#graphs.has(key)) {
      this.#graphs.set(key, { open: () => this.device.open(request.open, request.carried) });
    }
    const graph = this.#graphs.get(key)!;
    const session = (graph.session ??= await graph.open());
    if ("open" in request) return { outputs: {} };

    const slot = (name: string): string => `${request.network} ${name}`;
    const feed = Object.fromEntries(session.inputs.map((name) => [name, request.run[name] ?? carried.get(slot(name))]));
    if (session.inputs.some((name) => !feed[name])) return { error: "its encoding was dropped", isBlameless: true };
    const size = Object.values(request.run).reduce(
      (sum, data) => sum + (data instanceof Int32Array ? data.length : 0),
      0,
    );
    // The other workers learn the limit without another failure.
    if (graph.failure && size >= graph.failure.size * SAFE_SHARE) return { error: graph.failure.error };

    // First, so that the memory is free for what takes their place.
    for (const name of session.carried) carried.get(slot(name))?.dispose();
    for (const name of session.carried) carried.delete(slot(name));
    let outputs: Record<string, Tensor>;
    try {
      outputs = { ...(await session.run(feed)) };
    } catch (error) {
      graph.failure = { size, error: messageOf(error) };
      // WebGPU keeps a buffer that it failed to allocate for later calls, as long as any session lives.
      await this.#releaseAll();
      throw error;
    }
    for (const name of session.carried) {
      carried.set(slot(name), outputs[name]);
      delete outputs[name];
    }
    return { outputs: valuesOf(outputs) };
  }
}
