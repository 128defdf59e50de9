// Writes the public entity corpora to .cache/data/txm, with the types of the model txm-entities.
import { readdirSync } from "node:fs";
import type { Document } from "../../src/index.js";
import { documentOf, load, retyped, save, sharedData } from "./corpus-files.js";
import { craft, geniaTerms, jnlpba, linnaeus } from "./foreign-corpora.js";

const named = (type: string, names: string): Record<string, string> =>
  Object.fromEntries(names.split(" ").map((name) => [name, type]));

const CDR = { Chemical: "DrugCompound", Disease: "Disease" };
const GENES = { Gene: "GOMOP", DomainMotif: "Fragment" };
const TMVAR = {
  ...named("Mutant", "DNAMutation ProteinMutation OtherMutation DNAAllele ProteinAllele AcidChange SNP"),
  ...{ Gene: "GOMOP", Disease: "Disease", Species: "Species" },
};
// BioRED's genes include families, so they are left out.
const BIORED = {
  ...{ ChemicalEntity: "DrugCompound", DiseaseOrPhenotypicFeature: "Disease" },
  ...{ OrganismTaxon: "Species", SequenceVariant: "Mutant" },
};

const CONVERSIONS: [name: string, archive: string, files: string[], types: Record<string, string>][] = [
  ["bc5cdr-train", "bc5cdr", ["CDR_TrainingSet.PubTator.txt", "CDR_DevelopmentSet.PubTator.txt"], CDR],
  ["bc5cdr-test", "bc5cdr", ["CDR_TestSet.PubTator.txt"], CDR],
  ["ncbi-disease-train", "ncbi-disease", ["train", "devel"], { "*": "Disease" }],
  ["ncbi-disease-test", "ncbi-disease", ["test"], { "*": "Disease" }],
  ["anatem-train", "anatem", ["standoff/train", "standoff/devel"], { "*": "Tissue" }],
  ["anatem-test", "anatem", ["standoff/test"], { "*": "Tissue" }],
  ["nlm-gene-train", "nlm-gene", ["NLMgene_Train.PubTator"], GENES],
  ["nlm-gene-test", "nlm-gene", ["NLMgene_Test.PubTator"], GENES],
  ["gnormplus-train", "gnormplus", ["GNormPlus_Train.PubTator"], GENES],
  ["gnormplus-test", "gnormplus", ["GNormPlus_Test.PubTator"], GENES],
  ["tmvar3-train", "tmvar3", ["tmVar3_Train.PubTator"], TMVAR],
  ["tmvar3-test", "tmvar3", ["tmVar3_Test.PubTator"], TMVAR],
  ["biored-train", "biored", ["train/Train.PubTator"], BIORED],
];
for (const [name, archive, files, types] of CONVERSIONS) {
  const documents = await load(...files.map((file) => sharedData(archive, file)));
  const once = new Map(documents.map((document) => [document.text, retyped(document, types)]));
  await save(name, [...once.values()]);
}

/** A corpus that is learned quickly goes mostly into a second file, of which each epoch draws only a part. */
async function saveInTwo(name: string, documents: Document[]): Promise<void> {
  const isDrawn = (index: number): boolean => index % 5 > 0;
  await save(
    `${name}-train`,
    documents.filter((_, index) => !isDrawn(index)),
  );
  await save(
    `${name}-more`,
    documents.filter((_, index) => isDrawn(index)),
  );
}

// The term corpus has no split, so the abstracts of GE09 devel score its complexes and domains.
const scoring = new Set(readdirSync(sharedData("ge09", "devel")).map((file) => file.split(".")[0]));
const terms = await geniaTerms();
await save(
  "genia-term-test",
  terms.filter(({ meta }) => scoring.has(meta!.pmid!)),
);
await saveInTwo(
  "jnlpba",
  terms.filter(({ meta }) => !scoring.has(meta!.pmid!)),
);
await save("jnlpba-test", await jnlpba("test"));

/** Most paragraphs name no species. One in four of those is enough to learn from. */
function tellingParagraphs({ id, text, meta, entities = [] }: Document): Document[] {
  return [...text.matchAll(/.+/g)].flatMap(({ 0: paragraph, index }, number) => {
    const mentions = entities
      .filter(({ start, end }) => start >= index && end <= index + paragraph.length)
      .map((entity) => ({ ...entity, start: entity.start - index, end: entity.end - index }));
    return mentions.length > 0 || number % 4 === 0 ? [documentOf(`${id}-${number}`, paragraph, mentions, meta)] : [];
  });
}
await saveInTwo("linnaeus", linnaeus("train", "devel").flatMap(tellingParagraphs));
await save("linnaeus-test", linnaeus("test"));

await save("craft-chebi-test", craft("test", "CHEBI", "DrugCompound"));
await save("craft-uberon-test", craft("test", "UBERON", "Tissue"));
