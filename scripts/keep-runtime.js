// Runs when litmill is installed as a dependency. On Linux x64, onnxruntime-node's own script downloads a
// CUDA provider, and if that fails npm deletes the package, although its CPU runtime is whole. npm does so
// only after all scripts have run, so this one can keep hard links to that runtime, where src/addons.ts looks.
import { copyFileSync, linkSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = resolve(fileURLToPath(import.meta.url), "../..");
const kept = join(root, "node_modules/.kept/node_modules/onnxruntime-node");
const BINARIES = "bin/napi-v6/linux/x64";

function keep(source) {
  const filesIn = (folder) => readdirSync(join(source, folder)).map((name) => join(folder, name));
  const cpuBinaries = filesIn(BINARIES).filter((file) => !file.includes("_providers_"));
  rmSync(kept, { recursive: true, force: true });
  for (const file of [...cpuBinaries, ...filesIn("dist"), "package.json"]) {
    const [from, to] = [join(source, file), join(kept, file)];
    mkdirSync(dirname(to), { recursive: true });
    try {
      linkSync(from, to);
    } catch {
      copyFileSync(from, to);
    }
  }
}

const isCheckout = process.env.npm_config_local_prefix === root;
if (process.platform === "linux" && process.arch === "x64" && !isCheckout) {
  try {
    keep(dirname(createRequire(import.meta.url).resolve("onnxruntime-node/package.json")));
  } catch {
    // No reason to fail an install: litmill runs on WebAssembly, and says how to get this runtime.
  }
}
