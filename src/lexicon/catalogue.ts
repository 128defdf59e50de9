import type { LexiconService } from "../sources/services/options.js";
import type { About } from "./schema.js";

/** A lexicon that `litmill lexicon download` can make. */
export interface Offer extends Pick<About, "credit" | "licence"> {
  service: LexiconService;
  /** Below the service's base URL. `YEAR` stands for the newest year that the service has. */
  path: string;
  /** Of a list of genes: the species as a text names it. */
  species?: string;
  /** The file covers every species, and is cut down to those whose genes a lexicon lists. */
  allSpecies?: boolean;
}

const NCBI = { service: "ncbiFiles", licence: "public domain" } as const;
const GENE = { ...NCBI, credit: "NCBI Gene, U.S. National Library of Medicine" };

const genes = (species: string, file: string): Offer => ({
  ...GENE,
  species,
  path: `gene/DATA/GENE_INFO/${file}.gene_info.gz`,
});

export const CATALOGUE: Record<string, Offer> = {
  "human-genes": genes("9606", "Mammalia/Homo_sapiens"),
  "mouse-genes": genes("10090", "Mammalia/Mus_musculus"),
  "rat-genes": genes("10116", "Mammalia/Rattus_norvegicus"),
  "cow-genes": genes("9913", "Mammalia/Bos_taurus"),
  "pig-genes": genes("9823", "Mammalia/Sus_scrofa"),
  "chicken-genes": genes("9031", "Non-mammalian_vertebrates/Gallus_gallus"),
  "frog-genes": genes("8355", "Non-mammalian_vertebrates/Xenopus_laevis"),
  "zebrafish-genes": genes("7955", "Non-mammalian_vertebrates/Danio_rerio"),
  "fly-genes": genes("7227", "Invertebrates/Drosophila_melanogaster"),
  "worm-genes": genes("6239", "Invertebrates/Caenorhabditis_elegans"),
  "yeast-genes": genes("4932", "Fungi/Saccharomyces_cerevisiae"),
  "arabidopsis-genes": genes("3702", "Plants/Arabidopsis_thaliana"),
  "ecoli-genes": genes("562", "Archaea_Bacteria/Escherichia_coli_str._K-12_substr._MG1655"),
  refseq: { ...GENE, path: "gene/DATA/gene2refseq.gz", allSpecies: true },
  "gene-papers": { ...GENE, path: "gene/DATA/gene2pubmed.gz", allSpecies: true },
  taxonomy: {
    ...NCBI,
    path: "pub/taxonomy/taxdump.tar.gz",
    credit: "NCBI Taxonomy, U.S. National Library of Medicine",
  },
  chebi: { service: "chebiFiles", path: "ontology/chebi.obo.gz", credit: "ChEBI, EMBL-EBI", licence: "CC BY 4.0" },
  mesh: {
    service: "meshFiles",
    path: "xmlmesh/descYEAR.gz",
    credit: "MeSH, courtesy of the U.S. National Library of Medicine",
    licence: "NLM's terms and conditions",
  },
};
