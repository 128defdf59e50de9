// Prints a seeded sample of what the rules mark in the shared articles, to be judged by eye: sample.js [SIZE] [SEED]
import { curate, type Document, type Entity, read } from "../../src/index.js";
import { listAt } from "../../src/model/collections.js";
import { Random } from "../../src/model/random.js";
import { sharedData } from "../support.js";
import { QUIET, through } from "./support.js";

const [size = 20, seed = 1] = process.argv.slice(2).map(Number);
// Odd seeds and even seeds draw on different articles, so that rules can be mended on one half and judged on the other.
const articles = ((await read(sharedData("jats")).toArray()) as Document[]).filter(
  (_, index) => index % 2 === seed % 2,
);
const items = new Map<string, string[]>();

function shown({ text, sentences }: Document, marked: Entity[], margin: number): string {
  const inOrder = marked.toSorted((a, b) => a.start - b.start);
  const [first, last] = [inOrder[0], inOrder.at(-1)!].map((one) => sentences!.find(({ end }) => end >= one.end)!);
  let at = Math.max(first.start, inOrder[0].start - margin);
  const pieces = inOrder.map(
    ({ start, end }) => `${text.slice(at, Math.max(at, start))}«${text.slice(start, (at = end))}»`,
  );
  return pieces.join("") + text.slice(at, Math.min(last.end, at + margin));
}

for (const scheme of ["ppi", "te"] as const) {
  for (const document of await through(articles, curate({ ...QUIET, scheme }))) {
    const entities = new Map(document.entities!.map((entity) => [entity.id, entity]));
    for (const entity of entities.values()) {
      const kind = entity.discontinuous ? "discontinuous" : entity.type;
      if (entity.source!.startsWith("rule:") || kind === "GOMOP")
        listAt(items, kind).push(shown(document, [entity], 30));
    }
    for (const { type, args, properties = {}, attributes = [] } of document.relations!) {
      const ends = args.map(({ ref }) => entities.get(ref)!);
      listAt(items, type).push(`${Object.values(properties).join(" ")}: ${shown(document, ends, 90)}`);
      for (const { name, ref } of attributes)
        listAt(items, name).push(shown(document, [...ends, entities.get(ref)!], 40));
    }
  }
}
for (const [kind, all] of [...items].sort()) {
  const distinct = [...new Set(all)];
  console.log(`\n## ${kind}: ${distinct.length}\n${new Random(seed).shuffled(distinct).slice(0, size).join("\n")}`);
}
