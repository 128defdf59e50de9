// What passes between the workers that prepare and decode, and one that owns a GPU.
// They meet on broadcast channels, since a name reaches a pool's workers, and those that replace them, where a port cannot.
import type { Feed } from "../network/ops.js";
import type { Compiled } from "../onnx/session.js";

export type Gpu = "cuda" | "webgpu";

/** A worker greets a GPU's channel with its thread's id, and is answered on one of its own. */
export function privateChannel(channel: string, thread: number): string {
  return `${channel}/${thread}`;
}

export type Request =
  /** All workers open the same programs, and share one session for each `key`. */
  | { key: string; open: Compiled; carried: string[] }
  /** What `run` lacks is the `carried` output of that name that this `network` last gave to this worker. */
  | { key: string; run: Feed; network: number };

export type Reply = { outputs: Record<string, Float32Array> } | { error: string; isBlameless?: boolean };
