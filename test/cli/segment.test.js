import { describe, expect, it } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { litmill, parseJsonLines } from "../helpers/cli.js";
import { slices } from "../helpers/xml.js";

describe("litmill segment", () => {
  it("splits the example article", async () => {
    const { status, stdout } = await litmill(["segment", packagePath("examples", "article.nxml")]);
    const [{ id, text, sentences }] = parseJsonLines(stdout);
    expect({ status, id }).toEqual({ status: 0, id: "article" });
    expect(slices(text, sentences)).toContain("SOCS3 bound to JAK2 in stimulated cells (Fig. 1A).");
  });

  it("writes offsets in code points", async () => {
    const { stdout } = await litmill(["segment"], { input: '{"text":"𝛼 rose. It fell."}\n' });
    const [{ sentences, tokens }] = parseJsonLines(stdout);
    expect(sentences).toEqual([
      { start: 0, end: 7 },
      { start: 8, end: 16 },
    ]);
    expect(tokens[1]).toEqual({ start: 2, end: 6 });
  });
});
