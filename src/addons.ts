// The native packages. Each may be missing, so it is loaded on first use, and has a command that installs it.
import { createRequire } from "node:module";
import { packagePath } from "./package-root.js";

/** Where the commands below install. npm leaves a hidden folder alone, and it serves a global litmill as well. */
const ADDED = packagePath("node_modules", ".addons");
/** Where scripts/keep-runtime.js keeps the ONNX Runtime that npm drops on a machine without internet access. */
const KEPT = packagePath("node_modules", ".kept");

const quoted = (path: string): string =>
  process.platform === "win32" ? `"${path}"` : /^[\w@./+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
const install = (spec: string): string => `npm install --prefix ${quoted(ADDED)} ${spec}`;
const INSTALL_ONNX = install("--ignore-scripts onnxruntime-node@1.31");
const ONNX_DOWNLOADER = packagePath("node_modules", ".addons", "node_modules", "onnxruntime-node", "script", "install");
const SET_UP_TENSORFLOW = `bash ${quoted(packagePath("scripts", "setup-tensorflow.sh"))}`;

/** Shell commands that work from any folder. `cuda` and `tensorflowGpu` download from beyond the registry. */
export const FIXES = {
  onnx: INSTALL_ONNX,
  cuda: `${INSTALL_ONNX} && node ${quoted(ONNX_DOWNLOADER)}`,
  sqlite: install("@photostructure/sqlite@1"),
  tensorflow: SET_UP_TENSORFLOW,
  tensorflowGpu: `${SET_UP_TENSORFLOW} --download`,
};

const require = createRequire(import.meta.url);

/** Looks among the added packages, then in the usual places above them, then among the kept ones. */
export function requireAddon<Exports = unknown>(id: string): Exports {
  return require(require.resolve(id, { paths: [ADDED, KEPT] })) as Exports;
}
