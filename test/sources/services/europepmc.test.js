import { expect, test } from "vitest";
import { citationOf } from "../../../src/sources/services/europepmc/result.js";
import { countArticles } from "../../../src/sources/services/fetch.js";
import { dayAfter, invented, inventedMany } from "../../helpers/services/catalogue.js";
import { recordedReply, startServices } from "../../helpers/services/server.js";
import { describeShared } from "../../helpers/shared.js";
import { layoutFaults, outline } from "../../helpers/xml.js";

const SEARCH = { source: "europepmc", query: "kinase" };
const page = (hitCount, ids, nextCursorMark) =>
  JSON.stringify({
    hitCount,
    nextCursorMark,
    resultList: { result: ids.map((id) => ({ id, source: "MED", title: "T" })) },
  });

test("all pages arrive within the rate limit, by date and between dates", async () => {
  const articles = inventedMany(1300, (index) => ({ published: [dayAfter("2020-01-01", index)] }));
  const services = await startServices({ articles });
  const options = { ...SEARCH, sort: "date", since: "2020-01-03" };
  const { ids, errors } = await services.fetchAll(options);
  expect(ids).toEqual(
    articles
      .slice(2)
      .map(({ pmid }) => pmid)
      .reverse(),
  );
  expect([errors, services.tooFast, services.requests.length]).toEqual([[], [], 13]);
  expect(await countArticles({ ...services.options, ...options })).toBe(1298);
});

test("open articles come in full, and closed ones and preprints as abstracts, with no request that must fail", async () => {
  const preprint = { ...invented(3), pmid: undefined, id: "PPR3", source: "PPR" };
  const services = await startServices({
    articles: [invented(1, { inPmc: true }), invented(2, { inPmc: true, closed: true }), preprint],
  });
  const { documents } = await services.fetchAll(SEARCH);
  expect(documents.map(({ id, meta }) => [id, meta.fullText, meta.licence])).toEqual([
    ["PMC5000001", true, "cc by"],
    ["2", false, undefined],
    ["PPR3", false, undefined],
  ]);
  expect(services.asked(/fullText/)).toHaveLength(1);
});

test("a text that the service denies gives the abstract and a warning; one that is merely down is an error", async () => {
  const services = await startServices({ articles: [invented(1, { inPmc: true })] });
  services.fail(/fullText/, { status: 500, body: "" });
  expect(await services.fetchAll({ ...SEARCH, retries: 0 })).toMatchObject({
    documents: [{ id: "1", meta: { fullText: false } }],
    warnings: [expect.stringMatching(/PMC5000001\/fullTextXML: HTTP 500.*abstract only/)],
  });
  services.fail(/fullText/, { status: 503, body: "" });
  expect(await services.fetchAll({ ...SEARCH, retries: 0 })).toMatchObject({
    ids: [],
    errors: [expect.stringMatching(/503/)],
  });
});

test("pitfall 24: an empty page with the same cursor ends the run, and the shortfall is reported", async () => {
  const services = await startServices();
  services.fail(/search/, page(3, ["1", "2"], "next"));
  services.fail(/search/, page(3, [], "next"), Infinity);
  expect(await services.fetchAll(SEARCH)).toMatchObject({
    ids: ["1", "2"],
    errors: ["shortfall of 1: Europe PMC counts 3 hits, but listed 2"],
  });
  expect(services.requests).toHaveLength(2);
});

test("cursors that go round in a circle end the run too", async () => {
  const services = await startServices();
  services.fail(/search/, (response) => response.end(page(2, ["1"], `c${services.requests.length % 2}`)), Infinity);
  expect((await services.fetchAll(SEARCH)).ids).toEqual(["1"]);
});

test.each([
  ['{"version":"6.9"}', 'unexpected reply: {"version":"6.9"}'],
  ['{"errCode":404,"errMsg":"No search criteria provided."}', "No search criteria provided."],
])("%s is an error, not zero hits", async (reply, words) => {
  const services = await startServices();
  services.fail(/search/, reply);
  await expect(services.fetchAll({ ...SEARCH, retries: 0 })).rejects.toThrow(words);
});

test("a query stays data in a URL, and a long one goes by POST", async () => {
  const services = await startServices({ articles: inventedMany(1) });
  const queries = ['"a&pageSize=0#+%" OR kinase', `${"other OR ".repeat(600)}kinase`];
  for (const query of queries) expect((await services.fetchAll({ ...SEARCH, query })).ids).toEqual(["1001"]);
  expect(services.requests.map(({ method, params }) => [method, params.get("query")])).toEqual([
    ["GET", queries[0]],
    ["POST", queries[1]],
  ]);
});

test("an abstract keeps its labels and bare signs, and loses its tags", () => {
  const document = citationOf({
    id: "1",
    source: "MED",
    title: "&lt;i&gt;Pten&lt;/i&gt; loss",
    abstractText: "<h4>Aim</h4>Ca<sup>2+</sup> &amp; p27<sup>Kip1</sup>.<h4>Results</h4>p <.05, a<b and <b>c</b> > 2.",
    commentCorrectionList: { commentCorrection: [{ type: "Retraction in" }] },
  });
  expect(outline(document)).toEqual([
    ["title", "", "Pten loss"],
    ["abstract", "Aim", "Ca2+ & p27(Kip1)."],
    ["abstract", "Results", "p <.05, a<b and c > 2."],
  ]);
  expect(document.meta.retracted).toBe(true);
});

describeShared("Europe PMC's recorded replies", () => {
  test("a page of core results becomes tidy documents", async () => {
    const services = await startServices();
    services.fail(/search/, recordedReply("europepmc/search-core.json"));
    const { documents } = await services.fetchAll({ ...SEARCH, limit: 25, retries: 0 });
    expect([documents.length, documents.flatMap(layoutFaults)]).toEqual([25, []]);
    expect(documents[5].meta).toMatchObject({
      pmcid: "PMC12120539",
      licence: "cc by-nc-nd",
      mesh: expect.arrayContaining(["Neoplasms"]),
    });
  });

  test("no results are no error", async () => {
    const services = await startServices();
    services.fail(/search/, recordedReply("europepmc/search-no-results.json"));
    expect(await services.fetchAll(SEARCH)).toMatchObject({ ids: [], errors: [] });
  });
});
