import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { BINARY, litmill, parseJsonLines, scratchFolder, withoutPackage } from "../helpers/cli.js";
import { annotated, spellEvents, toJsonLines } from "../helpers/toy-corpus.js";

const EXAMPLE = packagePath("examples", "article.nxml");
const SENTENCE = "IL-4 induces the expression of CD23 in B cells.";
const EVENTS = ["Gene_expression(Theme:CD23)", "Positive_regulation(Theme:Gene_expression(Theme:CD23) Cause:IL-4)"];

/** Documents of many lengths, enough for several batches. */
const many = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `d${index}`,
    text: `STAT${index % 7} binds JAK2 in ${"resting ".repeat(index % 13)}cells. ${SENTENCE} `.repeat(1 + (index % 9)),
  }));

const withoutScores = (documents) =>
  JSON.parse(JSON.stringify(documents, (key, value) => (key === "score" ? undefined : value)));

test("an article becomes standoff files whose offsets hold", async () => {
  const out = join(scratchFolder(), "results");
  const { status, stderr } = await litmill(["extract", EXAMPLE, "--to", "standoff", "--out", `${out}/`]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/^litmill: 1 document, \d+ entities, \d+ events, 0 failed/);
  const [a1, a2, text] = readdirSync(out)
    .sort()
    .map((name) => readFileSync(join(out, name), "utf8"));
  const spans = [...`${a1}${a2}`.matchAll(/^T\d+\t\S+ (\d+) (\d+)\t(.*)$/gm)];
  expect(spans.length).toBeGreaterThan(20);
  for (const [, start, end, mention] of spans) expect([...text].slice(start, end).join("")).toBe(mention);
  expect(a2).toMatch(/^E\d+\t\S+:T\d+ Theme:E\d+/m);
});

test("PubMed XML on stdin becomes JSON Lines, deletions in their place", async () => {
  const xml = `<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>𝛼. ${SENTENCE}</ArticleTitle></Article></MedlineCitation></PubmedArticle><DeleteCitation><PMID>2</PMID></DeleteCitation></PubmedArticleSet>`;
  const stats = join(scratchFolder(), "stats.json");
  const { stdout } = await litmill(["extract", "--stats", stats, "--device", "CPU"], { input: gzipSync(xml) });
  const [article, deletion] = parseJsonLines(stdout);
  expect(spellEvents(article)).toEqual(EVENTS);
  expect(article.entities[0]).toMatchObject({
    type: "Protein",
    start: 3,
    end: 7,
    text: "IL-4",
    source: "proteins",
  });
  expect(deletion).toEqual({ format: 1, id: "2", deleted: true });
  expect(JSON.parse(readFileSync(stats, "utf8"))).toMatchObject({
    models: ["proteins", "genia"],
    provider: "cpu",
    documents: 1,
    deletions: 1,
    events: 2,
  });
});

test("results keep input order, and depend neither on batch mates nor on the number of workers", async () => {
  const documents = many(200);
  const run = async (input, workers) =>
    parseJsonLines((await litmill(["extract", "-j", workers], { input: toJsonLines(input) })).stdout);
  const one = await run(documents, "1");
  expect(one.map(({ id }) => id)).toEqual(documents.map(({ id }) => id));
  expect((await run(documents.toReversed(), "3")).reverse()).toEqual(one);
});

test("a bad document is reported with its place, and the rest go on", async () => {
  const cwd = scratchFolder({
    "in.jsonl": `{"id":"a","text":"${SENTENCE}"}\n{"id":"b","text":7}\n{"id":"c","text":""}\n`,
  });
  const { status, stdout, stderr } = await litmill(["extract", "in.jsonl"], { cwd });
  expect(status).toBe(1);
  expect(stderr).toContain("in.jsonl:2: document b");
  expect(parseJsonLines(stdout).map(({ id, events }) => [id, events.length])).toEqual([
    ["a", 2],
    ["c", 0],
  ]);
});

describe("annotations in the input", () => {
  const gold = annotated(
    "d",
    "[E1 Made_up Moreover], [T1 Protein this thing] is expressed in [T2 Species mice].",
    { E1: "Theme:T1" },
    { note: "mine" },
  );
  const run = async (flags, document = gold) =>
    parseJsonLines((await litmill(["extract", ...flags], { input: toJsonLines([document]) })).stdout)[0];

  test("given entities are used, and gold events never reach the output", async () => {
    const result = await run(["--given-entities"]);
    expect(result).toMatchObject({ entities: gold.entities, note: "mine" });
    expect(spellEvents(result)).toEqual(["Gene_expression(Theme:this thing)"]);
  });

  test("otherwise no gold entity does either, with a warning, but one that names its source stays", async () => {
    const { stdout, stderr } = await litmill(["extract"], { input: toJsonLines([gold]) });
    expect(parseJsonLines(stdout)).toMatchObject([{ entities: [], events: [] }]);
    expect(stderr).toContain("entities of its own, which are replaced");
    const entities = gold.entities.map((entity) => ({ ...entity, source: "mine" }));
    expect((await run([], { ...gold, entities })).entities).toEqual([entities[1]]);
  });

  test("another model's events stay, and a second run changes nothing", async () => {
    const earlier = { ...gold, events: [{ ...gold.events[0], source: "other" }] };
    const result = await run(["--given-entities"], earlier);
    expect(spellEvents(result)).toEqual(["Gene_expression(Theme:this thing)", "Made_up(Theme:this thing)"]);
    expect(await run(["--given-entities"], result)).toEqual(result);
  });

  test("--given-entities on plain text is warned of", async () => {
    expect((await litmill(["extract", "--given-entities"], { input: SENTENCE })).stderr).toContain(
      "no document had any",
    );
  });
});

test("an event model named alone gets the tagger that it needs", async () => {
  const { stdout } = await litmill(["extract", "--model", "genia"], { input: SENTENCE });
  expect(spellEvents(parseJsonLines(stdout)[0])).toEqual(EVENTS);
});

test("--skip-sections leaves a section's text in place, without annotations", async () => {
  const text = `${SENTENCE}\n${SENTENCE}`;
  const sections = [
    { type: "methods", start: 0, end: SENTENCE.length },
    { type: "results", start: SENTENCE.length + 1, end: text.length },
  ];
  const { stdout } = await litmill(["extract", "--skip-sections", "methods"], {
    input: toJsonLines([{ text, sections }]),
  });
  const [result] = parseJsonLines(stdout);
  expect([result.text, spellEvents(result), result.entities[0].start]).toEqual([text, EVENTS, SENTENCE.length + 1]);
});

test("a sentence that lists 500 genes is read to its end", async () => {
  const genes = Array.from({ length: 500 }, (_, index) => `CXCL${index + 1}`);
  const { stdout } = await litmill(["extract"], {
    input: `STAT3 binds to and induces expression of ${genes.join(", ")}.`,
  });
  const found = parseJsonLines(stdout)[0].entities.map(({ text }) => text);
  expect(found.length).toBeGreaterThan(450);
  expect(new Set(found).size).toBe(found.length);
});

test("without the native runtime it runs on WebAssembly, with one warning", async () => {
  const input = toJsonLines(many(120));
  const [native, fallback] = await Promise.all([
    litmill(["extract", "--precision", "fp32"], { input }),
    litmill(["extract", "-j", "2"], { input, ...withoutPackage("onnxruntime-node") }),
  ]);
  expect(fallback.status).toBe(0);
  expect(fallback.stderr.match(/WebAssembly.*npm install .*onnxruntime-node/g)).toHaveLength(1);
  expect(withoutScores(parseJsonLines(fallback.stdout))).toEqual(withoutScores(parseJsonLines(native.stdout)));
});

describe("what cannot run exits 2 before any output", () => {
  async function expectRefusal(flags, message, options) {
    const { status, stdout, stderr } = await litmill(["extract", EXAMPLE, ...flags], options);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  }

  test.each([
    [["--model", "nope"], /neither a shipped model \(.*genia.*proteins.*\) nor a folder/],
    [["--workers", "0"], /workers must be a whole number/],
    [["--stats", `${EXAMPLE}/stats.json`], /stats\.json: cannot write/],
    [["--skip-sections", "method"], /unknown section type/],
    [["--device", "tpu"], /choose from auto, cpu, cuda, webgpu/],
    [["--model", "proteins", "--given-entities"], /no tagger runs/],
  ])("%j", (flags, message) => expectRefusal(flags, message));

  test.each([
    [
      "cut weights",
      (model) => truncateSync(join(model, "weights.safetensors"), 1000),
      /weights\.safetensors: the model is damaged/,
    ],
    [
      "a description that is not one",
      (model) => writeFileSync(join(model, "model.json"), '{"format":1}'),
      /model\.json: the model is damaged/,
    ],
    [
      "a later format",
      (model) => writeFileSync(join(model, "model.json"), '{"format":99}'),
      /format 99.*upgrade litmill/,
    ],
  ])("%s", async (_title, damage, message) => {
    const models = scratchFolder();
    for (const name of ["proteins", "vectors.safetensors"])
      cpSync(packagePath("models", name), join(models, name), { recursive: true });
    damage(join(models, "proteins"));
    await expectRefusal(["--model", join(models, "proteins")], message);
  });
});

test.each([
  ["a closed pipe", (child) => child.stdout.destroy(), 0],
  ["Ctrl-C", (child) => child.kill("SIGINT"), 130],
])("%s ends a run cleanly", async (_title, interrupt, expected) => {
  const cwd = scratchFolder({ "in.jsonl": toJsonLines(many(5000)) });
  const child = spawn(process.execPath, [BINARY, "extract", "in.jsonl", "-q", "-j", "2"], { cwd });
  const stderr = child.stderr.toArray();
  await once(child.stdout, "data");
  interrupt(child);
  expect(await once(child, "exit")).toEqual([expected, null]);
  expect((await stderr).join("")).toBe("");
});

test("models lists each shipped model with its types, scores and credit", async () => {
  const { stdout } = await litmill(["models"]);
  expect(stdout).toMatch(/^genia: [^]*Phosphorylation[^]*GE11 devel[^]*GENIA Project[^]*^proteins: /m);
});
