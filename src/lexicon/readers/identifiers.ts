import { splitIdentifier } from "../../document/identifiers.js";
import { prefixed } from "../../sources/pubtator-identifiers.js";
import { categoryOf, CHEMICAL, DISEASE, GENE, SPECIES, TISSUE } from "../categories.js";
import { badRow, type ReadingOptions } from "./reader.js";

const DATABASES = {
  [GENE]: "gene uniprot hgnc pr",
  [SPECIES]: "ncbitaxon",
  [CHEMICAL]: "chebi",
  [TISSUE]: "uberon cl bto",
  [DISEASE]: "doid mondo",
};
const MESH_BRANCHES: [treeNumber: RegExp, category: string][] = [
  [/^A\d/i, TISSUE],
  [/^(C\d|F03)/i, DISEASE],
  [/^D\d/i, CHEMICAL],
];

/** As the record spells it: `CHEBI:15377` → `chebi:15377`, and `D008099` → `mesh:D008099`. */
export function identifierOf(given: string, { prefix, type }: ReadingOptions): string {
  if (!/^\S+$/.test(given)) throw badRow(given === "" ? "the id is missing" : `the id "${given}" has a space in it`);
  const whole = prefix === undefined || given.includes(":") ? given : `${prefix.replace(/:$/, "")}:${given}`;
  const [database, accession] = splitIdentifier(prefixed(whole, type && categoryOf(type)));
  if (database === "" || accession === "") {
    throw badRow(`the id "${given}" is not DATABASE:ACCESSION; write it so, or name the database with --prefix`);
  }
  return `${database.toLowerCase()}:${accession}`;
}

/** That of the stated type, or else of the identifier's database. */
export function categoriesOf(id: string, type?: string): string[] {
  if (type) return [categoryOf(type)];
  const [database] = splitIdentifier(id);
  return Object.entries(DATABASES).flatMap(([category, names]) =>
    names.split(" ").includes(database) ? category : [],
  );
}

export function meshCategories(treeNumbers: string[]): string[] {
  return MESH_BRANCHES.filter(([branch]) => treeNumbers.some((number) => branch.test(number))).map(([, name]) => name);
}
