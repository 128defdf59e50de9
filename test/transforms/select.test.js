import { describe, expect, it } from "vitest";
import { windowsOf } from "../../src/text/windows.js";
import { select } from "../../src/transforms/select.js";
import { readAll } from "../helpers/reading.js";
import { sectioned, selected } from "../helpers/selecting.js";
import { describeShared, sharedData } from "../helpers/shared.js";

const idsOf = async (records, options) => (await selected(records, options)).ids.join("");
const withMeta = (field, ...values) => values.map((value) => ({ text: "It binds.", meta: { [field]: value } }));

describe("select", () => {
  it("notes the terms that a document has, and changes nothing else", async () => {
    const record = { text: "Akt binds Bad; AKT binding.", meta: { mesh: ["Mice"] }, own: 1 };
    const query = "(akt OR mtor) AND bind* AND mice[mesh] NOT (bad AND rat)";
    const { documents, dropped } = await selected([record, "Akt."], { query });
    const terms = [
      { term: "akt", count: 2 },
      { term: "bind*", count: 2 },
      { term: "mice[mesh]", count: 1 },
    ];
    expect(documents).toEqual([{ format: 1, id: "0", ...record, selection: { terms } }]);
    expect(dropped).toEqual({ query: 1 });
  });

  it("passes deletions in their place", async () => {
    const { documents } = await selected(["akt", { deleted: true }, "x", "akt"], { query: "akt", sections: ["title"] });
    expect(documents.map(({ id }) => id)).toEqual(["0", "1", "3"]);
    expect(documents[1]).toEqual({ format: 1, id: "1", text: "", deleted: true });
  });

  it("searches the chosen sections, unless a term has its own", async () => {
    const records = [
      sectioned(["title", "Akt in the cell"], ["abstract", "Cycle of Bad"], ["methods", "ELISA"]),
      sectioned(["title", "Bad"], ["methods", "Akt"]),
      "Akt",
    ];
    expect(await selected(records, { query: "akt", in: ["title", "abstract"] })).toMatchObject({
      ids: ["0"],
      dropped: { query: 1, noSections: 1 },
    });
    expect(await idsOf(records, { query: "akt AND elisa[methods]", in: ["title"] })).toBe("0");
    expect(await idsOf(records, { query: "bad[tiab] NOT bad[ti]" })).toBe("0");
    expect(await idsOf(records, { query: '"cell cycle"[tiab]' })).toBe("");
  });

  it("takes a MeSH term with its narrower forms", async () => {
    const records = withMeta("mesh", ["Mice"], ["Rats", "Mice, Knockout"], ["Micelles"], undefined, "mice");
    expect(await selected(records, { mesh: ["MICE"] })).toMatchObject({
      ids: ["0", "1", "4"],
      dropped: { mesh: 1, noMesh: 1 },
    });
    expect(await idsOf(records, { mesh: ["Rats", "Micel*"] })).toBe("12");
  });

  it("knows a publication type by PubMed's name and by that of JATS", async () => {
    const records = withMeta("publicationTypes", ["Review"], ["review-article"], ["Letter"], undefined);
    expect(await idsOf(records, { pubTypes: ["review"] })).toBe("01");
    expect(await idsOf(records, { skipPubTypes: ["review"] })).toBe("23");
  });

  it.each([
    [{ years: 2020 }, "1"],
    [{ years: "2019–2020" }, "01"],
    [{ years: "2020-" }, "12"],
    [{ years: "-2019" }, "0"],
    [{ query: "2020:2021[dp]" }, "12"],
  ])("filters by %j", async (options, ids) => {
    expect(await idsOf(withMeta("date", "2019-12-31", 2020, "2021-01-01T00:00:00Z", null), options)).toBe(ids);
  });

  it("reports metadata that it cannot read, and goes on", async () => {
    const { ids, errors } = await selected(withMeta("mesh", [{ name: "Mice" }], ["Mice"]), { mesh: ["Mice"] });
    expect(ids).toEqual(["1"]);
    expect(errors.map(({ message }) => message)).toEqual(['document 0: "meta.mesh" must be a list of strings']);
  });

  it("drops clinical trials from a preset, by type or by title", async () => {
    const records = [
      ...withMeta(
        "publicationTypes",
        ["Journal Article"],
        ["Clinical Trial, Phase II"],
        ["Randomized Controlled Trial"],
      ),
      sectioned(["title", "A randomised trial of a binding agent"]),
      sectioned(["title", "Binding"], ["abstract", "A clinical trial may follow."]),
      "Nothing of the kind.",
    ];
    expect(await selected(records, { preset: "ppi" })).toMatchObject({
      ids: ["0", "4"],
      dropped: { clinicalTrial: 3, preset: 1 },
    });
    expect(await idsOf(records, { preset: "ppi", query: "follow" })).toBe("4");
  });

  it.each([
    [{ query: " " }, /a term in it/],
    [{ preset: "constructor" }, /ppi or te/],
    [{ years: "20-21" }, /years are written/],
    [{ mesh: "Mice" }, /list of names/],
    [{ in: ["title"] }, /need a query/],
    [{ sort: "relevance" }, /score or date/],
    [{ top: 5 }, /sort by date/],
    [{ query: "mice[mesh] NOT akt", sort: "score" }, /words to find/],
    [{ sample: 0 }, /above 0/],
    [{ seed: 3 }, /without a sample/],
    [{ sample: 1, seed: 2 ** 32 }, /seed must be/],
  ])("refuses %j at once", (options, message) => {
    expect(() => select(options)).toThrow(message);
  });
});

describeShared("select on real articles", () => {
  const cache = {};
  const real = async (archive) =>
    (await (cache[archive] ??= readAll(sharedData(archive)))).documents.filter(({ deleted }) => !deleted);

  it("finds what a pattern for each spelling finds, and skips the methods", { timeout: 120_000 }, async () => {
    const articles = await real("jats");
    const pattern = /(?<![\p{L}\d])NF[-‐‑–− ]*(?:κ|kappa)[-‐‑– ]*B(?![\p{L}\d])/giu;
    const counts = articles.map(({ id, text }) => [id, text.match(pattern)?.length]).filter(([, count]) => count);
    const { documents } = await selected(articles, { query: "NF-kappaB", skipSections: ["methods"] });
    expect(counts.length).toBeGreaterThan(5);
    expect(documents.map(({ id, selection }) => [id, selection.terms[0].count])).toEqual(counts);
    for (const document of documents) {
      const methods = document.sections.filter(({ type }) => type === "methods");
      const isOutside = ({ start }) => !methods.some((section) => section.start <= start && start < section.end);
      expect(windowsOf(document)).toEqual(windowsOf({ ...document, skipped: [] }).filter(isOutside));
    }
  });

  it.each(["ppi", "te"])("accounts for every citation under --preset %s", { timeout: 120_000 }, async (preset) => {
    const citations = await real("pubmed");
    const { documents, dropped, errors } = await selected(citations, { preset });
    expect(errors).toEqual([]);
    expect(documents.length).toBeGreaterThan(50);
    expect(documents.length + dropped.preset + (dropped.clinicalTrial ?? 0)).toBe(citations.length);
  });

  it("keeps no real clinical trial under a preset, even one that has its terms", { timeout: 120_000 }, async () => {
    const trials = (await real("pubmed")).filter(({ meta }) =>
      meta?.publicationTypes?.some((type) => /trial/i.test(type)),
    );
    const matching = trials.map((trial) => ({ ...trial, text: `${trial.text} It binds.` }));
    expect(trials.length).toBeGreaterThan(10);
    expect((await selected(matching, { preset: "ppi" })).dropped).toEqual({ clinicalTrial: trials.length });
  });
});
