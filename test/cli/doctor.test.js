import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SHIPPED_LEXICONS } from "../../src/doctor/lexicons.js";
import { SHIPPED_MODELS } from "../../src/doctor/models.js";
import { shippedModels } from "../../src/model/storage/model-folder.js";
import { packagePath } from "../../src/package-root.js";
import { litmill, scratchFolder, withoutPackage } from "../helpers/cli.js";
import { describeSoftwareGpu, SOFTWARE_GPU } from "../helpers/software-gpu.js";

const statuses = (findings) => Object.fromEntries(findings.map(({ name, status }) => [name, status]));
const unwell = (findings) => findings.filter(({ status }) => status !== "ok");

function flipByte(file) {
  const bytes = readFileSync(file);
  bytes[bytes.length >> 1] ^= 1;
  writeFileSync(file, bytes);
}

/** A copy of the package that a test may damage. */
function installedCopy() {
  const root = scratchFolder();
  const filter = (path) => !path.endsWith(".gz");
  for (const part of ["package.json", "dist/src", "models", "lexicons"]) {
    cpSync(packagePath(part), join(root, part), { recursive: true, filter });
  }
  symlinkSync(packagePath("node_modules"), join(root, "node_modules"));
  return root;
}

test("doctor expects exactly the models and lexicons that ship", () => {
  expect(SHIPPED_MODELS.toSorted()).toEqual(shippedModels().sort());
  const files = readdirSync(packagePath("lexicons")).filter((name) => name.endsWith(".lexicon"));
  expect(SHIPPED_LEXICONS.map((name) => `${name}.lexicon`)).toEqual(files.sort());
});

test("without the native runtime, doctor gives its fix, and exits 0 since all still works", async () => {
  const { nodeArgs, env } = withoutPackage("onnxruntime-node");
  const { status, stdout } = await litmill(["doctor"], {
    nodeArgs,
    env: { ...env, LITMILL_LEXICONS: scratchFolder() },
  });
  expect(stdout).toMatch(/absent +ONNX Runtime +not installed.*\n +fix: npm install .* onnxruntime-node@/);
  expect(stdout).toMatch(/ok +extraction +the default models ran on WebAssembly/);
  expect(stdout).toMatch(/ok +SQLite +version 3/);
  expect(stdout).toMatch(
    /ok +cpu +\d+ cores.*\n +absent +cuda +the native ONNX Runtime did not load.*\n +fix: npm install/,
  );
  expect(stdout).toMatch(/ok +genia /);
  expect(stdout).toMatch(/ok +taxonomy +ids: [\d,]+ species/);
  expect(stdout).toMatch(/absent +mesh .*\n +fix: litmill lexicon download mesh\n\nNo faults.\n$/);
  expect(status).toBe(0);
});

test("each damaged or missing model and lexicon is named with its fix, and a crash costs only its own line", async () => {
  const root = installedCopy();
  flipByte(join(root, "models/genia/weights.safetensors"));
  rmSync(join(root, "models/parts/model.json"));
  rmSync(join(root, "models/cancer"), { recursive: true });
  cpSync(join(root, "models/ppi"), join(root, "models/mine"), { recursive: true });
  truncateSync(join(root, "models/mine/weights.safetensors"), 100);
  const installed = scratchFolder();
  cpSync(join(root, "lexicons/chebi.lexicon"), join(installed, "mesh.lexicon"));
  truncateSync(join(installed, "mesh.lexicon"), 5000);
  flipByte(join(root, "lexicons/taxonomy.lexicon"));
  rmSync(join(root, "lexicons/chebi.lexicon"));
  const crash = join(root, "crash.cjs");
  writeFileSync(crash, 'if (process.argv[2] === "tensorflow") process.kill(process.pid, "SIGKILL");');

  const args = [
    "--require",
    crash,
    "dist/src/cli/main.js",
    "doctor",
    "--json",
    "-m",
    "models/mine",
    "--lexicon",
    "none",
  ];
  const options = { cwd: root, env: { ...process.env, LITMILL_LEXICONS: installed } };
  const [error, stdout] = await new Promise((resolve) =>
    execFile(process.execPath, args, options, (...all) => resolve(all)),
  );
  const { format, faults, runtimes, models, lexicons } = JSON.parse(stdout);

  expect(statuses(unwell(models))).toEqual({
    cancer: "missing",
    genia: "damaged",
    parts: "damaged",
    "models/mine": "damaged",
  });
  expect(statuses(unwell(lexicons))).toEqual({
    mesh: "damaged",
    taxonomy: "damaged",
    chebi: "missing",
    none: "missing",
  });
  expect(unwell(runtimes)).toMatchObject([
    { name: "TensorFlow", status: "absent", detail: expect.stringContaining("crashed with SIGKILL") },
    { name: "extraction", status: "failed", detail: expect.stringContaining("the model is damaged") },
  ]);
  expect(lexicons.find(({ name }) => name === "mesh").fix).toBe("litmill lexicon download mesh");
  expect(unwell([...runtimes, ...models, ...lexicons]).filter(({ fix }) => !fix)).toEqual([]);
  expect([format, faults, error.code]).toEqual([1, 9, 1]);
});

describeSoftwareGpu("with a software GPU", () => {
  test("doctor finds that WebGPU works", async () => {
    const { stdout } = await litmill(["doctor"], { env: SOFTWARE_GPU });
    expect(stdout).toMatch(/ok +webgpu +1 GPU passed the trial/);
  });
});
