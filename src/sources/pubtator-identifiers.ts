import { splitIdentifier, TAXON_PREFIX } from "../document/identifiers.js";
import type { Entity } from "../document/record.js";

const TAXON = /\(tax:(\d+)\)/gi;
// `c|SUB|C|444+62|A` is one identifier of a variant, though `|` and `+` join other identifiers.
const VARIANT = /^(tmVar:)?[cgprmn]?\|[a-z]+\d*\|/i;
/** tmVar lists the diseases of a variant so. They are no identifiers of the mention, and keep their label. */
const DISEASE_LIST = /^Disease:/;

/** In these formats the type of a mention tells the database of a bare number. */
const NUMBERED_TYPES: [type: RegExp, prefix: string][] = [
  [/^(gene|GeneOrGeneProduct|FamilyName|GENERIF|STARGENE)$/i, "gene:"],
  [/^(species|OrganismTaxon)$/i, TAXON_PREFIX],
];
/** Six or nine digits: with seven it is a UMLS concept. */
const MESH_ID = /^[CD](\d{6}|\d{9})$/;
/** Not `Gene:`, with which tmVar names the gene that a variant lies in. */
const SPELLINGS: [database: RegExp, prefix: string][] = [
  [/^(ncbi[ _]?gene|entrez[ _]?gene|geneid)$/i, "gene:"],
  [/^(ncbi[ _]?taxon(omy)?|taxid)$/i, TAXON_PREFIX],
  [/^mesh$/i, "mesh:"],
  [/^chebi$/i, "chebi:"],
  [/^refseq$/i, "refseq:"],
];

/** The identifier with the record's prefix, where its spelling or its mention's type tells the database. */
export function prefixed(id: string, type = ""): string {
  const [database, accession] = splitIdentifier(id);
  const spelt = SPELLINGS.find(([name]) => name.test(database));
  if (spelt) return spelt[1] + accession;
  if (MESH_ID.test(id)) return `mesh:${id}`;
  return /^\d+$/.test(id) ? (NUMBERED_TYPES.find(([name]) => name.test(type))?.[1] ?? "") + id : id;
}

/** Reads PubTator's column of identifiers, which BioC files have as an infon. */
export function parseIdentifiers(column = "", type = ""): Pick<Entity, "norms" | "species"> {
  const norms = column
    .replace(TAXON, "")
    .split(";")
    .flatMap((part) => (DISEASE_LIST.test(part) ? [part] : part.split(",")))
    .flatMap((part) => (VARIANT.test(part.trim()) ? [part] : part.split(/[|+]/)))
    .map((norm) => norm.trim())
    .filter((norm) => !["", "-", "-1", "None"].includes(norm))
    .map((norm) => prefixed(norm, type));
  const species = new Set(Array.from(column.matchAll(TAXON), (match) => match[1]));
  return {
    ...(norms.length > 0 && { norms: [...new Set(norms)] }),
    ...(species.size === 1 && { species: [...species][0] }),
  };
}

/** The identifier as PubTator's corpora have it: bare, if reading it gives the prefix back. */
function bare(norm: string, read: (id: string) => string): string {
  const [, accession] = splitIdentifier(norm);
  return read(accession) === norm ? accession : norm;
}

export function formatIdentifiers({ norms = [], type }: Entity): string {
  const isVariant = norms.some((norm) => VARIANT.test(norm) || DISEASE_LIST.test(norm));
  return norms.map((norm) => bare(norm, (id) => prefixed(id, type))).join(isVariant ? ";" : ",");
}

/** Gives the identifier in a relation row as it stands in the `norms` of the document's entities. */
export function conceptNamer(entities: Entity[]): (id: string) => string {
  const norms = new Set(entities.flatMap(({ norms = [] }) => norms));
  return (id) => [id, `gene:${id}`, TAXON_PREFIX + id].find((norm) => norms.has(norm)) ?? prefixed(id);
}

export function conceptFormatter(entities: Entity[]): (concept: string) => string {
  const normOf = conceptNamer(entities);
  return (concept) => bare(concept, normOf);
}
