import { BroadcastChannel } from "node:worker_threads";
import { messageOf } from "../../document/errors.js";
import { type Tensor, valuesOf } from "../onnx/session.js";
import type { GpuDevice, GpuSession } from "./device.js";
import { privateChannel, type Reply, type Request } from "./protocol.js";

/** Runs the requests of all workers that greet `channel` on one device, in the order in which they come. */
export class GpuServer {
  readonly #sessions = new Map<string, GpuSession>();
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
    for (const carried of this.#carried) for (const tensor of carried.values()) tensor.dispose();
    for (const session of this.#sessions.values()) await session.release();
  }

  #listen<Message>(name: string, onMessage: (message: Message) => void): BroadcastChannel {
    const channel = new BroadcastChannel(name);
    channel.onmessage = (event) => void (this.#closed || onMessage((event as { data: Message }).data));
    this.#channels.push(channel);
    return channel;
  }

  async #answer(request: Request, carried: Map<string, Tensor>): Promise<Reply> {
    const { key } = request;
    if ("open" in request) {
      if (!this.#sessions.has(key)) this.#sessions.set(key, await this.device.open(request.open, request.carried));
      return { outputs: {} };
    }
    const session = this.#sessions.get(key)!;
    const slot = (name: string): string => `${request.network} ${name}`;
    const earlier = session.inputs.map((name): [string, Tensor] => [name, carried.get(slot(name))!]);
    // First, so that the memory is free for what takes their place.
    for (const name of session.carried) carried.get(slot(name))?.dispose();
    for (const name of session.carried) carried.delete(slot(name));
    const outputs = { ...(await session.run({ ...Object.fromEntries(earlier), ...request.run })) };
    for (const name of session.carried) {
      carried.set(slot(name), outputs[name]);
      delete outputs[name];
    }
    return { outputs: valuesOf(outputs) };
  }
}
