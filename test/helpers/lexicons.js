// Invented genes and ontologies, in the formats of the upstream files.
import { join } from "node:path";
import { failOnError } from "../../src/document/errors.js";
import { buildLexicon } from "../../src/lexicon/build.js";
import { Lexicons } from "../../src/lexicon/lexicons.js";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./cli.js";

const tsv = (...rows) => rows.map((row) => `${row.replaceAll(" ; ", "\t")}\n`).join("");

export const UPSTREAM = {
  gene_info: tsv(
    "#tax_id ; GeneID ; Symbol ; Synonyms ; description ; type_of_gene",
    "9606 ; 1 ; ZAP1 ; ZK|p99 ; zeta-associated kinase 1 ; protein-coding",
    "9606 ; 2 ; ZAP2 ; - ; zeta-associated kinase 2 ; protein-coding",
    "9606 ; 3 ; QRT ; p99 ; quartz transporter ; protein-coding",
    "10090 ; 11 ; Zap1 ; - ; zeta-associated kinase 1 ; protein-coding",
  ),
  gene2refseq: tsv(
    "#tax_id ; GeneID ; status ; RNA_nucleotide_accession.version ; protein_accession.version",
    "9606 ; 1 ; MODEL ; XM_000009.1 ; XP_000009.1",
    "9606 ; 1 ; REVIEWED ; NM_000001.4 ; NP_000001.2",
  ),
  "names.dmp": [
    "9 | Fictus | | scientific name |",
    "10 | Fictus primus | | scientific name |",
    "11 | Fictus primus K9 | | scientific name |",
    "",
  ]
    .join("\n")
    .replaceAll(" |", "\t|"),
  "nodes.dmp": ["9 | 1 | genus", "10 | 9 | species", "11 | 10 | strain"]
    .map((row) => `${row}${" |".repeat(11)}\n`)
    .join(""),
  "drugs.obo":
    'format-version: 1.2\n\n[Term]\nid: CHEBI:5\nname: zorbamycin\nsynonym: "zorbic acid" EXACT []\n\n[Term]\nid: CHEBI:6\nname: oldamycin\nis_obsolete: true\n',
  "desc.xml":
    "<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D000007</DescriptorUI><DescriptorName><String>Liver</String></DescriptorName>" +
    "<TreeNumberList><TreeNumber>A03.620</TreeNumber></TreeNumberList></DescriptorRecord></DescriptorRecordSet>",
};

/** Builds one lexicon of `files` (name → content), and gives its `path` and the `lexicons` opened on it. */
export async function lexiconOf(files = UPSTREAM, options = {}) {
  const folder = scratchFolder(files);
  const path = join(scratchFolder(), "test.lexicon");
  const inputs = Object.keys(files).map((name) => join(folder, name));
  await buildLexicon(inputs, path, { onError: failOnError, onWarning() {}, ...options });
  const lexicons = new Lexicons([path]);
  onTestFinished(() => lexicons.close());
  return { path, lexicons };
}
