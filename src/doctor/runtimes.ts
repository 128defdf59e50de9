import { FIXES } from "../addons.js";
import type { Finding } from "./finding.js";
import { runTrial } from "./run-trial.js";
import type { Trial } from "./trial.js";

const OLDEST_NODE = 20;

type RuntimeTrial = Exclude<Trial, "gpus">;

interface Runtime {
  name: string;
  /** What its absence costs. A runtime that has no such line is needed. */
  without?: string;
  fix: string;
}

const RUNTIMES: Record<RuntimeTrial, Runtime> = {
  onnx: { name: "ONNX Runtime", without: "extraction runs on the slower WebAssembly", fix: FIXES.onnx },
  tensorflow: { name: "TensorFlow", without: "training runs on the much slower WebAssembly", fix: FIXES.tensorflow },
  sqlite: { name: "SQLite", without: "no store can be written or read", fix: FIXES.sqlite },
  locks: { name: "file locks", without: "--state cannot be used", fix: "use macOS, or Linux with glibc" },
  extraction: { name: "extraction", fix: "mend any fault of the models below, or else install litmill again" },
};

async function tryRuntime(trial: RuntimeTrial): Promise<Finding> {
  const { name, without, fix } = RUNTIMES[trial];
  const result = await runTrial(trial);
  if ("found" in result) return { name, status: "ok", detail: result.found };
  if (!without) return { name, status: "failed", detail: result.reason, fix };
  const cause = /^Cannot find module '(@|onnx)/.test(result.reason) ? "not installed" : result.reason;
  return { name, status: "absent", detail: `${cause}, so ${without}`, fix };
}

function checkNode(): Finding {
  const found = { name: "Node.js", detail: `version ${process.versions.node}, ${process.platform} ${process.arch}` };
  return parseInt(process.versions.node) >= OLDEST_NODE
    ? { ...found, status: "ok" }
    : { ...found, status: "failed", fix: `install Node.js ${OLDEST_NODE} or later` };
}

export async function checkRuntimes(): Promise<Finding[]> {
  return [checkNode(), ...(await Promise.all((Object.keys(RUNTIMES) as RuntimeTrial[]).map(tryRuntime)))];
}
