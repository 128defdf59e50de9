// Scores `normalize` on the test sets, and measures what lexicons cost to open.
import { load } from "../../scripts/txm/corpus-files.js";
import { groundingOf } from "../../src/document/identifiers.js";
import { curate, type Document, type Entity, extract, normalize, scoreDocuments } from "../../src/index.js";
import { Lexicons } from "../../src/lexicon/lexicons.js";
import { lexiconFiles } from "../../src/lexicon/locations.js";
import { normalizeDocument } from "../../src/normalize/normalizer.js";
import { speciesOf } from "../../src/normalize/species-names.js";
import { printTable } from "../support.js";
import { figures, percent, QUIET, sharedLexicons, through, txmCorpus } from "./support.js";

const shared = sharedLexicons();
const withEntities = (document: Document, change: (entities: Entity[]) => Entity[]): Document => ({
  ...document,
  entities: change(document.entities ?? []),
});
const unlinked = (document: Document): Document =>
  withEntities(document, (entities) => entities.map((entity) => ({ ...entity, norms: undefined, species: undefined })));

const busy = (await load(txmCorpus("nlm-gene-train"))).map(unlinked);
const [memory, started] = [process.memoryUsage.rss(), performance.now()];
const lexicons = new Lexicons(lexiconFiles(shared));
const milliseconds = Math.round(performance.now() - started);
for (const document of busy) normalizeDocument(document, lexicons, () => {});
const megabytes = Math.round((process.memoryUsage.rss() - memory) / 1e6);
printTable(
  ["Lexicons", "ms to open", "MB more after 450 abstracts"],
  [[lexiconFiles(shared).length, milliseconds, megabytes]],
);

/** The share of gold mentions with an identifier for which `isRight` holds of the answer at the same span. */
function accuracy(
  gold: Document[],
  answers: Document[],
  isRight: (gold: string[], answers: Entity[]) => boolean | undefined,
): string {
  const verdicts = gold.flatMap(({ entities = [] }, index) =>
    entities
      .filter(({ norms }) => norms?.length)
      .flatMap(
        ({ norms, start, end }) =>
          isRight(
            norms!,
            answers[index].entities!.filter((one) => one.start === start && one.end === end),
          ) ?? [],
      ),
  );
  return percent(verdicts.filter(Boolean).length, verdicts.length);
}
const hasId = (gold: string[], answers: Entity[]): boolean =>
  answers.some((answer) => groundingOf(answer).ids.some((id) => gold.includes(id)));
function hasHost([id]: string[], answers: Entity[]): boolean | undefined {
  const { species } = lexicons.facts(id);
  return species === undefined
    ? undefined
    : answers.some((one) => groundingOf(one).species === speciesOf(species, lexicons));
}

const TRIALS = [
  { data: "GNormPlus test", corpus: "gnormplus-test", type: "GOMOP", models: ["txm-entities", "proteins"] },
  { data: "NLM-Gene test", corpus: "nlm-gene-test", type: "GOMOP", models: ["txm-entities", "proteins"] },
  { data: "LINNAEUS test", corpus: "linnaeus-test", type: "Species", models: ["txm-entities"] },
  { data: "CRAFT test, ChEBI", corpus: "craft-chebi-test", type: "DrugCompound", models: ["txm-entities"] },
];
const rows: string[][] = [];
for (const { data, corpus, type, models } of TRIALS) {
  const gold = await load(txmCorpus(corpus));
  async function score(mentions: string, documents: Document[], lexicons: string[]): Promise<Document[]> {
    const answers = await through(documents, normalize({ ...QUIET, lexicons }));
    const { total } = scoreDocuments(gold, answers, { task: "norms" });
    rows.push([data, mentions, lexicons.length > 0 ? "shared" : "starter", ...figures(total), "", ""]);
    return answers;
  }
  for (const model of models) {
    const tagged = await through(gold, extract({ ...QUIET, models: [model] }));
    const ofType = tagged.map((one) =>
      withEntities(one, (all) => all.filter((entity) => model === "proteins" || entity.type === type)),
    );
    await score(`\`${model}\``, ofType, shared);
    if (model === models[0] && type === "GOMOP") await score(`\`${model}\``, ofType, []);
  }
  if (type === "GOMOP") {
    await score("`run tissue-expression`", await through(gold, curate({ ...QUIET, scheme: "te" })), shared);
  }
  const answers = await score("gold", gold.map(unlinked), shared);
  rows.at(-1)!.splice(-2, 2, accuracy(gold, answers, hasId), type === "GOMOP" ? accuracy(gold, answers, hasHost) : "");
}
printTable(["Data", "Mentions", "Lexicons", "P", "R", "F", "Mentions right", "Hosts right"], rows);
