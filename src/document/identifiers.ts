import type { Entity } from "./record.js";

/** What an entity's `norms` and `species` say, less the marks of the TXM scheme. */
export interface Grounding {
  /** Identifiers of the thing itself, such as `gene:6774`. */
  ids: string[];
  /** An NCBI Taxonomy id, without a prefix. */
  species?: string;
  /** The text leaves the species open, and the identifiers are those of the human form: "(gen)" in the scheme. */
  speciesAssumed?: boolean;
}

export const TAXON_PREFIX = "ncbitaxon:";
const GENERAL = /\s*\(gen\)$/;
const ORGANISM_TYPE = /^(species|organism)(taxon|word)?$/i;

/** `gene:6774` → `["gene", "6774"]`. An identifier that names no database has `""` for it. */
export function splitIdentifier(id: string): [database: string, accession: string] {
  const colon = id.indexOf(":");
  return [id.slice(0, Math.max(colon, 0)), id.slice(colon + 1)];
}

/** A bare prefix is no identifier, and a taxon identifies only an organism: for a protein it is the host species. */
export function groundingOf({ type, norms = [], species }: Entity): Grounding {
  const found = norms.map((norm) => norm.replace(GENERAL, "")).filter((id) => splitIdentifier(id)[1] !== "");
  const isHost = (id: string): boolean => id.startsWith(TAXON_PREFIX) && !ORGANISM_TYPE.test(type);
  const taxon = /\d+/.exec(String(species ?? found.find(isHost)))?.[0];
  return {
    ids: [...new Set(found.filter((id) => !isHost(id)))],
    ...(taxon && { species: taxon }),
    ...([...norms, String(species)].some((value) => GENERAL.test(value)) && { speciesAssumed: true }),
  };
}
