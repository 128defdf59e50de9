import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { describeSoftwareGpu, SOFTWARE_GPU } from "../helpers/software-gpu.js";
import { toJsonLines } from "../helpers/toy-corpus.js";

const TEXTS = [
  "IL-4 induces the expression of CD23 in B cells. Nothing else was seen.",
  "STAT3 binds JAK2 and TYK2, but SOCS3 did not inhibit the phosphorylation of STAT1 at Tyr701.",
  "The mice were fed.",
];
// Long enough for two batches, so that two workers share the GPU.
const INPUT = toJsonLines(TEXTS.map((text, index) => ({ id: `d${index}`, text: text.padEnd(1100) })));

/** The records without their scores, the scores, and the provider that ran. */
async function extract(args, env) {
  const stats = join(scratchFolder(), "stats.json");
  const { status, stdout, stderr } = await litmill(["extract", "--stats", stats, ...args], { input: INPUT, env });
  expect(status, stderr).toBe(0);
  const scores = [...stdout.matchAll(/"score":([\d.]+)/g)].map(([, score]) => Number(score));
  const records = parseJsonLines(stdout.replace(/"score":[\d.]+/g, '"score":0'));
  return { records, scores, provider: JSON.parse(readFileSync(stats, "utf8")).provider };
}

async function expectCpuResults(args, env) {
  const [found, expected] = await Promise.all([
    extract(args, env),
    extract(["--device", "cpu", "--precision", "fp32"]),
  ]);
  expect(expected.records[1].events.length).toBeGreaterThan(2);
  expect(found.records).toEqual(expected.records);
  // Scores are written to three places.
  found.scores.forEach((score, at) => expect(Math.abs(score - expected.scores[at])).toBeLessThan(0.0015));
  return found.provider;
}

describeSoftwareGpu("WebGPU on the software driver", () => {
  test("gives the CPU's results", async () => {
    expect(await expectCpuResults(["--device", "webgpu", "-j", "2"], SOFTWARE_GPU)).toBe("webgpu");
  });

  test("is not what auto picks", async () => {
    expect((await extract([], { ...SOFTWARE_GPU, CUDA_VISIBLE_DEVICES: "" })).provider).toBe("cpu");
  });

  test("Ctrl-C ends a run while the GPU is busy", async () => {
    const child = spawn(process.execPath, [BINARY, "extract", "--device", "webgpu", "-j", "1"], {
      env: { ...process.env, ...SOFTWARE_GPU },
    });
    child.stdin.on("error", () => {}).write(INPUT.repeat(5));
    await once(child.stdout, "data");
    child.stdout.resume();
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([130, null]);
  });
});

test("TensorFlow.js gives ONNX Runtime's results", async () => {
  const provider = await expectCpuResults(["--runtime", "tensorflow", "--device", "cpu", "-j", "2"]);
  expect(process.env.CI ? ["cpu"] : ["cpu", "wasm"]).toContain(provider);
});

test.runIf(process.platform === "linux").each([
  [["--device", "cuda"], /^litmill: the device cuda is not available, though cpu is: .*It needs .* run: npm install/m],
  [["--device", "webgpu"], /^litmill: the device webgpu is not available, though cpu is: .*It needs .*Vulkan/m],
  [
    ["--device", "cuda", "--runtime", "tensorflow"],
    /^litmill: the device cuda is not available to TensorFlow.* run: /m,
  ],
  [["--device", "webgpu", "--runtime", "tensorflow"], /^litmill: the device webgpu needs the runtime onnx$/m],
])("a device that is missing is an error with the fix: %j", async (args, message) => {
  const env = { CUDA_VISIBLE_DEVICES: "-1", VK_ICD_FILENAMES: join(scratchFolder(), "none.json") };
  const { status, stdout, stderr } = await litmill(["extract", ...args], { input: INPUT, env });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
});
