import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mentionOf } from "../../src/document/mention.js";
import { write } from "../../src/sinks/formats.js";
import { EXPORT_FORMATS } from "../../src/sinks/write.js";
import { annotate, socs3 } from "../helpers/annotate.js";
import { scratchFolder } from "../helpers/cli.js";
import { byteStream, readAll } from "../helpers/reading.js";
import { describeShared, sharedData } from "../helpers/shared.js";
import { writeAll } from "../helpers/writing.js";

const oneOf = (...values) => fc.constantFrom(...values);
const some = (item, maxLength, minLength = 0) => fc.array(item, { minLength, maxLength });
const optional = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });

const WORDS = ["Akt", "NF-κB", "𝛼", "测试", "<b>", "&amp;", '"', "]]>", "a|t|b", "\\", "e\u0301", "7"];
const NORMS = ["gene:207", "gene:", "refseq:NP_1 (gen)", "mesh:D003409", "chebi:15377", "rs12", "p|SUB|V|600|E"];
const remarks = {
  properties: oneOf({ Level: "L2" }, { Checked: "true", by: "A & B %20" }),
  note: oneOf("see <fig 2>"),
};
const origin = { score: oneOf(0, 0.25, 1e-7, 1), source: oneOf("genia") };
const modifiers = { negated: oneOf(true), speculated: oneOf(true) };

/** What a document is made from. Numbers pick words and annotations, counted round. */
const plans = fc.record({
  words: some(fc.tuple(oneOf(...WORDS), oneOf(" ", " ", "\n", "\r\n", "\n\n", "\t", "")), 10, 2),
  lead: oneOf("", "\n", " "),
  cuts: some(
    fc.tuple(fc.nat(), oneOf("title", "abstract", "results", "summary", "box"), some(oneOf("A", "B & C"), 2)),
    3,
  ),
  entities: some(
    fc.tuple(
      some(fc.nat(), 3, 1),
      oneOf("Protein", "Gene"),
      optional({
        norms: fc.uniqueArray(oneOf(...NORMS), { minLength: 1, maxLength: 3 }),
        species: oneOf("9606"),
        secondary: oneOf(true),
        ...origin,
        ...remarks,
      }),
    ),
    4,
    2,
  ),
  events: some(
    fc.tuple(
      fc.nat(),
      oneOf("Binding", "Regulation"),
      fc.uniqueArray(fc.tuple(oneOf("Theme", "Theme2", "Site2", "Cause", "Helper"), fc.nat()), {
        maxLength: 3,
        selector: ([role]) => role,
      }),
      optional({ ...modifiers, ...origin, ...remarks }),
    ),
    3,
  ),
  relations: some(
    fc.tuple(
      oneOf("PPI", "themeOf"),
      oneOf(["Arg1", "Arg2"], ["Agent", "Target"]),
      optional({ ...modifiers, ...origin, ...remarks }),
    ),
    2,
  ),
  meta: optional({ title: oneOf("A <title>"), mesh: oneOf(["Aged, 80 and over", "a; b"]), retracted: fc.boolean() }),
});

function documentOf(plan, index) {
  let text = plan.lead;
  const words = plan.words.map(([word, gap]) => {
    const start = text.length;
    text += word + gap;
    return { start, end: start + word.length };
  });
  const places = (picks) => [...new Set(picks.map((pick) => pick % words.length))].sort((a, b) => a - b);
  const mention = (picks) =>
    mentionOf(
      text,
      places(picks).map((at) => words[at]),
    );
  const entities = plan.entities.map(([picks, type, rest], at) => ({
    id: `T${at + 1}`,
    type,
    ...mention(picks),
    ...rest,
  }));
  const events = plan.events.map(([pick, type, args, rest], at) => ({
    id: `E${at + 1}`,
    type,
    trigger: mention([pick]),
    args: args.map(([role, ref]) => ({ role, ref: at > 0 && ref % 2 ? `E${at}` : entities[ref % entities.length].id })),
    ...rest,
  }));
  const relations = plan.relations.map(([type, roles, rest], at) => ({
    id: `R${at + 1}`,
    type,
    args: roles.map((role, side) => ({ role, ref: entities[side].id })),
    ...rest,
  }));
  const sections = places(plan.cuts.map(([pick]) => pick)).map((first, at, all) => {
    const [, type, path] = plan.cuts[at];
    return { type, start: words[first].start, end: words[(all[at + 1] ?? words.length) - 1].end, path };
  });
  return {
    format: 1,
    id: `d ${index}`,
    meta: plan.meta,
    text,
    sections,
    sentences: words,
    entities,
    equivalences: [["T2", "T1"]],
    events,
    relations,
    conceptRelations: [{ type: "Bind", concepts: ["gene:207", "mesh:D003409"], novel: false }],
  };
}

/** As JSON, less what says nothing (empty lists and objects, ids of triggers) and the fields at these paths. */
function without(value, paths = []) {
  const copy = structuredClone(value);
  // BioC lists entities by passage.
  copy.entities?.sort((a, b) => a.id.localeCompare(b.id));
  for (const { trigger } of copy.events ?? []) delete trigger.id;
  for (const [field, name] of paths.map((path) => path.split("."))) {
    if (!name) delete copy[field];
    else for (const item of [copy[field] ?? []].flat()) delete item[name];
  }
  const isEmpty = (item) => typeof item === "object" && Object.keys(item).length === 0;
  return JSON.parse(JSON.stringify(copy, (key, item) => (key !== "args" && isEmpty(item) ? undefined : item)));
}

async function roundTrip(documents, to) {
  const path = join(scratchFolder(), { brat: "out.tar.gz", standoff: "out" }[to] ?? "out.gz");
  const written = await writeAll(documents, to, path);
  const back = await readAll(path);
  expect([...written.errors, ...back.errors, ...back.warnings]).toEqual([]);
  const byId = new Map(back.documents.map((document) => [document.id, document]));
  expect(byId.size).toBe(documents.length);
  return { back: documents.map(({ id }) => byId.get(id)), warnings: written.warnings };
}

const DOCUMENTS = fc.sample(plans, { seed: 6, numRuns: 150 }).map(documentOf);
const ORIGINS = ["entities", "events", "relations"].flatMap((list) => [`${list}.score`, `${list}.source`]);

test.each([
  ["jsonl", []],
  ["bioc-xml", []],
  ["bioc-json", []],
  ["pubannotation", ["meta.title", "meta.mesh", "meta.retracted", "sections", "sentences", "conceptRelations"]],
  ["brat", ["meta", "sections", "sentences", "conceptRelations", ...ORIGINS]],
])("%s gives back all that its one warning does not name", async (to, lost) => {
  const { back, warnings } = await roundTrip(DOCUMENTS, to);
  back.forEach((document, at) => expect(without(document, lost)).toEqual(without(DOCUMENTS[at], lost)));
  const named = warnings.map((warning) => warning.replace(`${to} cannot hold: `, "").split(", ").sort());
  expect(named).toEqual(lost.length > 0 ? [lost.toSorted()] : []);
});

test("standoff gives back entities, events, relations and equivalences, without their remarks", async () => {
  const remarks = ["entities", "events", "relations"].flatMap((list) => [`${list}.properties`, `${list}.note`]);
  const lost = [
    ...["meta", "sections", "sentences", "conceptRelations", "entities.norms", "entities.species"],
    ...["relations.negated", "relations.speculated", ...remarks, ...ORIGINS],
  ];
  const { back } = await roundTrip(DOCUMENTS, "standoff");
  back.forEach((document, at) => expect(without(document, lost)).toEqual(without(DOCUMENTS[at], lost)));
});

test("PubTator gives back mentions at their offsets, with identifiers, and concept relations", async () => {
  const documents = DOCUMENTS.map((document) => ({ ...document, id: document.id.replace(" ", "") }));
  const { back, warnings } = await roundTrip(documents, "pubtator");
  const held = ({ text, entities, conceptRelations }) => ({
    text: text.replace(/\s/g, " ").trimEnd(),
    entities: entities.map(({ type, start, end, norms, species, note }) => ({
      type,
      start,
      end,
      norms,
      species,
      note,
    })),
    conceptRelations,
  });
  back.forEach((document, at) => expect(held(document)).toEqual(held(documents[at])));
  expect(warnings).toHaveLength(1);
  for (const lost of ["events", "relations", "entities.fragments", "line breaks"]) expect(warnings[0]).toContain(lost);
});

describe("offsets count code points", () => {
  const document = annotate("𝛼 MEK1 binds.", { entities: ["MEK1"] });
  test.each([
    ["bioc-xml", '<location offset="2" length="4"/>'],
    ["bioc-json", '"locations":[{"offset":2,"length":4}]'],
    ["pubtator", "d1\t2\t6\tMEK1\tProtein\t-\n"],
    ["pubannotation", '"span":{"begin":2,"end":6}'],
  ])("%s", async (to, expected) => {
    const { text } = await writeAll([document], to);
    expect(text).toContain(expected);
    expect((await readAll(byteStream(text, 1))).documents[0].entities).toMatchObject([{ start: 3, end: 7 }]);
  });
});

test("XML has no control characters, and the offsets after one stay true", async () => {
  const { back, warnings } = await roundTrip([annotate("\0\f Akt", { entities: ["Akt"] })], "bioc-xml");
  expect(back[0]).toMatchObject({ text: "\ufffd\ufffd Akt", entities: [{ start: 3, text: "Akt" }] });
  expect(warnings).toEqual([expect.stringContaining("control characters")]);
});

describe.each(EXPORT_FORMATS.filter((to) => to !== "brat"))("%s", (to) => {
  test("a bad document and a deletion cost nothing else, and .gz holds the same", async () => {
    const good = socs3();
    good.events.push({ ...good.events[0], id: "E3", args: [...good.events[0].args, { role: "Cause", ref: "T1" }] });
    const bad = annotate("up", { id: "bad", events: ["Regulation up Theme:T9"] });
    const path = join(scratchFolder(), "out.gz");
    const { errors, warnings } = await writeAll([bad, { format: 1, id: "5", text: "", deleted: true }, good], to, path);
    expect(errors).toMatchObject([{ place: { documentId: "bad" }, reason: expect.stringContaining("T9") }]);
    expect(warnings).toEqual([expect.stringContaining("deletions")]);
    const { text } = await writeAll([good], to);
    expect(text).toContain("STAT3");
    expect(gunzipSync(readFileSync(path)).toString()).toBe(text);
  });

  test("a document leaves before the next one comes", async () => {
    let written = "";
    const stream = new PassThrough().on("data", (chunk) => (written += chunk));
    const sink = write(stream, { to, onWarning() {} });
    const document = annotate("SOS1 binds GRB2.", {
      entities: ["SOS1", "GRB2"],
      events: ["Binding binds Theme:T1 Theme2:T2"],
    });
    await new Promise((resolve) => sink.write(document, resolve));
    expect(written).toContain("GRB2");
    sink.destroy();
  });
});

test.each(["bioc-xml", "bioc-json", "pubtator", "pubannotation"])("%s of no documents reads as none", async (to) => {
  const { text } = await writeAll([], to);
  expect(await readAll(byteStream(text), { from: to })).toMatchObject({ ids: [], errors: [] });
});

test("a wrong format or target is refused at once", () => {
  expect(() => write("out", { to: "xlsx" })).toThrow(/choose from jsonl, standoff, sqlite, brat, bioc-xml/);
  expect(() => write(new PassThrough(), { to: "brat" })).toThrow(/needs --out FOLDER/);
  expect(() => write("out/", { to: "csv" })).toThrow(/one file/);
});

describeShared("real files come back the same", () => {
  test.each([
    ["amia", "train", "brat"],
    ["bioc", "pubtator3", "bioc-xml"],
    ["bioc", "pubtator-and-xml/ex2", "bioc-json"],
    ["biored", "devel/Dev.PubTator", "pubtator"],
    ["bioc", "pubtator-tmvar", "pubtator"],
    ["bioc", "format-samples/everything.xml", "bioc-json"],
    ["bioc", "full-text/PMC8885717_bioc.json", "bioc-xml"],
  ])("%s/%s through %s", async (corpus, part, to) => {
    const { documents } = await readAll(sharedData(corpus, part));
    const { back, warnings } = await roundTrip(documents, to);
    expect([back.map((document) => without(document)), warnings]).toEqual([
      documents.map((document) => without(document)),
      [],
    ]);
  });
});
