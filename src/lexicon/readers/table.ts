// A user's own table of identifiers and names.
import { LitmillError } from "../../document/errors.js";
import type { InputFile } from "../../sources/input/file.js";
import { GENE } from "../categories.js";
import type { Name, Standing } from "../concept.js";
import { categoriesOf, identifierOf, meshCategories } from "./identifiers.js";
import { badRow, type Reading } from "./reader.js";
import { eachRow, findHeader, headerlessLayout, type Layout } from "./rows.js";

const ID = ["id", "identifier", "accession", "curie", "meshid"];
const NAME = ["name", "label", "term", "symbol", "meshname"];
const SYNONYMS = ["synonyms", "synonym", "aliases", "alias"];
const SPECIES = ["species", "taxon", "taxid"];
const TREE_NUMBERS = ["treenumber", "treenumbers", "meshtreenumber"];

const hasIdAndName = (columns: string[]): boolean =>
  [ID, NAME].every((names) => names.some((name) => columns.includes(name)));

export function tableLayout(start: string, { columns }: Reading): Layout | undefined {
  const layout = findHeader(start, hasIdAndName) ?? (columns && headerlessLayout(start, columns));
  if (layout && !hasIdAndName(layout.columns)) throw new LitmillError("BAD_OPTION", "--columns must name id and name");
  return layout;
}

function speciesOf(cell: string): string | undefined {
  const taxon = /^(?:\w+:)?(\d+)$/.exec(cell)?.[1];
  if (cell !== "" && !taxon) throw badRow(`the species must be an NCBI Taxonomy id such as 9606, not "${cell}"`);
  return taxon;
}

export function readTable(file: InputFile, layout: Layout, reading: Reading): Promise<void> {
  return eachRow(file, layout, reading, (row) => {
    const type = row("type") || reading.type;
    const id = identifierOf(row(...ID), { ...reading, type });
    if (row(...NAME) === "") throw badRow(`${id} has no name`);
    const treeNumbers = row(...TREE_NUMBERS);
    const categories = treeNumbers ? meshCategories(treeNumbers.split(/\s*\|\s*/)) : categoriesOf(id, type);
    const named = (text: string, standing: Standing): Name => ({
      text,
      standing: categories.includes(GENE) ? "own" : standing,
    });
    const synonyms = row(...SYNONYMS).split("|");
    const names = [named(row(...NAME), "name"), ...synonyms.map((text) => named(text, "synonym"))];
    const species = speciesOf(row(...SPECIES));
    reading.collection.add({ id, categories, names, facts: species === undefined ? undefined : { species } });
  });
}
