import { expect, test } from "vitest";
import { byteStream, readAll } from "../helpers/reading.js";

const text = "𝛼 IL-2 and -4 may not induce JUN";
const mark = (id, begin, end, obj) => ({ id, span: { begin, end }, obj });
const link = (subj, pred, obj) => ({ subj, pred, obj });
const readJson = (value) => readAll(byteStream(JSON.stringify(value, null, 1), 9));

test("GENIA's conventions give events, with chained spans and either kind of modifier", async () => {
  const { documents } = await readJson({
    sourcedb: "PMC",
    sourceid: "12",
    divid: 3,
    text,
    denotations: [
      mark("T1", 2, 4, "_FRAGMENT"),
      mark("T2", 11, 13, "Protein"),
      mark("T3", 29, 32, "Protein"),
      mark("E1", 22, 28, "Positive_regulation"),
    ],
    relations: [
      link("T2", "_lexicallyChainedTo", "T1"),
      link("T3", "themeOf", "E1"),
      link("T2", "causeOf", "E1"),
      link("T2", "near", "T3"),
    ],
    attributes: [link("T3", "uniprot", "P05412"), link("T3", "uniprot", "P05627"), link("E1", "Speculation", true)],
    modifications: [{ pred: "Negation", obj: "E1" }],
  });
  expect(documents).toMatchObject([
    {
      id: "PMC12-3",
      meta: { pmcid: "PMC12" },
      entities: [
        { id: "T2", start: 3, text: "IL -4" },
        { id: "T3", text: "JUN", properties: { uniprot: "P05412|P05627" } },
      ],
      events: [
        {
          trigger: { text: "induce" },
          args: [
            { role: "Theme", ref: "T3" },
            { role: "Cause", ref: "T2" },
          ],
          negated: true,
          speculated: true,
        },
      ],
      relations: [
        {
          type: "near",
          args: [
            { role: "Arg1", ref: "T2" },
            { role: "Arg2", ref: "T3" },
          ],
        },
      ],
    },
  ]);
});

test("tracks are merged, each with its own ids, and a span may be a list", async () => {
  const bag = {
    id: "T1",
    span: [
      { begin: 2, end: 4 },
      { begin: 11, end: 13 },
    ],
    obj: "Protein",
  };
  const tracks = [
    { project: "one", denotations: [mark("T1", 29, 32, "Protein")] },
    { project: "two", denotations: [bag] },
  ];
  expect((await readJson({ text, tracks })).documents[0].entities).toMatchObject([
    { id: "T1", text: "JUN", source: "one" },
    { id: "T2", text: "IL -4", source: "two" },
  ]);
});

test("a bad document costs only itself", async () => {
  const of = (sourceid, fields) => ({ sourcedb: "PubMed", sourceid, text, ...fields });
  const { ids, errors } = await readJson([
    of("1"),
    of("2", { denotations: [mark("T1", 2, 99, "Protein")] }),
    of("3", { denotations: [], relations: [link("T1", "themeOf", "E1")] }),
    of("4", { denotations: [{ id: "T1", obj: "Protein" }] }),
    of("5"),
  ]);
  expect(ids).toEqual(["1", "5"]);
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/document 2: .*not within the text/),
    expect.stringMatching(/document 3: .*refers to T1/),
    expect.stringMatching(/document 4: a span lacks its "begin"/),
  ]);
});

test.each([
  [{ text: "Akt", denotations: [{ span: { begin: "n/a", end: 3 }, obj: "Gene" }] }, /whole numbers.*"n\/a"/],
  [{ sourceid: "1", denotations: [] }, /"text" is missing.*sourceid, denotations$/],
])("a fault is told in the file's own terms", async (record, reason) => {
  const { errors } = await readAll(byteStream(JSON.stringify(record)), { from: "pubannotation" });
  expect(errors).toMatchObject([{ reason: expect.stringMatching(reason) }]);
});
