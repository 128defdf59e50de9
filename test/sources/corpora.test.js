import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";
import { describeShared, sharedData } from "../helpers/shared.js";

const textsOf = ({ entities }) => entities.map(({ text }) => text);

describe("PubTator", () => {
  const head = "7|t|𝛼 Raf binds.\n7|a|MEK and ERK bind.\n";
  const readRows = (...rows) => readAll(byteStream(head + rows.map((row) => `7\t${row}\n`).join("")));

  test("a relation row that lacks a column is left out with a warning, and costs no mention", async () => {
    expect(await readRows("2\t5\tRaf\tGene", "Translation Raf\tMEK")).toMatchObject({
      documents: [{ entities: [{ text: "Raf" }] }],
      errors: [],
      warnings: [expect.stringContaining("relation rows that lack a column")],
    });
  });

  test("offsets run over the title, one separator and the abstract", async () => {
    const { documents } = await readRows("2\t5\tRaf\tGene\t5894", "13\t16\tMEK\tFamilyName", "Bind\t5894\t5604\tNovel");
    expect(documents).toEqual([
      {
        format: 1,
        id: "7",
        meta: { pmid: "7", title: "𝛼 Raf binds." },
        text: "𝛼 Raf binds.\nMEK and ERK bind.",
        sections: [
          { type: "title", start: 0, end: 13 },
          { type: "abstract", start: 14, end: 31 },
        ],
        entities: [
          { id: "T1", type: "Gene", start: 3, end: 6, text: "Raf", norms: ["gene:5894"] },
          { id: "T2", type: "FamilyName", start: 14, end: 17, text: "MEK" },
        ],
        conceptRelations: [{ type: "Bind", concepts: ["gene:5894", "5604"], novel: true }],
      },
    ]);
  });

  test.each([
    ["-1", undefined, undefined],
    ["1,2;3", ["gene:1", "gene:2", "gene:3"], undefined],
    [" D1|D2+OMIM:3|-1\tone|two", ["D1", "D2", "OMIM:3"], undefined],
    ["50,51(Tax:10090)", ["gene:50", "gene:51"], "10090"],
    ["MESH:D003409,C564766,C0011849", ["mesh:D003409", "mesh:C564766", "C0011849"], undefined],
    ["p|SUB|R|2|W;Gene:7;Disease:D003409,D000001", ["p|SUB|R|2|W", "Gene:7", "Disease:D003409,D000001"], undefined],
    ["c|SUB|G|26+1|C", ["c|SUB|G|26+1|C"], undefined],
  ])("the identifiers %j", async (column, norms, species) => {
    const [entity] = (await readRows(`2\t5\tRaf\tGene\t${column}`)).documents[0].entities;
    expect([entity.norms, entity.species]).toEqual([norms, species]);
  });

  test("drifted offsets move to the quoted mention; a loose quotation leaves them; a wrong one is a fault", async () => {
    const { documents } = await readRows("14\t17\tMEK\tGene", "21\t24\tErk\tGene", "2\t5\tRaf binds\tGene");
    expect(textsOf(documents[0])).toEqual(["MEK", "ERK", "Raf"]);
    expect((await readRows("2\t5\tSOS\tGene")).errors).toMatchObject([{ place: { line: 3, documentId: "7" } }]);
  });

  test("a bad document costs only itself, and passages under one id are numbered", async () => {
    const { ids, errors } = await readAll(byteStream("\r\n1|t|A\r\n1\t0\r\n\r\n2|t|B\r\n2|a|\r\n2|t|C\r\n"));
    expect(ids).toEqual(["2", "2-2"]);
    expect(errors).toMatchObject([{ place: { line: 3, documentId: "1" } }]);
  });
});

test("BC2GM offsets skip white space and include the end", async () => {
  const folder = scratchFolder({
    "test.in": "S1 Both MAP kinase and Raf rose.\nS2 Nothing.\nS3 Short.\n",
    "GENE.eval": "S1|4 12|MAP kinase\nS3|0 40|Short\nS1|16 18|Raf\n",
    "ALTGENE.eval": "S1|4 6|MAP\n",
  });
  for (const input of [folder, join(folder, "test.in")]) {
    const { documents, errors } = await readAll(input);
    expect(documents.map(textsOf)).toEqual([["MAP kinase", "Raf"], []]);
    expect(documents[0]).toMatchObject({ entities: [{ type: "GENE" }, {}], alternatives: [{ start: 5, end: 8 }] });
    expect(errors).toMatchObject([{ place: { file: join(folder, "GENE.eval"), line: 2, documentId: "S3" } }]);
  }
});

test("ChemProt joins its tables, and reports rows that have no abstract", async () => {
  const folder = scratchFolder({
    "x_abstracts.tsv": "7\tβ drugs.\tAspirin inhibits COX1.\n",
    "x_entities.tsv": "7\tT2\tGENE-Y\t26\t30\tCOX1\n7\tT1\tCHEMICAL\t9\t16\tAspirin\n8\tT1\tCHEMICAL\t0\t1\tA\n",
    "x_gold_standard.tsv": "7\tCPR:4\tArg1:T1\tArg2:T2\n",
    "x_relations.tsv": "7\tCPR:2\tN \tREGULATOR\tArg1:T1\tArg2:T2\n",
  });
  const { documents, errors } = await readAll(folder);
  expect(documents.map(textsOf)).toEqual([["COX1", "Aspirin"]]);
  expect(documents[0].relations).toEqual([
    {
      id: "R1",
      type: "CPR:4",
      args: [
        { role: "Arg1", ref: "T1" },
        { role: "Arg2", ref: "T2" },
      ],
    },
  ]);
  expect(errors).toMatchObject([{ reason: 'there is no text for the id "8"', place: { line: 3 } }]);
});

test("a table saved with other separators is refused with the cause", async () => {
  const folder = scratchFolder({ "x_abstracts.tsv": "7\tAkt.\tText.\n", "x_entities.tsv": "7,T1,GENE-Y,0,3,Akt\n" });
  expect(await readAll(folder)).toMatchObject({
    ids: [],
    errors: [{ reason: "its columns must be separated by tabs" }],
  });
});

test("PPI XML has offsets within the sentence, and a bad document costs only itself", async () => {
  const xml = `<corpus><document id="d0"><sentence text="A"><entity id="e" charOffset="0-9"/></sentence></document>
    <document id="d1" origId="7"><sentence text="First."/><sentence text="GP Ib/IIIa binds Src.">
      <entity id="e0" charOffset="0-2,6-10" text="GP IIIa" type="protein"/><entity id="e1" charOffset="17-20" text="Src"/>
      <interaction id="i0" e1="e0" e2="e1" type="PPI"/></sentence></document></corpus>`;
  const { documents, errors } = await readAll(byteStream(xml));
  expect(errors).toMatchObject([{ place: { documentId: "d0" } }]);
  expect(documents).toMatchObject([
    {
      meta: { pmid: "7" },
      text: "First. GP Ib/IIIa binds Src.",
      sentences: [
        { start: 0, end: 6 },
        { start: 7, end: 28 },
      ],
      entities: [
        {
          text: "GP IIIa",
          fragments: [
            { start: 7, end: 9 },
            { start: 13, end: 17 },
          ],
        },
        { start: 24, end: 27 },
      ],
      relations: [{ type: "PPI", args: [{ ref: "e0" }, { ref: "e1" }] }],
    },
  ]);
});

test("DDI offsets include the end, and only true pairs are relations", async () => {
  const xml = `<document id="d"><sentence text="Aspirin and warfarin.&#xd;&#xa;">
    <entity id="a" charOffset="0-6" type="drug"/><entity id="b" charOffset="12-19" type="drug"/>
    <pair id="p0" e1="a" e2="b" ddi="true" type="effect"/><pair id="p1" e1="b" e2="a" ddi="false"/></sentence></document>`;
  const [document] = (await readAll(byteStream(xml))).documents;
  expect(textsOf(document)).toEqual(["Aspirin", "warfarin"]);
  expect(document).toMatchObject({ sentences: [{ start: 0, end: 21 }], relations: [{ id: "p0", type: "effect" }] });
});

describeShared("the published corpora", () => {
  // The field that is counted, then documents and items for each part.
  const COUNTS = {
    ge09: ["events", { train: [800, 8615], devel: [150, 1795], test: [260, 0] }],
    ge11: ["events", { train: [908, 10310], devel: [259, 3250], test: [347, 0] }],
    epi11: ["events", { train: [600, 1852], devel: [200, 601], test: [440, 0] }],
    id11: ["events", { train: [152, 2088], devel: [46, 691], test: [118, 0] }],
    ge13: ["events", { train: [222, 2817], devel: [249, 3199], test: [305, 0] }],
    cg13: ["events", { train: [300, 8803], devel: [100, 2915], test: [200, 0] }],
    pc13: ["events", { train: [260, 5992], devel: [90, 2129], test: [175, 0] }],
    rel11: ["relations", { train: [800, 1857], devel: [150, 480], test: [260, 0] }],
    cp17: ["relations", { train: [1020, 4157], devel: [612, 2416] }],
    amia: ["relations", { train: [100, 618], test: [45, 227] }],
    ddi13: ["relations", { train: [714, 4021], test: [191, 979], "test-ner": [112, 0] }],
    ppi5: [
      "relations",
      {
        "train/AIMed-train.xml": [180, 800],
        "train/BioInfer-train.xml": [669, 2109],
        "train/HPRD50-train.xml": [34, 137],
        "train/IEPA-train.xml": [160, 279],
        "train/LLL-train.xml": [36, 134],
        test: [44 + 167 + 9 + 40 + 9, 191 + 425 + 26 + 56 + 30],
      },
    ],
    biored: ["conceptRelations", { train: [400, 4178], devel: [100, 1162], test: [100, 1163] }],
    bc2gm: ["entities", { train: [15000, 18265], test: [5000, 6331] }],
    "nlm-gene": ["entities", { ".": [550, 16850] }],
    gnormplus: ["entities", { ".": [694, 10642] }],
    bc5cdr: ["entities", { ".": [1500, 28785] }],
    "ncbi-disease": ["entities", { ".": [793, 6892] }],
  };

  test.each(Object.entries(COUNTS))("%s has its published counts", async (corpus, [field, parts]) => {
    for (const [part, counts] of Object.entries(parts)) {
      const { documents, errors } = await readAll(sharedData(corpus, part));
      expect(errors).toEqual([]);
      expect([documents.length, documents.flatMap((document) => document[field] ?? []).length], part).toEqual(counts);
    }
  });

  test("BioRED's relations name identifiers that its mentions have", async () => {
    const { documents } = await readAll(sharedData("biored", "devel"));
    const unknown = documents.flatMap(({ entities, conceptRelations = [] }) => {
      const norms = entities.flatMap(({ norms = [] }) => norms);
      return conceptRelations.flatMap(({ concepts }) => concepts).filter((concept) => !norms.includes(concept));
    });
    expect(unknown).toEqual([]);
  });
});
