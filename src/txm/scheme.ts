// The two annotation schemes of the ITI TXM corpora: Tables 2 and 4 of that paper.

const SHARED_TYPES = [
  "Protein",
  "Complex",
  "Fragment",
  "Fusion",
  "Mutant",
  "DrugCompound",
  "ExperimentalMethod",
  "Species",
];

export const SCHEMES = {
  ppi: {
    models: ["txm-entities", "ppi"],
    types: [...SHARED_TYPES, "CellLine", "Modification", "InteractionWord"],
    relation: "PPI",
    partRelation: "FRAG",
    linkWord: "InteractionWord",
  },
  te: {
    models: ["txm-entities", "ppi", "genia"],
    types: [
      ...SHARED_TYPES,
      "Gene",
      "mRNAcDNA",
      "GOMOP",
      "Tissue",
      "Disease",
      "DevelopmentalStage",
      "ExpressionLevelWord",
    ],
    relation: "TE",
    partRelation: "CHILD-PARENT",
    linkWord: "ExpressionLevelWord",
  },
};

export type Scheme = keyof typeof SCHEMES;

/** The types whose mention is the name of one gene, or of its product. */
export const NAME_TYPES = ["Protein", "Gene", "mRNAcDNA", "GOMOP"];
export const CELL_TYPES = ["Tissue", "CellType", "CellLine"];
/** Those that no corpus teaches. */
export const RULE_TYPES = [
  "DevelopmentalStage",
  "ExperimentalMethod",
  "ExpressionLevelWord",
  "Fusion",
  "InteractionWord",
  "Modification",
];
