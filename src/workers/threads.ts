import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { LitmillError, messageOf } from "../document/errors.js";
import { packagePath } from "../package-root.js";
import { newGate, shutGate } from "../stream/native-gate.js";
import { type Answer, faultOf, type Setup, type Task } from "./messages.js";

/** With a limit of 2 GiB or more, V8 lets a heap grow fourfold before it collects. */
const HEAP_MIB = 2000;
const LONGEST_TICK_SECONDS = 1;
const LEAST_TICKS = 10;

/** How a task ended. If its worker died or was stopped, `hasStarted` says whether it had turned to the input. */
export type Ending<Output> = Answer<Output> & { hasStarted: boolean };

/** The worker threads. One that dies or runs out of time fails its own task, and is replaced. */
export class Threads {
  readonly #piscina: Piscina;
  /** For each task that has not ended: resolves when its worker can be terminated. */
  readonly #holds = new Set<() => Promise<void>>();
  #isClosed = false;
  #lastError?: unknown;

  constructor(
    setup: Setup,
    workers: number,
    private readonly timeoutSeconds: number,
  ) {
    this.#piscina = new Piscina({
      filename: pathToFileURL(packagePath("dist", "src", "workers", "worker.js")).href,
      workerData: setup,
      // Further workers start only when there is work for them, so one article costs one worker.
      minThreads: 1,
      maxThreads: workers,
      idleTimeout: Infinity,
      // Otherwise the oldest batch, which all output waits for, can be sent to the back of the queue.
      stricterFIFO: true,
      // Waiting synchronously would stop the event loop, on which the runtime's clean-up depends.
      atomics: "disabled",
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: HEAP_MIB },
    });
    // A worker that dies between tasks fails none.
    this.#piscina.on("error", (error: unknown) => (this.#lastError = error));
  }

  /** Runs a function of worker.ts. Rejects only once the threads are closed. */
  async run<Output>(name: string, input: unknown, transferList: ArrayBuffer[] = []): Promise<Ending<Output>> {
    this.#checkOpen();
    const started = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const task: Task<unknown> = { input, gate: newGate(), started };
    const hasStarted = (): boolean => Atomics.load(started, 0) === 1;
    const hold = (): Promise<void> => shutGate(task.gate, () => !this.#holds.has(hold));
    const stop = new AbortController();
    const clock = this.#startClock(hasStarted, (reason) => {
      void hold().then(() => this.#holds.has(hold) && stop.abort(reason));
    });
    this.#holds.add(hold);
    try {
      const answer = (await this.#piscina.run(task, { name, transferList, signal: stop.signal })) as Answer<Output>;
      return { ...answer, hasStarted: true };
    } catch (error) {
      this.#checkOpen();
      return {
        fault: faultOf((stop.signal.reason as LitmillError | undefined) ?? deathOf(error)),
        hasStarted: hasStarted(),
      };
    } finally {
      clearInterval(clock);
      this.#holds.delete(hold);
    }
  }

  /** Waits only for the native calls under way, not for the batches. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#holds].map((hold) => hold()));
    await this.#piscina.destroy();
  }

  #checkOpen(): void {
    if (this.#isClosed) throw new Error("the workers have been stopped");
  }

  /** Counts ticks and reads no clock, so that hours for which the process is suspended count as one tick. */
  #startClock(hasStarted: () => boolean, giveUp: (reason: LitmillError) => void): NodeJS.Timeout {
    const limit = this.timeoutSeconds;
    const tick = Math.min(LONGEST_TICK_SECONDS, limit / LEAST_TICKS);
    let seconds = 0;
    const clock = setInterval(() => {
      // piscina does not replace a worker that dies while it starts, and would keep the task waiting for ever.
      const isStranded = this.#piscina.threads.length === 0;
      if (hasStarted()) seconds += tick;
      if (!isStranded && seconds <= limit) return;
      clearInterval(clock);
      if (isStranded) giveUp(deathOf(this.#lastError ?? new Error("it exited")));
      else giveUp(new LitmillError("TOO_SLOW", `it took longer than the limit of ${limit} s`));
    }, tick * 1000);
    return clock;
  }
}

function deathOf(cause: unknown): LitmillError {
  if ((cause as NodeJS.ErrnoException | null)?.code === "ERR_WORKER_OUT_OF_MEMORY") {
    return new LitmillError("TOO_LARGE", "its worker ran out of memory", { cause });
  }
  return new LitmillError("WORKER_CRASHED", `its worker crashed (${messageOf(cause)})`, { cause });
}
