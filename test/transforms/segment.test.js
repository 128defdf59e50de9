import { Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { segment } from "../../src/transforms/segment.js";
import { slices } from "../helpers/xml.js";

const run = (documents, options) => Readable.from(documents).pipe(segment(options)).toArray();
const text = "It binds p53. Akt fell.";

describe("segment", () => {
  it("adds sentences and tokens to a copy, and keeps other fields", async () => {
    const input = { format: 1, id: "a", text, mine: 1 };
    const [document] = await run([input]);
    expect(slices(text, document.sentences)).toEqual(["It binds p53.", "Akt fell."]);
    expect(slices(text, document.tokens)).toEqual(["It", "binds", "p", "53", ".", "Akt", "fell", "."]);
    expect(document.mine).toBe(1);
    expect(input).not.toHaveProperty("tokens");
  });

  it("ends no sentence inside a given entity", async () => {
    const entities = [{ id: "T1", type: "Protein", start: 9, end: 17, text: "p53. Akt" }];
    const [document] = await run([{ format: 1, id: "a", text, entities }]);
    expect(slices(text, document.sentences)).toEqual([text]);
  });

  it("keeps given sentences and tokens", async () => {
    const spans = [{ start: 0, end: 7 }];
    const [first, second] = await run([
      { format: 1, id: "a", text, sentences: spans },
      { format: 1, id: "b", text, tokens: spans },
    ]);
    expect(first.sentences).toEqual(spans);
    expect(slices(text, first.tokens)).toEqual(["It", "bind"]);
    expect(second.tokens).toEqual(spans);
  });

  it("passes deletions by, and reports a bad document while the rest go on", async () => {
    const errors = [];
    const deletion = { format: 1, id: "b", text: "", deleted: true };
    expect(await run([{ format: 1, id: "a" }, deletion], { onError: (error) => errors.push(error) })).toEqual([
      deletion,
    ]);
    expect(errors).toMatchObject([{ code: "BAD_DOCUMENT", place: { documentId: "a" } }]);
  });
});
