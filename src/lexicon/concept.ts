/** How a name stands to its concept, strongest first. The letters are what a lexicon file stores. */
export const STANDINGS = {
  /** A gene's name in a user's table, which overrules the databases. */
  own: "o",
  symbol: "s",
  name: "n",
  /** What a species is called in English. */
  common: "c",
  synonym: "y",
  acronym: "a",
  /** Of a taxon above the species. */
  group: "g",
  related: "r",
};

export type Standing = keyof typeof STANDINGS;

export interface Name {
  text: string;
  standing: Standing;
}

/** What is known of a concept besides its names. Several lexicons may each know a part. */
export interface Facts {
  /** The taxon that a gene belongs to, or the species that a strain or subspecies belongs to. */
  species?: string;
  symbol?: string;
  /** NCBI's `type_of_gene`. */
  geneType?: string;
  /** A chromosome band, such as `14q32.33`. */
  location?: string;
  /** The telling words of a gene's names, with spaces between. */
  words?: string;
  /** How many papers NCBI links to the gene. */
  papers?: number;
  /** RefSeq accessions. */
  rna?: string;
  protein?: string;
}

/** What one row or stanza says of a concept. Statements about the same `id` add up. */
export interface Entry {
  /** With its prefix: `gene:207`. */
  id: string;
  /** See categories.ts. */
  categories?: string[];
  names?: Name[];
  facts?: Facts;
}
