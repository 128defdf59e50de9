// Every span's text is its slice, whatever characters the text has.
import { join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { curate } from "../../src/transforms/curate.js";
import { extract } from "../../src/transforms/extract.js";
import { segment } from "../../src/transforms/segment.js";
import { parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { seeded } from "../helpers/fuzz.js";
import { readAll } from "../helpers/reading.js";
import { expectTrueSpans } from "../helpers/spans.js";
import { writeAll } from "../helpers/writing.js";

const PHRASES = [
  ...["MDM2 binds p53", "STAT3 phosphorylation", "SOCS3 inhibited", "NF-κB", "human IL-2", "GST-Akt(1-149)"],
  ...["tumor necrosis factor (TNF)", "is expressed in T and B cells", ". The", "(", ")", "[1]", "|", "&<"],
];
const ODD = [
  ...["𝛼", "😀", "𝟐", "👩‍🔬", "\ud835", "\udefc", "\u0301", "\u200b", "\u00ad", "\ufeff", "\u202e", "İ", "ß", "ﬁ", "\0"],
  ...["\n", "\r", "\r\n", "\n\r", "\v", "\f", "\u0085", "\u2028", "\u2029", "\x1c", "\t", "\u00a0", "\uffff"],
];
const piece = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom(...PHRASES) },
  { weight: 3, arbitrary: fc.constant(" ") },
  { weight: 4, arbitrary: fc.constantFrom(...ODD) },
  { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 3 }) },
);
const TEXTS = [
  ...fc.sample(fc.array(piece, { maxLength: 30, size: "max" }), seeded(150)).map((pieces) => pieces.join("")),
  ...ODD.map((odd) => `${odd}MDM2${odd} binds ${odd}p53${odd}`),
  // Longer than a window, and than what the rules read at once.
  "𝛼𝛼 MDM2 binds p53, ".repeat(150),
  `${"a".repeat(1999)}${"𝛼".repeat(300)} MDM2 binds p53`,
];
const through = (stage) =>
  Readable.from(TEXTS.map((text, at) => ({ format: 1, id: `d${at}`, text })))
    .pipe(stage)
    .toArray();
const quiet = { workers: 1, onWarning() {} };

test("segment leaves out nothing but white space and invisible marks", async () => {
  const visible = (text) => text.replace(/[\s\p{Cf}]/gu, "");
  for (const document of await through(segment())) {
    expectTrueSpans(document);
    for (const spans of [document.sentences, document.tokens]) {
      const slices = spans.map(({ start, end }) => visible(document.text.slice(start, end)));
      expect(slices.join("")).toBe(visible(document.text));
    }
  }
});

describe.each([
  ["extract", () => extract(quiet), "events"],
  ["curate", () => curate({ ...quiet, scheme: "ppi" }), "relations"],
])("%s", (_name, stage, found) => {
  let documents;
  beforeAll(async () => void (documents = await through(stage())));

  test("keeps each text, and gives true spans", () => {
    expect(documents.map(({ text }) => text)).toEqual(TEXTS);
    expect(documents.flatMap((document) => document[found]).length).toBeGreaterThan(100);
    documents.forEach(expectTrueSpans);
  });

  test("in JSON Lines, they count code points", async () => {
    for (const { text, entities, events = [] } of parseJsonLines((await writeAll(documents, "jsonl")).text)) {
      const points = [...text];
      for (const mention of [...entities, ...events.map(({ trigger }) => trigger)]) {
        const slices = (mention.fragments ?? [mention]).map(({ start, end }) => points.slice(start, end).join(""));
        expect(mention.text).toBe(slices.join(" "));
      }
    }
  });

  const asIs = (text) => text;
  const asUtf8 = (text) => text.toWellFormed();
  // eslint-disable-next-line no-control-regex
  const asXml = (text) => asUtf8(text).replace(/[\0-\b\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
  // eslint-disable-next-line no-control-regex
  const asLines = (text) => asUtf8(text).replace(/[\t-\r\x1c-\x1e\x85\u2028\u2029]/g, " ");

  test.each([
    ["jsonl", asIs],
    ["bioc-json", asIs],
    ["pubannotation", asIs],
    ["bioc-xml", asXml],
    ["txm", asXml],
    ["standoff", asUtf8],
    ["brat", asUtf8],
    ["pubtator", (text) => asLines(text).trimEnd()],
  ])("%s gives back the text, and each mention where it was", async (to, held) => {
    const path = join(scratchFolder(), "out");
    const written = await writeAll(documents, to, path);
    const back = await readAll(path, { from: to });
    expect([...written.errors, ...back.errors]).toEqual([]);
    const byId = new Map(back.documents.map((document) => [document.id, document]));
    const places = ({ entities = [] }) => entities.map(({ type, start, end }) => `${type} ${start}-${end}`).sort();
    for (const document of documents) {
      const copy = byId.get(document.id);
      expectTrueSpans(copy);
      // A text file's first U+FEFF passes for a byte order mark, unless the annotations show otherwise.
      const isAmbiguous = held === asUtf8 && document.text.startsWith("\ufeff") && places(document).length === 0;
      const text = to === "pubtator" ? held(copy.text) : copy.text;
      expect([text, places(copy)]).toEqual([held(document.text).slice(Number(isAmbiguous)), places(document)]);
    }
  });
});
