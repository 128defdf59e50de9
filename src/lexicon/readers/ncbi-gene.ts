// NCBI Gene's tables: gene_info, gene2refseq and gene2pubmed.
import type { InputFile } from "../../sources/input/file.js";
import { GENE } from "../categories.js";
import type { Collection } from "../collection.js";
import type { Name, Standing } from "../concept.js";
import { badRow, type Reading } from "./reader.js";
import { eachRow, type Layout, type Row } from "./rows.js";

const PROTEIN_COLUMN = "proteinaccessionversion";
const NAMELESS = /^(uncharacteri[sz]ed|hypothetical|LOW QUALITY PROTEIN|RIKEN cDNA|predicted gene)/i;
/** What a spreadsheet makes of symbols such as SEPT2 and MARCH1. */
const DATE = /^(\d{1,2}-(Mar|Sep|Dec|Oct)|\d{4}-\d\d-\d\d)$/i;

export function isGeneTable(columns: string[]): boolean {
  const kinds = ["symbol", PROTEIN_COLUMN, "pubmedid"];
  return columns.includes("taxid") && columns.includes("geneid") && kinds.some((kind) => columns.includes(kind));
}

const stated = (cell: string): string | undefined => (cell === "-" || cell === "" ? undefined : cell);

function namesIn(cell: string, standing: Standing): Name[] {
  const texts = (stated(cell)?.split("|") ?? []).filter((text) => !NAMELESS.test(text));
  return texts.flatMap((text): Name[] => {
    // Texts leave out the remarks of a name such as "chemokine (C-C motif) ligand 2".
    const bare = text.replace(/ \([^()]*\)(?=[ ,]|$)/g, "");
    return [{ text, standing }, ...(bare === text ? [] : [{ text: bare, standing: "related" as const }])];
  });
}

function addGene(id: string, row: Row, collection: Collection): void {
  const [symbol, geneType] = [stated(row("symbol")), stated(row("typeofgene"))];
  if (symbol === undefined) throw badRow("the gene has no symbol");
  if (DATE.test(symbol)) throw badRow(`the symbol is the date ${symbol}; use the file as NCBI gives it`);
  // A placeholder, and regulatory regions, which outnumber the genes and have no names of their own.
  if (symbol === "NEWENTRY" || geneType === "biological-region") return;
  const names = [
    ...namesIn(symbol, "symbol"),
    ...namesIn(row("symbolfromnomenclatureauthority"), "symbol"),
    ...namesIn(row("description"), "name"),
    ...namesIn(row("fullnamefromnomenclatureauthority"), "name"),
    ...namesIn(row("synonyms"), "synonym"),
    ...namesIn(row("locustag"), "synonym"),
    ...namesIn(row("otherdesignations"), "related"),
  ];
  const location = /^[\dXY]+[pq][\d.]*/.exec(row("maplocation"))?.[0];
  collection.add({ id, categories: [GENE], names, facts: { species: row("taxid"), symbol, geneType, location } });
}

/** Of a gene's isoforms: curated before predicted, coding before not, and then the one that RefSeq had first. */
function principal(earlier: string | undefined, cell: string): string | undefined {
  const accession = /^[A-Z]{2}_\d+/.exec(cell.toUpperCase())?.[0];
  if (!accession || !earlier) return accession ?? earlier;
  const order = (id: string): string => id.slice(0, 3) + id.slice(3).padStart(12);
  return order(accession) < order(earlier) ? accession : earlier;
}

function addAccessions(id: string, row: Row, collection: Collection): void {
  if (row("status").toUpperCase() === "SUPPRESSED") return;
  const earlier = collection.factsOf(id);
  const rna = principal(earlier.rna, row("rnanucleotideaccessionversion"));
  const protein = principal(earlier.protein, row(PROTEIN_COLUMN));
  if (rna ?? protein) collection.add({ id, facts: { rna, protein } });
}

/** Only the count is kept, as a measure of which gene a shared name more likely means. */
function addPaper(id: string, _row: Row, collection: Collection): void {
  collection.add({ id, facts: { papers: (collection.factsOf(id).papers ?? 0) + 1 } });
}

export function readGeneTable(file: InputFile, layout: Layout, reading: Reading): Promise<void> {
  const has = (column: string): boolean => layout.columns.includes(column);
  const add = has(PROTEIN_COLUMN) ? addAccessions : has("symbol") ? addGene : addPaper;
  return eachRow(file, layout, reading, (row) => {
    const [taxon, gene] = [row("taxid"), row("geneid")];
    if (!/^\d+$/.test(taxon) || !/^\d+$/.test(gene)) {
      throw badRow(`tax_id and GeneID must be whole numbers, not "${taxon.slice(0, 40)}" and "${gene.slice(0, 40)}"`);
    }
    if (reading.species?.includes(taxon) ?? true) add(`gene:${gene}`, row, reading.collection);
  });
}
