// Small stand-ins for the files that the manual's examples name.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { packagePath } from "../../src/package-root.js";
import { write } from "../../src/sinks/formats.js";
import { inventedMany } from "./services/catalogue.js";
import { STAT3_PAPERS } from "./store.js";
import { annotated, toyCorpus } from "./toy-corpus.js";

const TITLE = "mTOR binds Foxp3 and induces STAT3 phosphorylation and apoptosis.";
const PUBLISHED = "<pub-date><year>2024</year></pub-date>";
export const ARTICLES = inventedMany(3, () => ({ inPmc: true, title: TITLE }));
export const PUBMED_FILE = gzipSync(
  `<PubmedArticleSet>${ARTICLES.map(({ citation }) => citation.replace("Mice", "Apoptosis")).join("")}</PubmedArticleSet>`,
);

const pairs = (type, markup) =>
  Array.from({ length: 12 }, (_, index) => {
    const args = [1, 2].map((number) => ({ role: `Arg${number}`, ref: `T${number}` }));
    return annotated(`p${index}`, `${markup} in assay ${index}.`, {}, { relations: [{ id: "R1", type, args }] });
  });
const EVENTS = toyCorpus(12);
const INTERACTIONS = pairs("PPI", "[T1 Protein SOS1] binds [T2 Protein GRB2]");
const INHIBITIONS = pairs("CPR:4", "[T1 CHEMICAL Rapamycin] inhibits [T2 GENE-Y mTOR]");

const file = (content) => (path) => writeFileSync(path, content);
const written = (documents, to) => (path) => pipeline(Readable.from(structuredClone(documents)), write(path, { to }));
const copy = (source) => (path) => cpSync(packagePath(source), path, { recursive: true });
const folderOf = (name, make) => (path) => mkdirSync(path) ?? make(join(path, name));

function modelCopy(path) {
  copy("models/genia")(path);
  copy("models/vectors.safetensors")(join(path, "../vectors.safetensors"));
}

const MAKERS = [
  [["examples/article.nxml", "paper.nxml"], copy("examples/article.nxml")],
  [["papers", "more-papers"], folderOf("1.nxml", file(ARTICLES[0].jats.replace("</title-group>", `$&${PUBLISHED}`)))],
  [["pubmed26n0001.xml.gz", "a.xml.gz", "b.xml.gz", "more.xml.gz"], file(PUBMED_FILE)],
  [["pubmed", "baseline"], folderOf("pubmed26n0001.xml.gz", file(PUBMED_FILE))],
  [["ids.txt"], file(ARTICLES.map(({ pmid }) => `${pmid}\n`).join(""))],
  [
    ["corpus", "corpus/train", "corpus/test", "ge11/devel", "results", "anna", "ben", "chris"],
    written(EVENTS, "standoff"),
  ],
  [["predicted.jsonl", "results.jsonl"], written(EVENTS, "jsonl")],
  [["corpus.tar.gz"], (path) => execFileSync("tar", ["-czf", path, "-C", packagePath("examples"), "article.nxml"])],
  [["corpus.xml"], written(INTERACTIONS, "txm")],
  [["cp17/devel"], folderOf("all.jsonl", written(INHIBITIONS, "jsonl"))],
  [["ours.jsonl", "baseline.jsonl"], written(INHIBITIONS, "jsonl")],
  [["annotated.jsonl"], written(STAT3_PAPERS, "jsonl")],
  [["results.db"], written(STAT3_PAPERS, "sqlite")],
  [["our-lines.csv"], file("id,name\n1,HeLa\n")],
  [["Rattus_norvegicus.gene_info.gz"], file(gzipSync("#tax_id\tGeneID\tSymbol\tSynonyms\n10116\t1\tAkt1\t-\n"))],
  [["my-model"], modelCopy],
];

/** Makes in `folder` what `code` reads and no earlier example has made. */
export async function supplyFiles(folder, code) {
  const words = code.replace(/(--out|--source|>) \S+/g, "").split(/[\s"'[\](),]+/);
  const named = new Set(words.map((word) => word.replace(/\/$/, "")));
  for (const [names, make] of MAKERS) {
    for (const path of names.filter((name) => named.has(name)).map((name) => join(folder, name))) {
      mkdirSync(dirname(path), { recursive: true });
      if (!existsSync(path)) await make(path);
    }
  }
}
