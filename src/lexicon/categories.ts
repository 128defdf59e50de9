export const GENE = "gene";
export const SPECIES = "species";
export const CHEMICAL = "chemical";
export const TISSUE = "tissue";
export const DISEASE = "disease";

/** Entity types, in lower case and without marks, that corpora and models use for the same things. */
const TYPES = {
  [GENE]:
    "protein gomop mrnacdna geneorgeneproduct geneprotein geneorprotein geney genen generif stargene dna rna mrna",
  [SPECIES]: "organism organismtaxon speciesword taxon ncbitaxon",
  [CHEMICAL]: "drugcompound simplechemical chemicalentity drug compound smallmolecule chebi",
  [TISSUE]:
    "anatomy anatomicalsystem organ multitissuestructure developinganatomicalstructure organismsubdivision organismsubstance cell celltype cellularcomponent cellcomponent",
  [DISEASE]: "diseaseorphenotypicfeature specificdisease diseaseclass cancer",
};

const CATEGORIES = new Map(
  Object.entries(TYPES).flatMap(([category, types]) => types.split(" ").map((type) => [type, category] as const)),
);

/** `Simple_chemical` → `simplechemical` */
export function plainType(type: string): string {
  return type
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The part of a lexicon in which entities of a type are looked up. Any other type is a category by itself. */
export function categoryOf(type: string): string {
  const plain = plainType(type);
  return CATEGORIES.get(plain) ?? plain;
}
