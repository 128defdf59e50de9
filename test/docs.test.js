import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../src/package-root.js";

const PAGES = [
  "README.md",
  ...readdirSync(packagePath("docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];
const textOf = (page) => readFileSync(packagePath(page), "utf8");
const run = (...args) => promisify(execFile)(...args, { cwd: packagePath() });

const examples = ["README.md", "docs/library.md"].flatMap((page) =>
  [...textOf(page).matchAll(/```js\n([^]*?)```/g)].map(([, code], index) => [page, index + 1, code]),
);

test.each(examples)("%s: example %i runs, and finds events", async (_page, _number, code) => {
  const { stdout } = await run(process.execPath, ["--input-type=module", "--eval", code]);
  expect(stdout).toMatch(/Phosphorylation|^\[ [1-9]\d* \]/);
});

test("npm start annotates the example article", async () => {
  // Its set-up has been done by `npm test`, and would rebuild under the other tests' feet.
  const command = JSON.parse(textOf("package.json")).scripts.start.split(" && ").at(-1);
  const { stdout } = await run("sh", ["-c", command]);
  expect(JSON.parse(stdout).events.length).toBeGreaterThan(5);
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(packagePath(dirname(page), target)))).toEqual([]);
});
