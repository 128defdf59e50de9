// Readers for the corpora whose formats nothing else uses.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { offsetsOf } from "../../src/document/offsets.js";
import type { Document } from "../../src/index.js";
import { groupBy } from "../../src/model/collections.js";
import { find, findAll } from "../../src/sources/xml-tree.js";
import { documentOf, flatten, linesOf, load, type Mention, parseXml, retyped, sharedData } from "./corpus-files.js";

export function linnaeus(...splits: string[]): Document[] {
  const rows = linesOf(sharedData("linnaeus", "tags.tsv")).map((line) => line.split("\t"));
  const tags = groupBy(rows, ([, id]) => id);
  const folder = sharedData("linnaeus");
  return splits
    .flatMap((split) => linesOf(`${folder}/split/${split}.txt`))
    .map((id) => {
      const text = readFileSync(`${folder}/txt/${id}.txt`, "utf8");
      const mentions = (tags.get(id) ?? []).map(([taxon, , start, end]) => ({
        type: "Species",
        start: Number(start),
        end: Number(end),
        norms: /:0$/.test(taxon) ? [] : [taxon.replace("species:ncbi", "ncbitaxon")],
      }));
      return documentOf(id, text, mentions, { pmcid: id.replace("pmcA", "PMC") });
    });
}

/** The mentions of one of CRAFT's ontologies, with their identifiers. */
export function craft(split: string, ontology: string, type: string): Document[] {
  const folder = sharedData("craft");
  return linesOf(`${folder}/articles/ids/craft-ids-${split}.txt`).map((pmid) => {
    const text = readFileSync(`${folder}/articles/txt/${pmid}.txt`, "utf8");
    const { toIndex } = offsetsOf(text);
    const file = `${folder}/concept-annotation/${ontology}/${ontology}/knowtator/${pmid}.txt.knowtator.xml`;
    const root = parseXml(readFileSync(file, "utf8"));
    const classes = new Map(
      findAll(root, "classMention").map((one) => [one.attributes.id, find(one, "mentionClass")!.attributes.id!]),
    );
    const mentions = findAll(root, "annotation").flatMap((annotation): Mention[] => {
      const spans = findAll(annotation, "span").map(({ attributes }) => attributes);
      const [prefix, number] = classes.get(find(annotation, "mention")!.attributes.id)!.split(":");
      if (spans.length !== 1) return [];
      const [start, end] = [spans[0].start, spans[0].end].map(Number).map(toIndex);
      return [{ type, start, end, norms: [`${prefix.toLowerCase()}:${number}`] }];
    });
    return documentOf(pmid, text, mentions, { pmid });
  });
}

const JNLPBA = { protein: "Protein", DNA: "Gene", RNA: "mRNAcDNA", cell_line: "CellLine", cell_type: "CellType" };
const GENIA_TERMS: Partial<Record<string, string>> = {
  "G#protein_complex": "Complex",
  "G#protein_domain_or_region": "Fragment",
};

export async function jnlpba(split: string): Promise<Document[]> {
  const rows = linesOf(sharedData("jnlpba", "conversion", "MUID-PMID-map.txt")).map((line) => line.split(/\s+/));
  const pmids = new Map(rows.map(([medline, pmid]) => [medline, pmid]));
  // MEDLINE's old numbers would pass for PMIDs.
  return (await load(sharedData("jnlpba", "standoff", split))).map((document) =>
    retyped({ ...document, id: `medline-${document.id}`, meta: { pmid: pmids.get(document.id.slice(0, 8)) } }, JNLPBA),
  );
}

/** JNLPBA's training set with the complexes and domains of the GENIA term corpus, from which it was made. */
export async function geniaTerms(): Promise<Document[]> {
  const archive = sharedData("genia-term", "GENIAcorpus3.02.tgz");
  const xml = execFileSync("tar", ["xzOf", archive, "GENIA_term_3.02/GENIAcorpus3.02.xml"], { maxBuffer: 2 ** 26 });
  const squeezed = (text: string): string => text.replace(/\s/g, "");
  const articles = new Map(
    findAll(parseXml(xml.toString()), "article").map((article) => {
      const inline = flatten({ ...article, children: [...findAll(article, "title"), ...findAll(article, "abstract")] });
      return [squeezed(inline.text), inline];
    }),
  );
  return (await jnlpba("train")).flatMap(({ id, text, meta, entities = [] }) => {
    const article = articles.get(squeezed(text));
    if (!article) return [];
    // The two differ in white space alone.
    const places = Array.from(text.matchAll(/\S/g), ({ index }) => index);
    const before = (offset: number): number => squeezed(article.text.slice(0, offset)).length;
    const terms = article.elements.flatMap(({ attributes: { sem = "" }, start, end }) => {
      const type = GENIA_TERMS[sem];
      return type ? [{ type, start: places[before(start)], end: places[before(end) - 1] + 1 }] : [];
    });
    return [documentOf(id, text, [...entities, ...terms], meta)];
  });
}
