// A process that tries the runtime named in its argument, since a native library can end the one that loads it.
// It prints what it found, or else one line on stderr and exits 1.
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { requireAddon } from "../addons.js";
import { messageOf } from "../document/errors.js";
import type { Document } from "../document/record.js";

const TRIALS = {
  async extraction(): Promise<string> {
    const { extract } = await import("../transforms/extract.js");
    let [provider, events] = ["", 0];
    await pipeline(
      Readable.from([{ format: 1, id: "trial", text: "IL-6 induces the phosphorylation of STAT3." }]),
      extract({ workers: 1, device: "cpu", onWarning() {}, onReady: (ready) => (provider = ready.provider) }),
      async (documents: AsyncIterable<Document>) => {
        for await (const document of documents) events += document.events?.length ?? 0;
      },
    );
    if (events === 0) throw new Error("the default models found no event in a sentence that has two");
    return `the default models ran on ${provider === "wasm" ? "WebAssembly" : "the native runtime"}`;
  },

  onnx(): string {
    return `version ${requireAddon<{ env: { versions: { node: string } } }>("onnxruntime-node").env.versions.node}`;
  },

  async tensorflow(): Promise<string> {
    const { loadBackend } = await import("../model/tensorflow/backend.js");
    const { tf, native, hasGpu } = await loadBackend();
    // Loaded again, for the reason.
    if (!native) requireAddon("@tensorflow/tfjs-node-gpu");
    await tf.matMul(tf.ones([2, 2]), tf.ones([2, 2])).data();
    return `TensorFlow.js ${tf.version_core} on its native backend, with ${hasGpu ? "a" : "no"} GPU`;
  },

  async sqlite(): Promise<string> {
    // Loaded apart from the store, whose message would repeat the fix.
    requireAddon("@photostructure/sqlite");
    const { connect } = await import("../store/driver.js");
    return `version ${connect(":memory:").prepare("SELECT sqlite_version()").pluck().get() as string}`;
  },

  async gpus(): Promise<string> {
    const { probeDevices } = await import("../workers/device-probe.js");
    return JSON.stringify(await probeDevices());
  },

  locks(): string {
    requireAddon("fs-native-extensions");
    return "the addon loads";
  },
};

export type Trial = keyof typeof TRIALS;

try {
  console.log(await TRIALS[process.argv[2] as Trial]());
} catch (error) {
  console.error(messageOf(error).trim().split("\n")[0]);
  process.exitCode = 1;
}
