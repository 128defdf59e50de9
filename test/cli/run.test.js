import { execFile, spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { BINARY, litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { invented } from "../helpers/services/catalogue.js";
import { startServices } from "../helpers/services/server.js";

const example = (name) => packagePath("examples", "scheduling", name);
const MANUAL = readFileSync(packagePath("docs", "scheduling.md"), "utf8");
const paper = (pmid, own) => invented(pmid, { inPmc: true, title: `mTOR and phosphorylation, part ${pmid}.`, ...own });

/** The records in the dated files of a folder. */
function resultsIn(folder) {
  const names = readdirSync(folder).filter((name) => /^\d{4}-\d\d-\d\d\.jsonl$/.test(name));
  return names.sort().flatMap((name) => parseJsonLines(readFileSync(join(folder, name), "utf8")));
}

/** Runs a command line as a scheduler does: by sh, without a terminal, and with next to no environment. */
async function runScheduled(command, variables, services) {
  const home = scratchFolder({ "bin/litmill": `#!/bin/sh\nexec node '${BINARY}' "$@"\n` });
  chmodSync(join(home, "bin", "litmill"), 0o755);
  const PATH = [join(home, "bin"), dirname(process.execPath), variables.PATH].join(":");
  const env = { ...variables, ...services.env, HOME: home, PATH };
  const output = await promisify(execFile)("/bin/sh", ["-c", command], { env, cwd: home });
  return { ...output, results: resultsIn(join(home, "mtor")) };
}

test("nightly selects and annotates, and on a second night adds only what is new", async () => {
  const services = await startServices({ articles: [paper(1), paper(2, { body: "Nothing of note." })] });
  const out = join(scratchFolder(), "papers");
  const night = () =>
    litmill(["run", "nightly", "mTOR", "--select", "Foxp3", "--workers", "1", "--out", out], { env: services.env });
  expect(await night()).toMatchObject({ status: 0, stderr: expect.stringMatching(/^litmill: 1 document, \d+ entit/) });
  services.articles.push(paper(3));
  services.requests.length = 0;
  await night();
  const results = resultsIn(out);
  expect(results.map(({ id }) => id)).toEqual(["PMC5000001", "PMC5000003"]);
  expect(results[1].entities.map(({ text }) => text)).toContain("Foxp3");
  expect(services.asked(/\.xml$/)).toHaveLength(1);
  expect(Object.keys(results[0]).filter((field) => /ticket/i.test(field))).toEqual([]);
});

test("the cron example runs, and is silent when all is well", async () => {
  const services = await startServices({ articles: [paper(1), paper(2, { published: ["2020-01-01"] })] });
  const crontab = readFileSync(example("crontab"), "utf8");
  const variables = Object.fromEntries([...crontab.matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1)));
  const [, command] = /^(?:[\d*]+ ){5}([^%]*?)$/m.exec(crontab);
  expect(await runScheduled(command, variables, services)).toMatchObject({
    stdout: "",
    stderr: "",
    results: [{ id: "PMC5000001" }],
  });
  expect(services.requests[0].params.get("email")).toBe(variables.NCBI_EMAIL);
  expect(MANUAL).toContain(crontab);
});

test("the command of the systemd example runs", async () => {
  const services = await startServices({ articles: [paper(1)] });
  const unit = readFileSync(example("litmill-nightly.service"), "utf8");
  const command = /^ExecStart=(.*)$/m.exec(unit)[1].replaceAll("%h", '"$HOME"');
  const { results } = await runScheduled(command, { PATH: /^Environment=PATH=(.*)$/m.exec(unit)[1] }, services);
  expect(results).toMatchObject([{ id: "PMC5000001" }]);
});

test.skipIf(spawnSync("systemd-analyze", ["--version"]).error)("systemd accepts the example's units", () => {
  const units = ["service", "timer"].map((type) => example(`litmill-nightly.${type}`));
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", "--man=no", ...units], { encoding: "utf8" });
  expect([status, stderr.split("\n").filter((line) => line.includes("litmill"))]).toEqual([0, []]);
});

test("the manual's own recipe runs from any folder, with its arguments", async () => {
  const services = await startServices({ articles: [paper(1), paper(2, { body: "Nothing of note." })] });
  const cwd = scratchFolder({ "mine.mjs": /```js\n(\/\/ mine\.mjs.*?)```/s.exec(MANUAL)[1] });
  const { status, stderr } = await litmill(["run", "mine.mjs", "mTOR", "Foxp3"], { cwd, env: services.env });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^litmill: 1 document, 0 failed/)]);
  expect(parseJsonLines(readFileSync(join(cwd, "mine.jsonl"), "utf8"))).toMatchObject([{ id: "PMC5000001" }]);
});

test("the events recipe prints the documents with events, and exits 1 for a bad one", async () => {
  const input =
    '{"id":"a","text":"TGF-beta induces the expression of Foxp3."}\n{"id":"b","text":"It rained."}\n{"id":"c"}\n';
  const { status, stdout } = await litmill(["run", "events"], { input });
  expect([status, parseJsonLines(stdout).map(({ id }) => id)]).toEqual([1, ["a"]]);
});

test.each([
  [["weekly"], "the shipped recipes are"],
  [["empty.mjs"], "needs a function as its default export"],
  [["recipe.txt"], "a recipe is a JavaScript module"],
  [["nightly", "mTOR"], "usage: litmill run nightly"],
  [["nightly", "mTOR", "--colour"], "Unknown option '--colour'"],
])("run %j is refused with a message", async (args, words) => {
  const { env } = await startServices();
  const { status, stderr } = await litmill(["run", ...args], {
    env,
    cwd: scratchFolder({ "empty.mjs": "", "recipe.txt": "" }),
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
