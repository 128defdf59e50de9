// Scores the rules of the TXM scheme on corpora that mark something like their items.
import { readdirSync } from "node:fs";
import { load, sharedData } from "../../scripts/txm/corpus-files.js";
import { overlaps } from "../../src/document/spans.js";
import { scoreOf } from "../../src/evaluation/counts.js";
import { curate, type Document, type Entity, normalize, type Span } from "../../src/index.js";
import { isDenied, provenance } from "../../src/txm/relations/properties.js";
import { Sentence } from "../../src/txm/sentences.js";
import * as words from "../../src/txm/vocabulary.js";
import { printTable } from "../support.js";
import { type KnownEvent, metaKnowledge } from "./meta-knowledge.js";
import { figures, percent, QUIET, sharedLexicons, through, txmCorpus } from "./support.js";

const rows: (string | number)[][] = [];
const count = <T>(items: T[], holds: (item: T) => boolean): number => items.filter(holds).length;

/** Each of `gold` and `answers` says whether that item has a match on the other side. */
function addScore(item: string, proxy: string, gold: boolean[], answers: boolean[]): void {
  const counts = {
    gold: gold.length,
    goldMatched: count(gold, Boolean),
    answer: answers.length,
    answerMatched: count(answers, Boolean),
  };
  rows.push([item, proxy, gold.length, ...figures(scoreOf(counts))]);
}
function addRecall(item: string, proxy: string, gold: boolean[]): void {
  rows.push([item, proxy, gold.length, "", percent(count(gold, Boolean), gold.length), ""]);
}
const found = (sentence: Sentence, patterns: RegExp[]): Span[] => patterns.flatMap((pattern) => sentence.find(pattern));
const whole = ({ text }: Document): Sentence => new Sentence(0, text.length, text);
const touching = (some: Span[], others: Span[]): boolean[] =>
  some.map((one) => others.some((other) => overlaps(one, other)));
const METHODS = [words.INTERACTION_METHODS, words.DETECTION_METHODS];

const abstracts = metaKnowledge();
const isExpression = ({ type }: KnownEvent): boolean => type === "Gene_expression" || type === "Transcription";
const isBinding = ({ type }: KnownEvent): boolean => type === "Binding";
const events = abstracts
  .flatMap((one) => one.events)
  .filter((event) => (isBinding(event) || isExpression(event)) && event.clues("clueType").length > 0);

function addClass(
  item: string,
  proxy: string,
  isGold: (event: KnownEvent) => boolean,
  isAnswer: (event: KnownEvent, cue: Span) => boolean,
): void {
  const says = (event: KnownEvent): boolean => isAnswer(event, event.clues("clueType")[0]);
  addScore(item, proxy, events.filter(isGold).map(says), events.filter(says).map(isGold));
}
addClass(
  "IsPositive: Negative",
  "MK Polarity",
  ({ marks }) => marks.Polarity === "Negative",
  ({ sentence }, cue) => isDenied(sentence, cue),
);
const provenanceOf = ({ marks }: KnownEvent): string =>
  marks.Source === "Other"
    ? "Referenced"
    : marks.CL === "L1" || marks.CL === "L2" || marks.KT === "Investigation"
      ? "Unspecified"
      : "Proven";
for (const value of ["Proven", "Referenced", "Unspecified"]) {
  addClass(
    `IsProven: ${value}`,
    "MK Source, CL and KT",
    (event) => provenanceOf(event) === value,
    ({ sentence }, cue) => provenance(sentence, cue) === value,
  );
}

function addClues(item: string, clue: string, among: KnownEvent[], patterns: RegExp[]): void {
  addRecall(
    item,
    `MK ${clue}`,
    among.flatMap((event) => touching(event.clues(clue), found(event.sentence, patterns))),
  );
}
addClues("InteractionWord", "clueType", events.filter(isBinding), [words.INTERACTION_WORDS]);
addClues("ExpressionLevelWord", "clueManner", events.filter(isExpression), [words.LEVEL_WORDS]);
addClues("ExperimentalMethod", "clueExperiment", events, METHODS);

const passages = await load(...["13", "17"].map((set) => sharedData("psi-mi-passages", `gold_set_${set}`)));
addRecall(
  "ExperimentalMethod",
  "PSI-MI method passages",
  passages.flatMap((paper) => touching(paper.entities ?? [], found(whole(paper), METHODS))),
);

const epi = (await load(sharedData("epi11", "devel"))).map((paper) => ({
  triggers: paper.events!.filter(({ type }) => type !== "Catalysis").map(({ trigger }) => trigger),
  marked: found(whole(paper), [words.MODIFICATIONS]),
}));
addRecall(
  "Modification",
  "EPI11 devel triggers",
  epi.flatMap(({ triggers, marked }) => touching(triggers, marked)),
);

// The models that TE rests on were trained on the other abstracts.
const unseen = new Set(readdirSync(sharedData("ge09", "devel")).map((file) => file.split(".")[0]));
const held = abstracts.filter(({ id }) => unseen.has(id));
const curated = await through(
  held.map(({ id, text }) => ({ format: 1, id, text })),
  curate({ ...QUIET, scheme: "te" }),
);
const verdicts = held.map(({ events }, index) => {
  const entities = new Map(curated[index].entities!.map((entity) => [entity.id, entity]));
  const answers = curated[index]
    .relations!.filter(({ type }) => type === "TE")
    .map(({ args }) => args.map(({ ref }) => entities.get(ref)!));
  const gold = events.filter(
    (event) => isExpression(event) && event.themes.length > 0 && event.clues("clueLoc").length > 0,
  );
  const match = (event: KnownEvent, [gene, tissue]: Entity[]): boolean =>
    touching([gene], event.themes)[0] && touching([tissue], event.clues("clueLoc"))[0];
  return [
    gold.map((event) => answers.some((answer) => match(event, answer))),
    answers.map((answer) => gold.some((event) => match(event, answer))),
  ];
});
addScore(
  "TE, from raw text",
  "MK expression with a clueLoc, in GE09 devel",
  verdicts.flatMap(([gold]) => gold),
  verdicts.flatMap(([, answers]) => answers),
);

const anatomy = await through(
  await load(txmCorpus("craft-uberon-test")),
  normalize({ ...QUIET, lexicons: sharedLexicons() }),
);
addRecall(
  "MeSH id of a Tissue (coverage)",
  "CRAFT test, UBERON mentions",
  anatomy.flatMap(({ entities }) => entities!.map(({ normSource }) => normSource !== undefined)),
);

printTable(["Item", "Proxy", "Gold items", "P", "R", "F"], rows);
