// Writes to .cache/data/txm the corpora that the model ppi learns from and is scored on, as relations between proteins.
import { baseRole } from "../../src/document/record.js";
import type { Document, Entity, Event, Relation } from "../../src/index.js";
import { withSentences } from "../../src/text/windows.js";
import { overlapWith } from "../../src/training/overlap.js";
import { load, save, sharedData } from "./corpus-files.js";

const PROTEINS = /^(Protein|Gene_or_gene_product|Complex|GeneOrGeneProduct|Two-component-system)$/;
const BINDINGS = /^(Binding|Dissociation)$/;
const REACTIONS = /ylation|ubiquitination|Protein_(modification|processing)/i;
const OF_A_PROTEIN =
  /domain|termin|motif|residue|amino acid|\baa|\bser|\bthr|tyr|lysine|cyst|tail|finger|helix|zipper|portion|loop|SH[23]/i;

type Pair = [type: string, first: string, second: string];

function withPairs({ id, text, meta, equivalences }: Document, entities: Entity[], pairs: Pair[]): Document {
  const ids = new Set(entities.map((entity) => entity.id));
  const once = new Map(
    pairs
      .filter(([, a, b]) => a !== b && ids.has(a) && ids.has(b))
      .reverse()
      .map((pair) => [pair.slice(1).sort().join(), pair]),
  );
  const relations = [...once.values()].map(([type, ...refs], number): Relation => {
    return { id: `R${number + 1}`, type, args: refs.map((ref, place) => ({ role: `Arg${place + 1}`, ref })) };
  });
  return {
    format: 1,
    id,
    text,
    meta,
    entities,
    relations,
    equivalences: equivalences?.filter((set) => set.every((one) => ids.has(one))),
  };
}

const proteinsOf = ({ entities = [] }: Document): Entity[] =>
  entities.filter(({ type }) => PROTEINS.test(type)).map((entity) => ({ ...entity, type: "Protein" }));

/** A denied or hedged interaction is a pair too, as in the TXM scheme. Of two kinds for one pair, the first stays. */
function pairsOfEvents({ events = [] }: Document): Pair[] {
  const byId = new Map(events.map((event) => [event.id, event]));
  const inRole = ({ args }: Event, wanted: string): string[] =>
    args.filter(({ role }) => baseRole(role) === wanted).map(({ ref }) => ref);
  const proteinsIn = (ref: string): string[] =>
    byId.has(ref) ? inRole(byId.get(ref)!, "Theme").flatMap(proteinsIn) : [ref];
  const across = (type: string, some: string[], others: string[]): Pair[] =>
    some.flatMap((a) => others.map((b): Pair => [type, a, b]));
  const pairs = events.flatMap((event) => {
    const [themes, causes] = ["Theme", "Cause"].map((role) => inRole(event, role));
    if (BINDINGS.test(event.type)) return across("PPI", themes, themes);
    const inner = byId.get(themes[0]);
    // GE09 writes "A phosphorylates B" as a regulation and a reaction on one word.
    const isEnzyme =
      REACTIONS.test(event.type) ||
      (inner &&
        REACTIONS.test(inner.type) &&
        (event.type === "Catalysis" || inner.trigger.start === event.trigger.start));
    return across(isEnzyme ? "PPI" : "Regulation", causes.flatMap(proteinsIn), themes.flatMap(proteinsIn));
  });
  return pairs.sort(([a], [b]) => a.localeCompare(b));
}

/** REL11 has the abstracts of GE09, and the same ids for their proteins. */
async function geniaWithParts(split: string): Promise<Document[]> {
  const withParts = new Map((await load(sharedData("rel11", split))).map((one) => [one.id.replace("PMID-", ""), one]));
  return (await load(sharedData("ge09", split))).map((document) => {
    const { entities = [], relations = [] } = withParts.get(document.id)!;
    const proteins = proteinsOf(document);
    const parts = entities
      .filter(({ secondary, text }) => secondary && OF_A_PROTEIN.test(text))
      .filter((part) => !proteins.some(({ start, end }) => start < part.end && part.start < end))
      .map(({ id, start, end, text }) => ({ id: `part-${id}`, type: "Fragment", start, end, text }));
    const parents = relations
      .filter(({ type }) => type === "Protein-Component")
      .map(({ args: [protein, part] }): Pair => ["FRAG", `part-${part.ref}`, protein.ref]);
    return withPairs(document, [...proteins, ...parts], [...pairsOfEvents(document), ...parents]);
  });
}

/** BioRED relates genes over a whole abstract. In each sentence, their two nearest mentions are taken to say it. */
function projected(document: Document): Document {
  const proteins = proteinsOf(document);
  const pairs = withSentences(document).sentences.flatMap(({ start, end }) =>
    (document.conceptRelations ?? []).flatMap(({ type, concepts }) => {
      const [some, others] = concepts.map((id) =>
        proteins.filter((one) => one.start >= start && one.end <= end && one.norms?.includes(id)),
      );
      const couples = some.flatMap((a) => others.map((b) => ({ a, b, gap: Math.abs(a.start - b.start) })));
      const nearest = couples.sort((x, y) => x.gap - y.gap).slice(0, 1);
      return nearest.map(({ a, b }): Pair => [type === "Bind" ? "PPI" : "Regulation", a.id, b.id]);
    }),
  );
  return withPairs(document, proteins, pairs);
}

await save("ge09-pairs", await geniaWithParts("train"));
await save("ge09-pairs-test", await geniaWithParts("devel"));
for (const corpus of ["ge13", "epi11", "id11", "pc13", "cg13"]) {
  const documents = await load(sharedData(corpus, "train"));
  await save(
    `${corpus}-pairs`,
    documents.map((one) => withPairs(one, proteinsOf(one), pairsOfEvents(one))),
  );
}
await save("biored-pairs", (await load(sharedData("biored", "train", "Train.PubTator"))).map(projected));

// The model that ppi starts from has met one abstract of AIMed, which is therefore not scored.
const wasSeen = overlapWith(
  await load(...["ge09", "ge13", "epi11", "id11"].map((corpus) => sharedData(corpus, "train"))),
);
for (const corpus of ["AIMed", "BioInfer", "HPRD50", "IEPA", "LLL"]) {
  const documents = await load(
    ...["train", "test"].map((split) => sharedData("ppi5", split, `${corpus}-${split}.xml`)),
  );
  const plain = documents
    .filter((document) => !wasSeen(document))
    .map((document) => ({
      ...document,
      entities: document.entities!.map((entity) => ({ ...entity, type: "Protein" })),
      relations: document.relations!.map((relation) => ({ ...relation, type: "PPI" })),
    }));
  await save(corpus.toLowerCase(), plain);
}
