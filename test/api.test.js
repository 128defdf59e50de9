// What users may rely on. A change of these snapshots may add lines, and must keep the others working.
import { expect, test } from "vitest";
import { declaredApi } from "./helpers/declared-api.js";
import { allCommands, allRecipes } from "./helpers/commands.js";

const api = declaredApi();

test("the library's exports and their types are the released ones", async () => {
  await expect(`${api.lines.join("\n")}\n`).toMatchFileSnapshot("api/library.txt");
});

test("the declarations need no types but Node's", () => {
  const packages = api.files.flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []);
  expect(new Set(packages)).toEqual(new Set(["typescript", "@types/node", "undici-types"]));
});

test("the commands and recipes, their arguments and their flags are the released ones", async () => {
  const lines = [...(await allCommands()), ...(await allRecipes())].flatMap(({ name, usage, flags }) => [
    `${name} ${usage}`,
    ...flags.map((flag) => `  ${flag}`),
  ]);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("api/commands.txt");
});
