// A thread that is terminated inside a native addon aborts the whole process. So a worker marks its
// native calls in shared memory, and whoever stops it first shuts this gate and waits for them to end.
import { setTimeout } from "node:timers/promises";

/** One number: `SHUT`, plus the count of calls under way. */
export type Gate = Int32Array;

const SHUT = 1 << 30;
const POLL_MS = 2;

let ownGate: Gate | undefined;

export const newGate = (): Gate => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/** In a worker: its native calls pass this gate from now on. */
export function useGate(gate: Gate): void {
  ownGate = gate;
}

/** Runs work that calls native code. In a thread that is about to be stopped, it never starts or settles. */
export async function uninterrupted<T>(work: () => Promise<T>): Promise<T> {
  const gate = ownGate;
  if (!gate) return work();
  // A call inside another goes on, since the outer one has to end.
  if (Atomics.add(gate, 0, 1) === SHUT) {
    Atomics.sub(gate, 0, 1);
    return new Promise(() => {});
  }
  try {
    return await work();
  } finally {
    Atomics.sub(gate, 0, 1);
  }
}

/** Resolves when the thread behind the gate can be terminated. */
export async function shutGate(gate: Gate, hasDied: () => boolean): Promise<void> {
  Atomics.or(gate, 0, SHUT);
  while (Atomics.load(gate, 0) !== SHUT && !hasDied()) await setTimeout(POLL_MS);
}
