/** `database:value(description)`, with quotation marks around a part that has a reserved character. */
export function field(database: string, value: string, description?: string): string {
  const part = (text: string): string => {
    const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
    return /[|():"\\]|^-?$/.test(line) ? `"${line.replace(/["\\]/g, "\\$&")}"` : line;
  };
  return `${part(database)}:${part(value)}${description === undefined ? "" : `(${part(description)})`}`;
}

const term = (number: string, name: string): string => field("psi-mi", `MI:${number}`, name);

export const TERMS = {
  textMining: term("0110", "text mining"),
  association: term("0914", "association"),
  physicalAssociation: term("0915", "physical association"),
  directInteraction: term("0407", "direct interaction"),
  matrixExpansion: term("1061", "matrix expansion"),
  enzyme: term("0501", "enzyme"),
  enzymeTarget: term("0502", "enzyme target"),
  unspecifiedRole: term("0499", "unspecified role"),
  unknownParticipant: term("0329", "unknown participant"),
};

/** By the event's type in lower case. */
export const REACTIONS = new Map(
  Object.entries({
    acetylation: "0192",
    deacetylation: "0197",
    dephosphorylation: "0203",
    deubiquitination: "0204",
    hydroxylation: "0210",
    methylation: "0213",
    phosphorylation: "0217",
    ubiquitination: "0220",
    deglycosylation: "0558",
    glycosylation: "0559",
    sumoylation: "0566",
    demethylation: "0871",
  }).map(([type, number]) => [type, term(number, `${type} reaction`)]),
);

/** Corpora call a gene and its product by one type. What interacts is the protein. */
export const INTERACTOR_TYPES: [entityType: RegExp, term: string][] = [
  [
    /^(protein|individual_protein|gene|gene_?or_?gene_?product|gomop|fragment|mutant|fusion)$/i,
    term("0326", "protein"),
  ],
  [/^(protein_)?complex$/i, term("0315", "protein complex")],
  [/^(simple_)?chemical(entity)?$|^drug(compound)?$/i, term("0328", "small molecule")],
  [/^(rna|mrnacdna)$/i, term("0320", "ribonucleic acid")],
];

/** The names that PSI-MI has for the record's prefixes, the preferred identifier first. */
export const DATABASES = new Map(
  Object.entries({
    uniprot: "uniprotkb",
    refseq: "refseq",
    gene: "entrez gene/locuslink",
    chebi: "chebi",
    mesh: "mesh",
  }),
);
