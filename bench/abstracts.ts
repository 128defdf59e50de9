import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { escapeUTF8 } from "entities";
import { Random } from "../src/model/random.js";
import { scratchPath, sharedData } from "./support.js";

/** Whole, untokenised PubMed abstracts, each after its title. They are far richer in proteins than PubMed at large. */
const SOURCES = ["pubmed-ner-corpora.txt", "pubmed-chemprot.txt", "pubmed-ppi-mutation.txt"];

export const DISTINCT_ABSTRACTS = 9097;

/** A seeded sample of real abstracts. Past `DISTINCT_ABSTRACTS` they repeat. */
function abstracts(count: number): string[] {
  const all = SOURCES.flatMap((name) => readFileSync(sharedData("abstracts", name), "utf8").trimEnd().split("\n"));
  const shuffled = new Random(1).shuffled(all);
  return Array.from({ length: count }, (_, index) => shuffled[index % shuffled.length]);
}

const asSet = (records: string[]): string => `<PubmedArticleSet>\n${records.join("")}</PubmedArticleSet>\n`;

/** Writes abstracts as PubMed XML that holds nothing else. */
export function writeAbstracts(count: number): { xml: string } {
  const records = abstracts(count).map(
    (text, index) =>
      `<PubmedArticle><MedlineCitation><PMID>${index + 1}</PMID><Article><Abstract><AbstractText>` +
      `${escapeUTF8(text)}</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n`,
  );
  const xml = scratchPath(`abstracts-${count}.xml`);
  writeFileSync(xml, asSet(records));
  return { xml };
}

/** Writes abstracts into the records of a real update file, with their authors, terms and references, and gzips them. */
export function writePubmedFile(count: number): string {
  const real = ["1334", "1335"]
    .flatMap((number) => {
      const xml = gunzipSync(readFileSync(sharedData("pubmed", "bulk-2026", `pubmed26n${number}.xml.gz`))).toString();
      return xml.match(/<PubmedArticle>.*?<\/PubmedArticle>/gs) ?? [];
    })
    .filter((record) => record.includes("<Abstract>"));
  const records = abstracts(count).map((text, index) =>
    real[index % real.length]
      .replace(/(<PMID[^>]*>)\d+/, (_, tag: string) => tag + (index + 1))
      .replace(/<ArticleTitle>.*?<\/ArticleTitle>/s, "<ArticleTitle/>")
      .replace(
        /<Abstract>.*?<\/Abstract>/s,
        () => `<Abstract><AbstractText>${escapeUTF8(text)}</AbstractText></Abstract>`,
      ),
  );
  const file = scratchPath(`pubmed-${count}.xml.gz`);
  writeFileSync(file, gzipSync(asSet(records)));
  return file;
}
