import { readFileSync, writeFileSync } from "node:fs";
import { escapeUTF8 } from "entities";
import { Random } from "../src/model/random.js";
import { scratchPath, sharedData } from "./support.js";

/** Whole, untokenised PubMed abstracts, each after its title. They are far richer in proteins than PubMed at large. */
const SOURCES = ["pubmed-ner-corpora.txt", "pubmed-chemprot.txt", "pubmed-ppi-mutation.txt"];

/** Writes a seeded sample of real abstracts, as PubMed XML and as lines. Past 9,097 they repeat. */
export function writeAbstracts(count: number): { xml: string; lines: string } {
  const all = SOURCES.flatMap((name) => readFileSync(sharedData("abstracts", name), "utf8").trimEnd().split("\n"));
  const shuffled = new Random(1).shuffled(all);
  const texts = Array.from({ length: count }, (_, index) => shuffled[index % shuffled.length]);
  const records = texts.map(
    (text, index) =>
      `<PubmedArticle><MedlineCitation><PMID>${index + 1}</PMID><Article><Abstract><AbstractText>` +
      `${escapeUTF8(text)}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n`,
  );
  const files = { xml: scratchPath(`abstracts-${count}.xml`), lines: scratchPath(`abstracts-${count}.txt`) };
  writeFileSync(files.xml, `<PubmedArticleSet>\n${records.join("")}</PubmedArticleSet>\n`);
  writeFileSync(files.lines, `${texts.join("\n")}\n`);
  return files;
}
