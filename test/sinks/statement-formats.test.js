import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterEach, describe, expect, test, vi } from "vitest";
import { INTERACTOR_TYPES, REACTIONS, TERMS } from "../../src/sinks/mitab/vocabulary.js";
import { textCell } from "../../src/sinks/spreadsheet-cell.js";
import { find, findAll, parseElement } from "../../src/sources/xml-tree.js";
import { annotate, socs3 } from "../helpers/annotate.js";
import { describeShared, sharedData } from "../helpers/shared.js";
import { writeAll } from "../helpers/writing.js";

const jak2 = (fields) =>
  annotate('JAK2 phosphorylates STAT3 at Y705 ("a|b").', {
    id: "11",
    meta: { pmid: "11" },
    sections: [{ type: "abstract", start: 0, end: 42 }],
    entities: [
      ["JAK2", { norms: ["gene:3717", "refseq:NP_004963 (gen)"], species: "9606 (gen)" }],
      ["STAT3", { norms: ["gene:6774"] }],
      ["Y705", { type: "Entity" }],
    ],
    events: [["Phosphorylation phosphorylates Theme:T2 Cause:T1 Site:T3", { score: 0.9, ...fields }]],
  });
const ppi = (properties) =>
  annotate("RAF1 binds MEK1.", { entities: ["RAF1", "MEK1"], relations: [["PPI Arg1:T1 Arg2:T2", { properties }]] });

describe.each([
  ["tsv", "\t"],
  ["csv", ","],
])("%s", (to, delimiter) => {
  const rowsOf = async (...documents) =>
    parse((await writeAll(documents, to)).text, { delimiter, columns: true, bom: true });

  test("has a row for each event and relation", async () => {
    expect(await rowsOf(jak2({ negated: true }), ppi({ IsDirect: "Direct" }))).toMatchObject([
      {
        document: "11",
        pmid: "11",
        section: "abstract",
        type: "Phosphorylation",
        statement: "no phosphorylation by JAK2 of STAT3 at Y705",
        stance: "negated",
        negated: "true",
        speculated: "false",
        score: "0.9",
        cause: "JAK2",
        cause_ids: "gene:3717 refseq:NP_004963",
        theme: "STAT3 at Y705",
        theme_ids: "gene:6774",
        sentence: jak2().text,
      },
      { type: "PPI", stance: "affirmed", cause: "", arg1: "RAF1", arg2: "MEK1", properties: "IsDirect=Direct" },
    ]);
  });

  test("never makes a regulator the cause of the event that it regulates", async () => {
    const whole = "negative regulation by SOCS3 of [phosphorylation of STAT3]";
    expect(await rowsOf(socs3())).toMatchObject([
      { type: "Phosphorylation", stance: "nested", cause: "", theme: "STAT3", within: whole },
      { type: "Negative_regulation", cause: "SOCS3", theme: "[phosphorylation of STAT3]", theme_ids: "gene:6774" },
    ]);
  });

  test("keeps a row on one line, and its cells text", async () => {
    const document = annotate('=SUM(A1)\tbinds "OCT4".', {
      id: "@id",
      entities: ["OCT4"],
      events: ["Binding binds Theme:T1"],
    });
    expect((await writeAll([document], to)).text.split("\n")).toHaveLength(3);
    expect(await rowsOf(document)).toMatchObject([
      { document: "'@id", theme: "'OCT4", sentence: `'=SUM(A1) binds "OCT4".` },
    ]);
  });
});

test("a cell gets an apostrophe only if a spreadsheet would change it", () => {
  const changed = ["=1", "+/+ mice", "-SH", "@x", "'a", "SEPT2", "March1", "DEC-1", "14-3-3", "2310009E13", "007"];
  expect(changed.map(textCell)).toEqual(changed.map((cell) => `'${cell}`));
  const kept = ["STAT3", "MARK1", "12345678", "IL-2", "14-3-3 zeta", "gene:207"];
  expect(kept.map(textCell)).toEqual(kept);
  expect(textCell("\t\r=1")).toBe("'=1");
});

describe("MITAB", () => {
  async function mitab(...documents) {
    const { text, warnings } = await writeAll(documents, "mitab");
    const [header, ...rows] = text
      .trimEnd()
      .split("\n")
      .map((line) => line.split("\t"));
    for (const row of [header, ...rows]) expect(row).toHaveLength(42);
    // Columns are numbered from 1 in the standard.
    return { rows: rows.map((row) => Object.fromEntries(row.map((cell, at) => [at + 1, cell]))), warnings };
  }

  test("a modification with a cause is an enzyme and its target", async () => {
    expect((await mitab(jak2())).rows).toMatchObject([
      {
        1: "refseq:NP_004963",
        2: "entrez gene/locuslink:6774",
        3: "entrez gene/locuslink:3717",
        5: "unknown:JAK2(author assigned name)",
        7: 'psi-mi:"MI:0110"(text mining)',
        9: "pubmed:11",
        10: "taxid:9606",
        11: "taxid:-3",
        12: 'psi-mi:"MI:0217"(phosphorylation reaction)',
        15: "author-score:0.9",
        17: 'psi-mi:"MI:0501"(enzyme)',
        18: 'psi-mi:"MI:0502"(enzyme target)',
        26: "caution:the text leaves the species open",
        28: expect.stringContaining('|comment:"JAK2 phosphorylates STAT3 at Y705 (\\"a|b\\")."'),
        36: "false",
      },
    ]);
  });

  test("a relation's properties give its type and its sign", async () => {
    const { rows } = await mitab(
      ppi({ IsDirect: "Direct" }),
      ppi({ IsDirect: "NotDirect" }),
      ppi({ IsPositive: "Negative" }),
    );
    expect(rows.map((row) => [row[1], row[12], row[36]])).toEqual([
      ["unknown:RAF1", TERMS.directInteraction, "false"],
      ["unknown:RAF1", TERMS.association, "false"],
      ["unknown:RAF1", TERMS.physicalAssociation, "true"],
    ]);
  });

  test("a regulator is no interactor, unless it catalyses; what cannot be said is named", async () => {
    const complex = (outer) =>
      annotate("Ras helps A1, B1 and C1 bind.", {
        entities: ["Ras", "A1", "B1", "C1"],
        events: ["Binding bind Theme:T2 Theme2:T3 Theme3:T4", ["Positive_regulation helps Theme:E1 Cause:T1", outer]],
      });
    const catalysed = socs3({ outer: { type: "Catalysis" } });
    const { rows, warnings } = await mitab(
      socs3(),
      jak2({ speculated: true }),
      complex({ negated: true }),
      complex(),
      catalysed,
    );
    expect(rows.map((row) => [row[5], row[6]].map((alias) => /:(\w+)/.exec(alias)[1]).join("-"))).toEqual([
      "A1-B1",
      "A1-C1",
      "B1-C1",
      "SOCS3-STAT3",
    ]);
    expect(rows[0]).toMatchObject({
      16: TERMS.matrixExpansion,
      28: expect.stringContaining("positive regulation by Ras"),
    });
    expect(warnings).toEqual([expect.stringMatching(/no binding or modification.*speculated.*with a negation/)]);
  });
});

describeShared("PSI-MI's ontology", () => {
  test("has every term that MITAB files use, under that name", () => {
    const ontology = readFileSync(sharedData("psi-mi", "psi-mi.obo"), "utf8").replaceAll("\r", "");
    const terms = [...Object.values(TERMS), ...REACTIONS.values(), ...INTERACTOR_TYPES.map(([, term]) => term)];
    const stanza = (term) => term.replace(/^psi-mi:"(.*)"\((.*)\)$/, "id: $1\nname: $2\n");
    expect(terms.filter((term) => !ontology.includes(stanza(term)))).toEqual([]);
  });
});

describe("GraphML", () => {
  async function graphOf(...documents) {
    const { root, fault } = parseElement((await writeAll(documents, "graphml")).text, new Set());
    expect(fault).toBeUndefined();
    const declared = findAll(root, "key").map(({ attributes }) => attributes.id);
    const dataOf = (element) =>
      Object.fromEntries(
        findAll(element, "data").map(({ attributes, children }) => [attributes.key, children.join("")]),
      );
    const nodes = new Map();
    const edges = [];
    for (const element of find(root, "graph").children.filter((node) => node.name)) {
      const { id, source, target } = element.attributes;
      expect(declared).toEqual(expect.arrayContaining(Object.keys(dataOf(element))));
      if (element.name === "node") nodes.set(id, dataOf(element));
      // Cytoscape needs a node before its edges.
      else edges.push({ from: nodes.get(source).name, to: nodes.get(target).name, ...dataOf(element) });
    }
    return { nodes: [...nodes.values()], edges };
  }

  test("one identifier is one node across documents, and an edge says what is regulated", async () => {
    const { nodes, edges } = await graphOf(socs3(), jak2({ negated: true }), ppi({}));
    expect(nodes.map(({ name }) => name)).toEqual(["SOCS3", "STAT3", "JAK2", "RAF1", "MEK1"]);
    expect(edges).toMatchObject([
      { from: "SOCS3", to: "STAT3", interaction: "negative regulation of phosphorylation", stance: "affirmed" },
      {
        from: "JAK2",
        to: "STAT3",
        interaction: "no phosphorylation",
        negated: "true",
        pmid: "11",
        sentence: jak2().text,
      },
      { from: "RAF1", to: "MEK1", interaction: "PPI", symmetric: "true" },
    ]);
  });

  test("an event that is a cause is a node, so the loss of a protein is not that protein", async () => {
    const document = annotate("Loss of <PTEN> raised AKT1.", {
      entities: ["<PTEN>", "AKT1"],
      events: ["Negative_regulation Loss Theme:T1", "Positive_regulation raised Theme:T2 Cause:E1"],
    });
    const { nodes, edges } = await graphOf(document);
    expect(nodes).toHaveLength(3);
    expect(edges.map(({ from, to }) => [from, to])).toEqual([
      ["negative regulation of <PTEN>", "<PTEN>"],
      ["negative regulation of <PTEN>", "AKT1"],
    ]);
  });
});

describe("pretty", () => {
  afterEach(() => vi.unstubAllEnvs());

  test("prints each sentence with its statements, and none of a text's control characters", async () => {
    vi.stubEnv("FORCE_COLOR", "");
    const document = socs3({ outer: { speculated: true } });
    const { text } = await writeAll([{ ...document, text: `${document.text}\nRed\x1b[31m alert.` }], "pretty");
    expect(text.split("\n")).toEqual([
      "d1",
      "  SOCS3 inhibited STAT3 phosphorylation.",
      "    → possibly negative regulation by SOCS3 of [phosphorylation of STAT3]  0.80",
      "  Red [31m alert.",
      "",
      "",
    ]);
  });

  test("colours entities, triggers and negation", async () => {
    vi.stubEnv("FORCE_COLOR", "1");
    const { text } = await writeAll([jak2({ negated: true })], "pretty");
    for (const painted of ["\x1b[36mJAK2\x1b[39m", "\x1b[35mphosphorylates\x1b[39m", "\x1b[31mno phosphorylation"]) {
      expect(text).toContain(painted);
    }
  });
});
