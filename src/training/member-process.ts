// Trains one network of an ensemble. It has a process to itself, since TensorFlow's threads are per process.
import { once } from "node:events";
import { type ErrorCode, LitmillError, messageOf, type Place } from "../document/errors.js";
import type { Progress } from "../model/training/fit.js";
import { trainNetwork } from "./network.js";
import type { TrainSettings } from "./options.js";

export interface MemberJob {
  inputs: string[];
  /** Without its functions and signal. */
  settings: TrainSettings;
}

interface Fault {
  code: ErrorCode;
  reason: string;
  place: Place;
}

export type MemberMessage = { progress: Progress } | { warning: string } | { failed: Fault };

const send = (message: MemberMessage): Promise<unknown> => new Promise((sent) => process.send!(message, sent));
const faultOf = ({ code, reason, place }: LitmillError): Fault => ({ code, reason, place });

const [{ inputs, settings }] = (await once(process, "message")) as [MemberJob];
// Left running after a killed parent, it would fight the resumed run for the checkpoint.
process.once("disconnect", () => process.exit());
try {
  await trainNetwork(inputs, {
    ...settings,
    onProgress: (progress) => void send({ progress }),
    onWarning: (warning) => void send({ warning }),
    // The parent has read the corpora, and reported their bad documents once.
    onError: () => {},
  });
} catch (error) {
  process.exitCode = 2;
  await send({
    failed: faultOf(error instanceof LitmillError ? error : new LitmillError("BAD_MODEL", messageOf(error))),
  });
}
process.disconnect();
