// NCBI Taxonomy's dump: names.dmp and nodes.dmp.
import { LitmillError } from "../../document/errors.js";
import { TAXON_PREFIX } from "../../document/identifiers.js";
import type { InputFile } from "../../sources/input/file.js";
import { SPECIES } from "../categories.js";
import type { Collection } from "../collection.js";
import type { Standing } from "../concept.js";
import { badRow, eachLine, type Reading } from "./reader.js";

/** The classes that are left out are citations, culture numbers, and names that cover more or less than the taxon. */
const NAME_CLASSES = new Map<string, Standing>([
  ["scientific name", "name"],
  ["genbank common name", "common"],
  ["common name", "common"],
  ["blast name", "common"],
  ["genbank acronym", "acronym"],
  ["acronym", "acronym"],
  ...["synonym", "genbank synonym", "equivalent name", "anamorph", "genbank anamorph", "teleomorph"].map(
    (nameClass) => [nameClass, "synonym"] as const,
  ),
]);
/** Half of all names are labels of samples and isolates, or have an author and year, and no text uses them. */
const LABEL =
  /\b(sp|cf|aff|nr|gen)\.|uncultured|unidentified|unclassified|environmental|[('"]|\b(1[789]|20)\d\d$|(bacterium|symbiont|archaeon|endophyte|phytoplasma|vector|clone|isolate) (of |\S*[\dA-Z])/;
const ROW = /^\s*\d+\s*\|/;
const ROOT = 1;

const cellsOf = (line: string): string[] => line.split("|", 4).map((cell) => cell.trim());

export function dumpKind(start: string): "names" | "nodes" | "other" | undefined {
  const [line] = start.trimStart().split(/[\r\n]/, 1);
  if (!ROW.test(line) || !/\|\s*$/.test(line)) return undefined;
  const count = line.split("|").length - 1;
  if (count === 4 && /^[a-z -]+$/i.test(cellsOf(line)[3])) return "names";
  return count >= 13 && /^\d+$/.test(cellsOf(line)[1]) ? "nodes" : "other";
}

/** Gathers both files, in either order, since what a name stands for depends on its taxon's rank. */
export class TaxonomyDump {
  readonly #names: { taxon: number; text: string; standing: Standing }[] = [];
  readonly #parents = new Map<number, number>();
  readonly #species = new Set<number>();

  read(file: InputFile, kind: "names" | "nodes", reading: Reading): Promise<void> {
    return eachLine(file, reading, ({ text }) => {
      const cells = cellsOf(text);
      if (!ROW.test(text) || cells.length < 4) throw badRow("expected a taxon's number and fields, with | between");
      const taxon = Number(cells[0]);
      if (kind === "nodes") {
        this.#parents.set(taxon, Number(cells[1]));
        if (cells[2].toLowerCase() === "species") this.#species.add(taxon);
      } else {
        const standing = NAME_CLASSES.get(cells[3].toLowerCase());
        if (standing && taxon !== ROOT && !LABEL.test(cells[1].replace(/'s\b/g, ""))) {
          this.#names.push({ taxon, text: cells[1], standing });
        }
      }
    });
  }

  addTo(collection: Collection): void {
    if (this.#names.length > 0 !== this.#parents.size > 0) {
      throw new LitmillError("BAD_INPUT", "the taxonomy needs both names.dmp and nodes.dmp, as in taxdump.tar.gz");
    }
    for (const { taxon, text, standing } of this.#names) {
      const species = this.#speciesOf(taxon);
      collection.add({
        id: TAXON_PREFIX + taxon,
        categories: [SPECIES],
        names: [{ text, standing: species === undefined ? "group" : standing }],
        facts: species === undefined || species === taxon ? undefined : { species: String(species) },
      });
    }
  }

  #speciesOf(taxon: number): number | undefined {
    // Nothing lies deeper below a species, and the root is its own parent.
    for (let at: number | undefined = taxon, steps = 0; at !== undefined && steps < 8; steps++) {
      if (this.#species.has(at)) return at;
      at = this.#parents.get(at);
    }
    return undefined;
  }
}
