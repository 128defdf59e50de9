import { join } from "node:path";
import { expect, test } from "vitest";
import { failOnError } from "../../src/document/errors.js";
import { agreementOf } from "../../src/evaluation/agreement.js";
import { litmill, scratchFolder } from "../helpers/cli.js";
import { tagged } from "../helpers/tagged.js";
import { toJsonLines } from "../helpers/toy-corpus.js";

const agree = (...annotators) =>
  agreementOf(
    annotators.map((documents) => [documents].flat()),
    failOnError,
  );
const relation = (refs, properties, attributes = []) => ({
  type: "PPI",
  args: refs.map((ref, place) => ({ role: `Arg${place + 1}`, ref })),
  properties,
  attributes: attributes.map((ref) => ({ name: "DrugTreatmentEntity", ref })),
});
const withRelations = (markup, ...relations) =>
  tagged(markup, { relations: relations.map((one, index) => ({ id: `R${index}`, ...one })) });
function withNorms(markup, ...norms) {
  const document = tagged(markup);
  norms.forEach((ids, index) => (document.entities[index].norms = ids));
  return document;
}

test("entities need the same ends and type, and pairs are micro-averaged", () => {
  const first = [tagged("{Protein a} {Protein b} {Protein c}"), tagged("{Protein x y}", { id: "other" })];
  const second = [tagged("{Protein a} {Protein b} {Gene c}"), tagged("{Protein x} y", { id: "other" })];
  const { pairs, entities } = agree(first, second);
  // 2 agreed of 4 and 4; the mean of the documents' own F would be 33.
  expect([pairs, entities.total]).toEqual([2, { f: 50, agreed: 2, disagreed: 4 }]);
  expect(entities.classes.Protein.f).toBeCloseTo((100 * 2 * 2) / (4 + 3));
});

test("three annotators make three pairs, and a document that only one has makes none", () => {
  const [marked, bare] = [tagged("{Protein a}"), tagged("a")];
  const { pairs, entities } = agree(marked, [marked, tagged("{Protein z}", { id: "alone" })], bare);
  expect([pairs, entities.total]).toEqual([3, { f: 50, agreed: 1, disagreed: 2 }]);
});

test("identifiers count only on agreed entities, without general ones, and in each type's database", () => {
  const first = withNorms(
    "{Protein a} {Protein b} {Protein c} {Gene d} {Protein e} {Tissue f}",
    ...[["refseq:NP_1", "gene:1"], ["refseq:NP_2"], ["refseq:NP_3 (gen)"], ["gene:4"], ["refseq:NP_5"], ["mesh:"]],
  );
  const second = withNorms(
    "{Protein a} {Protein b} {Protein c} {Gene d} {Complex e} {Tissue f}",
    ...[["refseq:NP_1", "gene:9"], ["refseq:NP_9"], ["refseq:NP_3"], ["gene:4"], ["refseq:NP_5"], ["mesh:"]],
  );
  expect(agree(first, second).identifiers.classes).toEqual({
    Gene: { f: 100, agreed: 1, disagreed: 0 },
    Protein: { f: 50, agreed: 1, disagreed: 2 },
  });
});

test("relations count only among agreed entities, in either order", () => {
  const first = withRelations(
    "{Protein a} {Protein b} {Protein c} {Protein d}",
    ...["T2", "T3", "T4"].map((other) => relation(["T1", other])),
  );
  const second = withRelations("{Protein a} {Protein b} {Protein c} d", relation(["T2", "T1"]));
  expect(agree(first, second).relations.total).toEqual({ f: expect.closeTo(66.67, 1), agreed: 1, disagreed: 1 });
});

test("equivalent relations collapse, with the union of their properties and attributes", () => {
  const markup = "{Protein a} {Protein b} {DrugCompound c} {DrugCompound d} {Protein e}";
  const first = withRelations(
    markup,
    relation(["T1", "T2"], { IsPositive: "Positive" }, ["T3"]),
    relation(["T1", "T2"], { IsPositive: "Negative" }, ["T4"]),
    relation(["T1", "T5"], { IsPositive: "Positive" }, ["T3"]),
  );
  const { relations, properties, attributes } = agree(
    first,
    withRelations(markup, relation(["T1", "T2"], { IsPositive: "Positive" }, ["T3"])),
  );
  expect(relations.total).toMatchObject({ agreed: 1, disagreed: 1 });
  expect(properties.classes).toEqual({
    "IsPositive Negative": { f: 0, agreed: 0, disagreed: 1 },
    "IsPositive Positive": { f: 100, agreed: 1, disagreed: 0 },
  });
  expect(attributes.total).toMatchObject({ agreed: 1, disagreed: 1 });
});

test("a paragraph that either side left unannotated is left out", () => {
  const second = tagged("{Protein a}\nb", { skipped: [{ start: 2, end: 3 }] });
  expect(agree(tagged("{Protein a}\n{Protein b}"), second).entities.total).toEqual({ f: 100, agreed: 1, disagreed: 0 });
});

test("the command prints counts and agreement, and reports a text that differs", async () => {
  const one = withRelations("{Protein a} {Protein b}", relation(["T1", "T2"], { IsProven: "Proven" }));
  const folder = scratchFolder({
    "a.jsonl": toJsonLines([one, tagged("same", { id: "x" })]),
    "b.jsonl": toJsonLines([one, tagged("other", { id: "x" })]),
  });
  const { status, stdout, stderr } = await litmill(["agree", join(folder, "a.jsonl"), join(folder, "b.jsonl")]);
  expect(stdout).toMatch(/^Protein +4$[^]*^IsProven Proven +2$[^]*over 1 pairs[^]*^PPI +100.0 +1 +0$/m);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/x.*the text has "other"/)]);
});
