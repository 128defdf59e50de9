import { join } from "node:path";
import { expect, test } from "vitest";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { spellRelations, tagged } from "../helpers/tagged.js";
import { toJsonLines, toyVectors } from "../helpers/toy-corpus.js";
import { writeAll } from "../helpers/writing.js";

const SAYINGS = [
  ["binds", { IsPositive: "Positive", IsDirect: "Direct" }],
  ["avoids", { IsPositive: "Negative", IsDirect: "Direct" }],
  ["joins", { IsPositive: "Positive", IsDirect: "NotDirect" }],
  ["and", undefined],
];

/** The unannotated paragraph has a binding without a relation, which must not be learned from. */
function paper(number) {
  const [word, properties] = SAYINGS[number % SAYINGS.length];
  const unread = "\n{Protein C} binds {Protein D}.";
  const document = tagged(`{Protein A${number}} ${word} {Protein B}.${unread.repeat(3)}`, { id: `d${number}` });
  const refs = number % 8 < 4 ? ["T1", "T2"] : ["T2", "T1"];
  const args = refs.map((ref, place) => ({ role: `Arg${place + 1}`, ref }));
  document.skipped = [{ start: document.text.indexOf("\n") + 1, end: document.text.length }];
  return { ...document, relations: properties ? [{ id: "R1", type: "PPI", args, properties }] : [] };
}

test("train learns relations and their properties from TXM XML, and the recipe uses them", async () => {
  const { text } = await writeAll(
    Array.from({ length: 48 }, (_, number) => paper(number)),
    "txm",
  );
  const folder = scratchFolder({ "corpus.xml": text, "words.vec": toyVectors() });
  const model = join(folder, "own");
  const settings = "--undirected PPI --units 16 --layers 1 --batch 6 --epochs 20 --dropout 0.1 --validation 0".split(
    " ",
  );
  const trained = await litmill([
    "train",
    join(folder, "corpus.xml"),
    "--out",
    model,
    "--vectors",
    join(folder, "words.vec"),
    ...settings,
  ]);
  expect(trained.status, trained.stderr).toBe(0);

  const input = toJsonLines([100, 101, 102, 103].map(paper));
  const { stdout } = await litmill(["run", "ppi", "--given-entities", "--model", model, "--to", "jsonl"], { input });
  expect(parseJsonLines(stdout).map(spellRelations)).toEqual([
    ["PPI(A100, B) Positive Direct Proven InteractionWordEntity=binds"],
    ["PPI(A101, B) Negative Direct Proven"],
    ["PPI(A102, B) Positive NotDirect Proven"],
    [],
  ]);
});
