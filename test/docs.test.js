// Runs the manual: the examples of each page in order, in a folder of their own, against loopback services.
import { execFile } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../src/package-root.js";
import { BINARY, scratchFolder } from "./helpers/cli.js";
import { allCommands } from "./helpers/commands.js";
import { ARTICLES, PUBMED_FILE, supplyFiles } from "./helpers/manual-files.js";
import { examplesOf, PAGES, textOf } from "./helpers/manual.js";
import { startServices } from "./helpers/services/server.js";
import { rowsIn } from "./helpers/store.js";

/** The commands that do not run here, and why. Their flags are checked below all the same. */
const NOT_RUN = [
  [/^npm (start|test|link|run setup:tensorflow)\b/, "scripts/check-install.js and .ci/run install and build"],
  [/^npm run bench|^(NAME=\S+ )?bash scripts\/|\.cache\/experiments|\.\.\/data\//, "minutes to hours on ../shared"],
  [/systemd|^(systemctl|loginctl|journalctl) /, "test/schedule checks the units, and starts no daemon"],
  [/--slurm/, "test/cluster/slurm.test.js has a cluster of its own"],
  [/^litmill view \S+\.db/, "it serves until Ctrl-C, as in test/view"],
  [/^litmill (fetch --check|lexicon download)/, "they have services of their own in test/cli"],
  [/^litmill doctor$/, "test/cli/doctor.test.js runs it"],
];

/** Training is cut short: of a flag that is given twice, the last counts. */
const LITMILL = `#!/bin/sh
case "$*" in train*--ensemble*) set -- "$@" --ensemble 2 --keep 1 ;; esac
case "$1" in train) set -- "$@" --epochs 1 ;; esac
exec "$TEST_NODE" "$TEST_BINARY" "$@"
`;

const COMMANDS = await allCommands();
const isRun = ({ language, code }) =>
  language === "js" || language === "sql" || (language === "sh" && !NOT_RUN.some(([pattern]) => pattern.test(code)));

async function newWorkplace() {
  const cwd = scratchFolder({ "bin/litmill": LITMILL });
  chmodSync(join(cwd, "bin/litmill"), 0o755);
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packagePath(), join(cwd, "node_modules/litmill"));
  symlinkSync(packagePath("node_modules/highland"), join(cwd, "node_modules/highland"));
  const services = await startServices({
    articles: ARTICLES,
    files: { "updatefiles/pubmed26n1335.xml.gz": PUBMED_FILE },
  });
  const env = {
    ...{ ...process.env, ...services.env, PATH: `${cwd}/bin:${dirname(process.execPath)}:${process.env.PATH}` },
    ...{ TEST_NODE: process.execPath, TEST_BINARY: BINARY, LITMILL_LEXICONS: join(cwd, "lexicons") },
    ...Object.fromEntries(
      ["NCBI", "CHEBI", "MESH"].map((name) => [`LITMILL_${name}_FILES_URL`, "http://127.0.0.1:0/"]),
    ),
  };
  return { cwd, env };
}

/** The names and sizes of all that lies in a folder, without following links. */
function footprintOf(folder) {
  const describe = (entry, path = join(folder, entry.name)) =>
    entry.isDirectory() ? footprintOf(path) : entry.isFile() ? statSync(path).size : "";
  return readdirSync(folder, { withFileTypes: true })
    .map((entry) => `${entry.name}(${describe(entry)})`)
    .join();
}

async function runExample({ language, code, output }, workplace) {
  const { cwd } = workplace;
  await supplyFiles(cwd, language === "sql" ? "results.db" : code);
  if (language === "sql") {
    for (const query of code.split(";").slice(0, -1))
      expect(rowsIn(join(cwd, "results.db"), query), query).not.toEqual([]);
    return;
  }
  // A recipe names its file and command in its first line.
  const [, script = "example.mjs", command = `node ${script}`] = /^\/\/ (\S+), run as: (.*)/.exec(code) ?? [];
  if (language === "js") {
    writeFileSync(join(cwd, script), code);
    await supplyFiles(cwd, command);
  }
  const before = footprintOf(cwd);
  const running = promisify(execFile)("bash", ["-eo", "pipefail", "-c", language === "js" ? command : code], workplace);
  running.child.stdin.end();
  const { stdout } = await running;
  // An example that brings its own input shows its real output. Scores move with each release of a model.
  const withoutScores = (text) => text.replace(/0\.\d+/g, "").trim();
  if (output && code.startsWith("echo")) expect(withoutScores(stdout)).toBe(withoutScores(output));
  expect(stdout.length > 0 || footprintOf(cwd) !== before, `there is no result of: ${code}`).toBe(true);
}

test.each(PAGES.filter((page) => examplesOf(page).some(isRun)))(
  "the examples of %s run",
  async (page) => {
    const workplace = await newWorkplace();
    for (const example of examplesOf(page).filter(isRun)) await runExample(example, workplace);
  },
  300_000,
);

test("npm start annotates the example article", async () => {
  // Its set-up has been done by `npm test`, and would rebuild under the other tests' feet.
  const command = JSON.parse(textOf("package.json")).scripts.start.split(" && ").at(-1);
  const { stdout } = await promisify(execFile)("sh", ["-c", command], { cwd: packagePath() });
  expect(JSON.parse(stdout).events.length).toBeGreaterThan(5);
});

test.each(PAGES)("the commands, flags, scripts and JSON of %s are real", (page) => {
  const text = textOf(page).replace(/ *\\\n */g, " ");
  const { scripts } = JSON.parse(textOf("package.json"));
  for (const [, name] of text.matchAll(/npm run ([\w:]+)/g)) expect(scripts).toHaveProperty([name]);
  for (const [path] of text.matchAll(/\b(scripts|test|src|pipelines|schemas)\/[\w./-]+\.\w+/g)) {
    expect(existsSync(packagePath(path)), path).toBe(true);
  }
  for (const [, name, rest] of text.matchAll(/(?:^|`|\| |\$ )(litmill [a-z]+)([^`|#\n]*)/gm)) {
    const commands = COMMANDS.filter((command) => command.name.startsWith(name));
    // Prose may begin with the name, and a recipe has flags of its own.
    if (!rest.includes(" --") || name === "litmill run") continue;
    const known = ["--help", ...commands.flatMap(({ flags }) => flags.join(" ").split(" "))];
    expect(
      rest.match(/(?<= )--[a-z-]+/g).filter((flag) => !known.includes(flag)),
      name + rest,
    ).toEqual([]);
  }
  for (const { code } of examplesOf(page).filter(({ language }) => language === "json")) JSON.parse(code);
});

test("the manual names every command, flag, recipe, function and page", async () => {
  const manual = PAGES.map(textOf).join("\n");
  const recipes = readdirSync(packagePath("pipelines")).flatMap((name) => /(.*)\.ts$/.exec(name)?.[1] ?? []);
  const names = [
    ...COMMANDS.filter(({ name }) => name.split(" ").length === 2).map(({ name }) => name),
    ...COMMANDS.flatMap(({ flags }) => flags.map((flag) => /--[a-z-]+/.exec(flag)[0])),
    ...recipes.map((name) => `litmill run ${name}`),
  ];
  expect([...new Set(names)].filter((name) => !new RegExp(`${name}(?![a-z-])`).test(manual))).toEqual([]);
  const exported = Object.keys(await import("../dist/src/index.js"));
  expect(exported.filter((name) => !textOf("docs/library.md").includes(`\`${name}`))).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(packagePath(target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
