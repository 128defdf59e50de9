import { expect, test } from "vitest";
import { normalizeDocument } from "../../src/normalize/normalizer.js";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { lexiconOf, UPSTREAM } from "../helpers/lexicons.js";
import { jsonLines } from "../helpers/reading.js";
import { tagged } from "../helpers/tagged.js";

const spelt = ({ entities }) =>
  entities.map(({ norms = [], species }) => [...norms, ...(species ? [`in ${species}`] : [])].join(", "));
const normalized = async (markup) => spelt(normalizeDocument(tagged(markup), (await lexiconOf()).lexicons, () => {}));

test.each([
  [
    "Table 3, by type",
    "In patients, {Protein ZAP1}, {mRNAcDNA ZAP1} and {Gene ZAP1}.",
    ["gene:1, refseq:NP_000001, in 9606", "gene:1, refseq:NM_000001, in 9606", "gene:1, in 9606"],
  ],
  [
    "no identifier",
    "In patients, {Protein NOPE7} and {DrugCompound nothingol}.",
    ["gene:, refseq:, in 9606", "chebi:"],
  ],
  ["a host that is not clear", "{Protein ZAP1} is a kinase.", ["gene:1 (gen), refseq:NP_000001 (gen), in 9606 (gen)"]],
  ["a general word that rules out humans", "The viral {Gene ZAP1} is short.", ["gene:, in gen"]],
  ["a species mismatch", "The mouse {Gene QRT} is short.", ["gene:, in 10090"]],
  ["several hosts", "Both human and mouse {Gene ZAP1} are short.", ["gene:1, in 9606", "gene:11, in 10090"]],
  [
    "more than five hosts",
    "Human, mouse, rat, pig, dog and frog {Gene ZAP1} are short.",
    ["gene:1 (gen), in 9606 (gen)"],
  ],
  ["the paper's species", "We bred mice. They lack {Gene ZAP1}.", ["gene:11, in 10090"]],
  ["a species that is only a tool", "A mouse monoclonal antibody found {Gene ZAP1}.", ["gene:1 (gen), in 9606 (gen)"]],
  ["a prefix", "In mice, {Gene hZAP1} is toxic.", ["gene:1, in 9606"]],
  ["a list", "In patients, {Gene ZAP1/2} is lost.", ["gene:1, gene:2, in 9606"]],
  ["another spelling", "In patients, {Gene Zeta associated kinase-II} is lost.", ["gene:2, in 9606"]],
  [
    "a shared name, by the other names",
    "In patients, {Gene p99} is {Gene QRT}.",
    ["gene:3, in 9606", "gene:3, in 9606"],
  ],
  [
    "an abbreviation, before its definition too",
    "{Gene QT} in patients. The quartz transporter ({Gene QT}).",
    ["gene:3, in 9606", "gene:3, in 9606"],
  ],
  [
    "an abbreviation of something else",
    "In patients, the quick response time ({Gene QRT}) is long.",
    ["gene:, in 9606"],
  ],
  ["a genus cut to its initial", "{Species F. primus} is {Species Fictus primus}.", ["ncbitaxon:10", "ncbitaxon:10"]],
  ["a strain, as its species", "Fictus primus {Gene ZAP1} is short.", ["gene:, in 10"]],
  [
    "chemicals and tissues",
    "{DrugCompound Zorbate}, {DrugCompound oldamycin}, {Tissue livers}, {Tissue hepatic}.",
    ["chebi:5", "chebi:", "mesh:D000007", "mesh:D000007"],
  ],
  ["types that the scheme does not normalise", "{Fragment ZAP1} in {Disease gout}.", ["", ""]],
])("%s", async (_case, markup, expected) => {
  expect(await normalized(markup)).toEqual(expected);
});

test("a second run changes nothing, and each identifier says what made it", async () => {
  const { lexicons } = await lexiconOf();
  const once = normalizeDocument(tagged("Both human and mouse {Gene ZAP1} are short."), lexicons, () => {});
  expect(once.entities[1]).toMatchObject({ id: "T2", normSource: "lexicon:test", speciesSource: "rule:stated" });
  expect(normalizeDocument(once, lexicons, expect.unreachable)).toEqual(once);
});

test("the shipped lexicons resolve human genes, species and chemicals, and a missing one is one message", async () => {
  const documents = [
    tagged("In {Species Homo sapiens}, {DrugCompound rapamycin} stops {Protein mTOR}."),
    ...["a", "b"].map((id) => tagged("In {Species mice}, {Protein Pax6} is lost.", { id })),
  ];
  const env = { LITMILL_LEXICONS: scratchFolder() };
  const { status, stdout, stderr } = await litmill(["normalize", "--quiet"], { input: jsonLines(...documents), env });
  expect(spelt(parseJsonLines(stdout)[0])).toEqual([
    "ncbitaxon:9606",
    "chebi:9168",
    "gene:2475, refseq:NP_004949, in 9606",
  ]);
  expect([status, stderr]).toEqual([
    0,
    "litmill: mouse genes get no identifiers without a lexicon; to add it: litmill lexicon download mouse-genes\n",
  ]);
});

test("a user's own names overrule the databases", async () => {
  const { path } = await lexiconOf({ gene_info: UPSTREAM.gene_info, "own.tsv": "id\tname\ngene:3\tZAP1\n" });
  const input = jsonLines(tagged("In patients, {Gene ZAP1} is lost."));
  const { stdout } = await litmill(["normalize", "--lexicon", path], {
    input,
    env: { LITMILL_LEXICONS: scratchFolder() },
  });
  expect(spelt(parseJsonLines(stdout)[0])).toEqual(["gene:3, in 9606"]);
});

test("a mention far longer than any name gets no identifier", async () => {
  expect(await normalized(`In patients, {Gene ZAP1 (x)} and {Gene ZAP1${" (x)".repeat(200)}}.`)).toEqual([
    "gene:1, in 9606",
    "gene:, in 9606",
  ]);
});
