// Installs litmill as a user would, from its tarball and from a git URL, and runs it there.
// Usage: node scripts/check-install.js [NODE-VERSION...]
// Each version, such as 24, comes from conda-forge and runs the installed package too. Needs Linux and micromamba.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

const MAX_PACKAGE_BYTES = 60e6;
const ARTICLE = "node_modules/litmill/examples/article.nxml";
const STRICT = "--strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess --skipLibCheck false --noEmit";

const root = resolve(fileURLToPath(import.meta.url), "../..");
const scratch = mkdtempSync(join(tmpdir(), "litmill-install-"));
// ONNX Runtime's download goes to a proxy that hangs up, so every machine acts like one that has only a registry.
let refusedDownloads = 0;
const proxy = createServer((socket) => {
  refusedDownloads++;
  socket.destroy();
});
await once(proxy.listen(0, "127.0.0.1"), "listening");
const ENV = {
  ...process.env,
  GLOBAL_AGENT_HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}`,
  GLOBAL_AGENT_HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`,
  GLOBAL_AGENT_NO_PROXY: "",
  LITMILL_LEXICONS: join(scratch, "lexicons"),
};

/** A shell in a folder, with the `litmill` that is installed there, and perhaps another Node.js. */
function shellIn(cwd, ...programFolders) {
  const env = { ...ENV, PATH: [...programFolders, join(cwd, "node_modules/.bin"), ENV.PATH].join(":") };
  return (command, ...values) =>
    promisify(execFile)("bash", ["-eo", "pipefail", "-c", command, "bash", ...values], {
      cwd,
      env,
      maxBuffer: 2 ** 26,
    });
}

async function step(title, work) {
  const started = performance.now();
  const result = await work();
  console.log(`ok ${title} (${Math.round((performance.now() - started) / 1000)} s)`);
  return result;
}

async function pack() {
  const { stdout } = await shellIn(root)('npm pack --json --pack-destination "$1"', scratch);
  const [{ filename, size, unpackedSize }] = JSON.parse(stdout);
  console.log(`${filename}: ${(size / 1e6).toFixed(1)} MB, and ${(unpackedSize / 1e6).toFixed(1)} MB unpacked`);
  assert.ok(Math.max(size, unpackedSize) < MAX_PACKAGE_BYTES, "the package is too large");
  return join(scratch, filename);
}

/** A repository of the working tree as it is, without what git ignores. */
async function commitWorkingTree() {
  const folder = join(scratch, "litmill.git");
  const git = 'git --git-dir "$1" --work-tree . -c core.compression=0 -c user.name=check -c user.email=check@localhost';
  await shellIn(root)(`git init -q --bare "$1"; ${git} add -A; ${git} commit -q --no-gpg-sign -m check`, folder);
  return `git+${pathToFileURL(folder)}`;
}

async function install(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }\n');
  await shellIn(project)('npm install "$1"', source);
  return project;
}

/** Gives the runtime that ran, and the warnings. */
async function extract(shell) {
  const { stdout, stderr } = await shell(
    `litmill extract ${ARTICLE} --device cpu --quiet --stats stats.json; cat stats.json`,
  );
  const [record, ...stats] = stdout.split("\n");
  assert.ok(JSON.parse(record).events.some(({ type }) => type === "Phosphorylation"));
  return { provider: JSON.parse(stats.join("\n")).provider, warnings: stderr };
}

async function checkCommands(shell) {
  assert.deepEqual(await extract(shell), { provider: "cpu", warnings: "" });
  // This recipe's models are among those that ship gzipped.
  await shell(`rm -f ppi.db; litmill run ppi ${ARTICLE} --to sqlite --out ppi.db`);
  assert.match((await shell("litmill query ppi.db --entity JAK2")).stdout, /SOCS3/);
  assert.match((await shell(`litmill view ${ARTICLE}`)).stdout, /<script/);
}

async function checkTypes(project) {
  writeFileSync(
    join(project, "use.ts"),
    `import { pipeline } from "node:stream/promises";
     import { type Document, extract, read, writeJsonl } from "litmill";
     await pipeline(read("a.nxml"), extract({ workers: 1 }), writeJsonl(process.stdout));
     export const types = ({ events = [] }: Document): string[] => events.map(({ type }) => type);
     // @ts-expect-error The types are there, and are not any.
     extract({ workers: "one" });`,
  );
  const tsc = join(root, "node_modules/.bin/tsc");
  await shellIn(project)(`"$1" ${STRICT} --module nodenext --target es2022 use.ts`, tsc);
}

async function checkDoctor(shell) {
  const { runtimes } = JSON.parse((await shell("litmill doctor --json")).stdout);
  const absent = runtimes.filter(({ status }) => status !== "ok");
  assert.deepEqual(
    absent.map(({ name }) => name),
    ["TensorFlow"],
  );
  return absent[0].fix;
}

/** Gives the warnings. */
async function train(shell) {
  await shell(`rm -rf tiny; litmill extract ${ARTICLE} --out corpus.jsonl`);
  const { stderr } = await shell("litmill train corpus.jsonl --validation 0 --epochs 2 --units 8 --out tiny");
  await shell("litmill extract corpus.jsonl --given-entities --model ./tiny");
  return stderr;
}

async function checkRuntimeFix(project) {
  const shell = shellIn(project);
  await shell("rm -rf node_modules/litmill/node_modules/.kept node_modules/onnxruntime-node");
  const { provider, warnings } = await extract(shell);
  assert.equal(provider, "wasm");
  await shell(/npm install .*/.exec(warnings)[0]);
  assert.deepEqual(await extract(shell), { provider: "cpu", warnings: "" });
}

async function checkNode(version, project) {
  const prefix = join(scratch, `node-${version}`);
  await shellIn(root)('micromamba create -q -y -p "$1" -c conda-forge "nodejs=$2"', prefix, version);
  const shell = shellIn(project, join(prefix, "bin"));
  assert.match((await shell("node --version")).stdout, new RegExp(`^v${version}\\.`));
  await checkCommands(shell);
  assert.doesNotMatch(await train(shell), /WebAssembly|Warning/);
  await shell("litmill doctor");
}

async function checkInstall(name, source) {
  const project = await step(`${name}: npm install`, () => install(name, source));
  await step(`${name}: commands`, () => checkCommands(shellIn(project)));
  await step(`${name}: types`, () => checkTypes(project));
  const tensorflowFix = await step(`${name}: doctor`, () => checkDoctor(shellIn(project)));
  return { project, tensorflowFix };
}

async function fromTarball() {
  const { project, tensorflowFix } = await checkInstall("tarball", await step("npm pack", pack));
  const shell = shellIn(project);
  await step("training on WebAssembly", async () => assert.ok((await train(shell)).includes(tensorflowFix)));
  await step("the fix for a missing TensorFlow", () => shell(tensorflowFix));
  for (const version of process.argv.slice(2)) await step(`Node.js ${version}`, () => checkNode(version, project));
}

async function fromGit() {
  const { project } = await checkInstall("git", await commitWorkingTree());
  await step("the fix for a missing ONNX Runtime", () => checkRuntimeFix(project));
}

try {
  const failures = (await Promise.allSettled([fromTarball(), fromGit()])).flatMap(({ reason }) => reason ?? []);
  for (const failure of failures) console.error(failure);
  if (failures.length > 0) process.exitCode = 1;
  console.log(`${refusedDownloads} downloads from beyond the registry were refused.`);
} finally {
  proxy.close();
  rmSync(scratch, { recursive: true, force: true });
}
