// A small valid input in every format that has a reader of the project's own.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { annotate } from "./annotate.js";
import { scratchFolder } from "./cli.js";
import { writeAll } from "./writing.js";

const TEXT = "𝛼 SOCS3 inhibited κB.\nSTAT3 phosphorylation rose.";
const DOCUMENT = annotate(TEXT, {
  id: "7",
  meta: { pmid: "7", title: "𝛼 SOCS3 inhibited κB.", date: "2020-01", mesh: ["Mice"], retracted: false },
  sections: [
    { type: "title", start: 0, end: 22 },
    { type: "abstract", start: 23, end: TEXT.length, path: ["Aim"], properties: { kind: "short" } },
  ],
  sentences: [
    { start: 0, end: 22 },
    { start: 23, end: TEXT.length },
  ],
  skipped: [{ start: 0, end: 2 }],
  entities: [
    ["SOCS3", { norms: ["gene:9021"], species: "9606", score: 0.5, source: "m", note: "a note" }],
    [
      "STAT3",
      {
        ...{ end: 49, text: "STAT3 rose", properties: { Level: "L 2" } },
        fragments: [
          { start: 23, end: 28 },
          { start: 45, end: 49 },
        ],
      },
    ],
  ],
  events: [
    ["Phosphorylation phosphorylation Theme:T2 Site:T1", { negated: true, score: 0.9 }],
    "Negative_regulation inhibited Theme:E1 Cause:T1",
  ],
  relations: [["PPI Arg1:T1 Arg2:T2", { properties: { IsDirect: "Direct" }, attributes: [{ name: "In", ref: "T1" }] }]],
  equivalences: [["T1", "T2"]],
  conceptRelations: [{ type: "Bind", concepts: ["gene:9021", "mesh:D003409"], novel: true }],
});

const written = (to, name) => async () => ({ [name]: (await writeAll([DOCUMENT], to)).text });
const writtenFolder = (to) => async () => {
  const folder = scratchFolder();
  await writeAll([DOCUMENT], to, folder);
  const names = readdirSync(folder).filter((name) => name.startsWith("7."));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
};
const given = (files) => async () => files;
const interactions = (last) =>
  `<document id="d"><sentence id="s" text="𝛼 Raf binds MEK."><entity id="e0" charOffset="2-${5 - last}" text="Raf"/>` +
  `<entity id="e1" type="drug" charOffset="6-${11 - last};12-${15 - last}" text="binds MEK"/>` +
  '<pair id="p" e1="e0" e2="e1" ddi="true"/></sentence></document>\n';

/** For each, a function that makes its files (name → content). */
export const SAMPLES = {
  jsonl: written("jsonl", "a.jsonl"),
  text: given({ "a.txt": TEXT }),
  standoff: writtenFolder("standoff"),
  brat: writtenFolder("brat"),
  pubtator: written("pubtator", "a.pubtator"),
  "bioc-xml": written("bioc-xml", "a.xml"),
  "bioc-json": written("bioc-json", "a.json"),
  "bioc-json of another tool": given({
    "a.json": JSON.stringify({
      PubTator3: [
        {
          ...{ id: "7", pmid: 7, date: "2020-01-02" },
          passages: [
            {
              ...{ offset: 0, text: "κ Raf binds.", infons: { type: "title", section_type: "TITLE" } },
              annotations: [
                {
                  id: "1",
                  text: "Raf",
                  infons: { type: "Gene", identifier: "5" },
                  locations: [{ offset: 3, length: 3 }],
                },
              ],
            },
            { offset: 14, infons: { type: "title_1" }, sentences: [{ offset: 14, text: "It rose." }] },
            { offset: 30, annotations: [{ text: "MEK", locations: [{ offset: 33, length: 3 }] }] },
          ],
          relations: [
            { infons: { type: "Bind", role1: { type: "Gene", identifier: "5" }, role2: "Gene|6", score: "0.5" } },
            { id: "R1", nodes: [{ refid: "1", role: "A" }] },
          ],
        },
      ],
    }),
  }),
  pubannotation: written("pubannotation", "a.json"),
  txm: written("txm", "a.xml"),
  medline: given({
    "a.nbib":
      "PMID- 11\nDP  - 2019 Nov 3\nTI  - JAK2 binds\n      κB.\nLID - 10.1000/a [doi]\nAB  - AIM: To test 𝛼. RESULTS: It bound.\n" +
      "MH  - *Mice/genetics\nSO  - J Tests.\n\nPMC - PMC6\nPMID- 12\nTI  - A title.\nOAB - More.\nOABL- eng\n",
  }),
  html: given({
    "a.html":
      '<!DOCTYPE html><html><head><title>SOS1 | J</title><meta name="citation_doi" content="10.1000/a"></head><body><h1>SOS1</h1>' +
      '<section><h2>Abstract</h2><p>Loss of 𝛼 raises Ca<sup>2+</sup> <a href="#B1">1</a>.</p></section><div><h2>Results</h2>' +
      '<p>It rose.</p><div class="fig"><h4>Figure 1</h4><p>κB.</p></div><table><tr><td>4<td>17</table></div></body></html>',
  }),
  csv: given({
    "a.csv": 'id,title,abstract,date,lab\r\n1,κB,"It ""rose"",\nand 𝛼 fell.",3/19/2020,x\r\n2,B,C,2020,\r\n',
  }),
  tsv: given({ "a.tsv": "Our texts\npmid\ttext\n1\t𝛼 binds κB.\n2\tIt rose.\n" }),
  bc2gm: given({
    "a.in": "S1 𝛼 MAP kinase rose.\nS2 Nothing.\n",
    "GENE.eval": "S1|1 9|MAP kinase\n",
    "ALTGENE.eval": "S1|1 3|MAP\n",
  }),
  chemprot: given({
    "a_abstracts.tsv": "7\t𝛼 Zinc binds.\tMEK rose.\n8\tA title.\tMore.\n",
    "a_entities.tsv": "7\tT1\tCHEMICAL\t2\t6\tZinc\n7\tT2\tGENE-Y\t14\t17\tMEK\n",
    "a_gold_standard.tsv": "7\tCPR:3\tArg1:T1\tArg2:T2\n",
  }),
  ppi: given({ "a.xml": `<corpus>${interactions(0)}</corpus>` }),
  ddi: given({ "a.xml": interactions(1) }),
};

/** The `--from` of a sample. */
export const formatOf = (sample) => sample.split(" ")[0];
