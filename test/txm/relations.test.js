// The rules, around a stand-in for the model: it pairs each sentence's first protein with the others.
import { expect, test } from "vitest";
import { curateDocuments } from "../../src/txm/curator.js";
import { withRuleEntities } from "../../src/txm/entities/complete.js";
import { spellRelations, tagged } from "../helpers/tagged.js";

const pairing = {
  reads: ["Protein"],
  relations: ["PPI"],
  annotate: async (documents) =>
    documents.map((document) => ({
      relations: document.sentences.flatMap(({ start, end }) => {
        const [first, ...others] = document.entities.filter((entity) => entity.start >= start && entity.end <= end);
        return others.map((other) => ({
          type: "PPI",
          args: [{ ref: first.id }, { ref: other.id }],
          source: "pairing",
        }));
      }),
    })),
};
/** It takes every protein for the theme of the sentence's "express". */
const expressing = {
  reads: ["Protein"],
  relations: [],
  annotate: async (documents) =>
    documents.map(({ text, entities }) => ({
      events: [...text.matchAll(/express\w*/g)].flatMap(({ 0: word, index }) =>
        entities.map(({ id }) => ({
          type: "Gene_expression",
          trigger: { start: index, end: index + word.length },
          args: [{ ref: id }],
          source: "expressing",
        })),
      ),
    })),
};

async function curated(markup, scheme, section) {
  const document = withRuleEntities(tagged(markup.replace(/\b(Akt|Bad|Bax)\b/g, "{GOMOP $1}")));
  if (section) document.sections = [{ type: section, start: 0, end: document.text.length }];
  const readers = [scheme === "ppi" ? pairing : expressing];
  return (await curateDocuments([document], { scheme, readers, narrows: true }))[0];
}
const interactions = async (markup, section) => spellRelations(await curated(markup, "ppi", section));
const expressions = async (markup) => spellRelations(await curated(markup, "te"));

test("a value that is excepted gives a second, negative relation", async () => {
  expect(
    await interactions(
      "Akt interacts with Bad in the presence of {DrugCompound insulin} but not {DrugCompound rapamycin}.",
    ),
  ).toEqual([
    "PPI(Akt, Bad) Positive Direct Proven DrugTreatmentEntity=insulin InteractionWordEntity=interacts",
    "PPI(Akt, Bad) Negative Direct Proven DrugTreatmentEntity=rapamycin InteractionWordEntity=interacts",
  ]);
});

test.each([
  ["Akt did not bind Bad.", "results", ["Negative Direct Proven"]],
  ["Akt binds not only Bad.", "results", ["Positive Direct Proven"]],
  ["Akt binds Bad but not Bax.", "results", ["Positive Direct Proven", "Negative Direct Proven"]],
  ["This did not affect the binding of Akt to Bad.", "results", ["Positive Direct Proven"]],
  ["An interaction of Akt with Bad was not detected.", "results", ["Negative Direct Proven"]],
  ["Akt associates with Bad [12].", "introduction", ["Positive NotDirect Referenced"]],
  ["Akt associates directly with Bad (Smith et al., 2001).", "discussion", ["Positive Direct Referenced"]],
  ["Akt binds Bad.", "introduction", ["Positive Direct Unspecified"]],
  ["Here we show that Akt binds Bad.", "introduction", ["Positive Direct Proven"]],
  ["We asked whether Akt binds Bad.", "results", ["Positive Direct Unspecified"]],
])("properties of %s in the %s", async (markup, section, expected) => {
  const { relations } = await curated(markup, "ppi", section);
  expect(relations.map(({ properties }) => Object.values(properties).join(" "))).toEqual(expected);
});

test("every attribute of an interaction", async () => {
  expect(
    await interactions(
      "We did a pull-down. In HeLa cells, acetylated Akt phosphorylates Bad, as immunoblotting shows.",
    ),
  ).toEqual([
    "PPI(Akt, Bad) Positive Direct Proven ModificationBeforeEntity=acetylated@Akt ModificationAfterEntity=phosphorylates@Bad " +
      "CellLineEntity=HeLa ExperimentalMethodEntity=immunoblotting MethodEntity=pull-down InteractionWordEntity=phosphorylates",
  ]);
  expect((await interactions("Bad is phosphorylated by Akt."))[0]).toContain(
    "ModificationAfterEntity=phosphorylated@Bad",
  );
});

test("a pronoun links a sentence to the one before, but not across paragraphs", async () => {
  expect(await interactions("Akt is a kinase. It binds Bad.")).toEqual([
    "PPI(Akt, Bad) Positive Direct Proven InteractionWordEntity=binds",
  ]);
  expect(await interactions("Akt is a kinase.\nIt binds Bad.")).toEqual([]);
  expect(await interactions("Akt is a kinase. It is well known that Bad binds.")).toEqual([]);
});

test("two partners of one protein are not each other's", async () => {
  expect(await interactions("The domain binds to Bad and Bax.")).toEqual([]);
  expect(await interactions("We saw binding between Bad and Bax.")).toHaveLength(1);
});

test("fragments and mutants are linked to their parents, under each scheme's name", async () => {
  expect(await interactions("We made Akt(1-147).")).toEqual(["FRAG(1-147, Akt)"]);
  expect(await interactions("We cut Akt. The {Fragment PH domain} folded.")).toEqual(["FRAG(PH domain, Akt)"]);
  expect(await expressions("We made Akt-K179M.")).toEqual(["CHILD-PARENT(Akt-K179M, Akt)"]);
});

test.each([
  [
    "Akt is expressed in the {Tissue liver} and {Tissue lung}, but not in {Tissue brain}.",
    ["liver Positive", "lung Positive", "brain Negative"],
  ],
  ["{Tissue Hepatocytes} do not express Akt.", ["Hepatocytes Negative"]],
  ["In the {Tissue retina}, Akt is expressed early.", ["retina Positive"]],
  ["We sorted Akt-expressing {Tissue neurons}.", ["neurons Positive"]],
  ["Akt mRNA was absent from the {Tissue spleen}.", ["spleen Negative"]],
  ["Akt expression rose, whereas growth stopped in the {Tissue liver}.", []],
  ["Akt was expressed in transfected {Tissue fibroblasts}.", []],
  ["Akt is expressed in the {Tissue nucleus}.", []],
])("expression in %s", async (markup, expected) => {
  expect((await expressions(markup)).map((one) => /, (.*)\) (\w+)/.exec(one).slice(1).join(" "))).toEqual(expected);
});

test("every attribute of an expression", async () => {
  const markup =
    "After {DrugCompound dexamethasone} treatment, RT-PCR showed that Akt is highly expressed in adult {Tissue liver} with {Disease cirrhosis}.";
  expect(await expressions(markup)).toEqual([
    "TE(Akt, liver) Positive Proven te_rel_ent-drug-compound=dexamethasone te_rel_ent-exp-method1=RT-PCR " +
      "te_rel_ent-disease=cirrhosis te_rel_ent-dev-stage=adult te_rel_ent-expr-word=highly",
  ]);
});

test("a link word stays only with its relation", async () => {
  const { entities } = await curated("Akt binds to nothing.", "ppi");
  expect(entities.map(({ type }) => type)).toEqual(["Protein"]);
});

test("an over-long sentence is read in parts that cut no entity, and that is told", async () => {
  const clause = "{GOMOP Akt kinase} binds {GOMOP Bad protein}, ";
  const warnings = [];
  const curation = { scheme: "ppi", readers: [pairing], narrows: true };
  const curate = (count) =>
    curateDocuments([withRuleEntities(tagged(clause.repeat(count)))], curation, (one) => warnings.push(one));
  await curate(60);
  expect(warnings).toEqual([]);

  const [{ entities, relations }] = await curate(200);
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  expect(entities.filter(({ type }) => type === "Protein")).toHaveLength(400);
  expect(new Set(relations.map(({ args }) => args[0].ref)).size).toBe(6000 / 2000);
  for (const { args } of relations) expect(byId.get(args[1].ref).end - byId.get(args[0].ref).start).toBeLessThan(2001);
  expect([...new Set(warnings)]).toEqual([expect.stringMatching(/more than 2,000 characters/)]);
});
