import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { litmill, scratchFolder } from "../helpers/cli.js";
import { annotated, toJsonLines, toyCorpus, toyVectors } from "../helpers/toy-corpus.js";

const input = toJsonLines([
  annotated("d", "Nothing here. [T1 Protein <b>&] [E1 Binding binds] [T2 Protein Bad].", { E1: "Theme:T1 Theme2:T2" }),
]);

test.each([
  ["1mha", 1],
  ["attention", 4],
])("%s draws %i grids, in each row of which the eight heads sum to 8", async (architecture, layers) => {
  const cwd = scratchFolder({ "corpus.jsonl": toJsonLines(toyCorpus(6)), "words.vec": toyVectors() });
  await litmill(`train corpus.jsonl --vectors words.vec --epochs 1 --architecture ${architecture} -o m`.split(" "), {
    cwd,
  });
  const { stdout } = await litmill(["attention", "-", "-m", "m", "--mention", "Bad"], { cwd, input });

  const texts = [];
  const parser = new SaxesParser();
  parser.on("text", (text) => texts.push(text));
  parser.write(stdout).close();
  expect(texts.filter((text) => text === "<b>&")).toHaveLength(2 * layers);
  const weights = texts.filter((text) => /^\d\.\d{3}$/.test(text)).map(Number);
  expect(weights).toHaveLength(layers * 4 * 4);
  while (weights.length > 0) expect(weights.splice(0, 4).reduce((a, b) => a + b)).toBeCloseTo(8, 1);

  const absent = await litmill(["attention", "-", "-m", "m", "--mention", "Myc"], { cwd, input });
  expect([absent.status, absent.stderr]).toEqual([2, expect.stringMatching(/document d: it has no .* with Myc/)]);
});

test("a model without attention is refused", async () => {
  expect((await litmill(["attention", "-", "-m", "genia"], { input })).stderr).toContain(
    "bilstm, which has no attention",
  );
});
