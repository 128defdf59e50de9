import { expect, test } from "vitest";
import { byteStream, jsonLines, readAll } from "../helpers/reading.js";

const readText = (content) => readAll(byteStream(content), { from: "jsonl" });
const AKT = { id: "T1", type: "Protein", start: 0, end: 3 };

test("only text is required, and unknown fields pass through", async () => {
  const { documents } = await readText(jsonLines({ text: "Akt.", lab: { box: [1, null] } }, { id: 17, text: "" }));
  expect(documents).toEqual([
    { format: 1, id: "stream-1", text: "Akt.", lab: { box: [1, null] } },
    { format: 1, id: "17", text: "" },
  ]);
});

test("ids and texts of entities are supplied, and nulls mean nothing", async () => {
  const entities = [{ type: "Protein", start: 4, end: 7 }, AKT];
  const { documents } = await readText(jsonLines({ id: null, text: "Akt Bad", meta: null, events: null, entities }));
  expect(documents[0]).toEqual({
    format: 1,
    id: "stream-1",
    text: "Akt Bad",
    entities: [
      { ...entities[0], id: "T2", text: "Bad" },
      { ...AKT, text: "Akt" },
    ],
  });
});

test("a deletion needs no text", async () => {
  const { documents } = await readText(jsonLines({ format: 1, id: "55", deleted: true }));
  expect(documents).toEqual([{ format: 1, id: "55", deleted: true, text: "" }]);
});

test("a BOM, CRLF, blank lines and no last line end change nothing", async () => {
  const { documents } = await readText('\ufeff{"text":"a"}\r\n\r\n  \r\n{"text":"b"}');
  expect(documents).toEqual((await readText('{"text":"a"}\n{"text":"b"}\n')).documents);
});

test.each([
  [{ format: 2, text: "" }, /"format" is 2.*update litmill/],
  [{ Text: "Akt" }, /"text" is missing.*Text/],
  [{ text: "Akt", meta: "x" }, /"meta" must be an object/],
  [{ text: "𝛼", sentences: [{ start: 0, end: 2 }] }, /"sentences" has a span.*0 to 1/],
  [{ text: "Akt", entities: [{ ...AKT, start: "0" }] }, /"entities" has a span/],
  [{ text: "Akt", entities: [{ ...AKT, type: undefined }] }, /needs a "type"/],
  [{ text: "Akt", entities: [AKT, AKT] }, /T1 is used twice/],
  [{ text: "𝛼 Akt binds", entities: [{ ...AKT, start: 3, end: 6, text: "Akt" }] }, /code points/],
  [{ text: "Akt", events: [{ type: "Binding" }] }, /needs a "trigger"/],
  [{ text: "Akt", relations: [{ type: "PPI", args: [{ role: "Arg1", ref: "T9" }] }] }, /R1 refers to T9/],
  [{ text: "Akt", equivalences: [["T1", "T2"]] }, /equivalence names T1/],
])("%j is reported with its place, and the rest go on", async (record, reason) => {
  const { ids, errors } = await readText(
    jsonLines({ id: "a", text: "" }, { id: "b", ...record }, { id: "c", text: "" }),
  );
  expect(ids).toEqual(["a", "c"]);
  expect(errors).toMatchObject([{ code: "BAD_DOCUMENT", place: { file: "stream", line: 2, documentId: "b" } }]);
  expect(errors[0].reason).toMatch(reason);
});

test("a line that is not JSON, or not UTF-8, costs only itself", async () => {
  const { ids, errors } = await readText(
    Buffer.from('{"text":\n{"text":"café"}\nnull\n{"id":"a","text":""}\n', "latin1"),
  );
  expect(ids).toEqual(["a"]);
  expect(errors.map(({ message }) => message)).toEqual([
    expect.stringMatching(/^stream:1: the line is not JSON/),
    expect.stringMatching(/^stream:2: the text is not UTF-8/),
    expect.stringMatching(/^stream:3: a record must be a JSON object/),
  ]);
});

test.each([[[{ text: "a" }, { text: "b" }]], [{ text: "a" }]])("indented JSON gets one message: %j", async (value) => {
  const { errors } = await readAll(byteStream(JSON.stringify(value, null, 2), 1));
  expect(errors).toMatchObject([{ code: "BAD_INPUT", reason: expect.stringContaining("not JSON Lines") }]);
});
