import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { countArticles, fetchArticles } from "../../../src/sources/services/fetch.js";
import { readAll, byteStream } from "../../helpers/reading.js";
import { dayAfter, invented, inventedMany, sharedArticles, sharedCitations } from "../../helpers/services/catalogue.js";
import { API_KEY, recordedReply, startServices } from "../../helpers/services/server.js";
import { describeShared } from "../../helpers/shared.js";

const PUBMED = { source: "pubmed", query: "kinase" };
const pmidsOf = (articles) => articles.map(({ pmid }) => pmid);
/** Bare records, for tests that need only the search. */
const brief = (index) => ({
  citation: `<PubmedArticle><MedlineCitation><PMID>${1001 + index}</PMID></MedlineCitation></PubmedArticle>`,
});

describe("past the limit of 9,999", () => {
  test("25,000 hits arrive once each, though 11,000 share a day, and never too fast", async () => {
    const added = (index) => (index % 25 < 11 ? "2019-03-04" : dayAfter("1995-01-01", index % 10_000));
    const articles = inventedMany(25_000, (index) => ({ ...brief(index), added: added(index) }));
    const services = await startServices({ articles });
    const { ids, errors, warnings } = await services.fetchAll({ ...PUBMED, sort: "relevance" });
    expect(ids.slice(0, 9999)).toEqual(pmidsOf(articles.slice(0, 9999)));
    expect(ids.toSorted()).toEqual(pmidsOf(articles).sort());
    expect([errors, services.tooFast]).toEqual([[], []]);
    expect(warnings).toEqual([expect.stringMatching(/relevance holds only for the first 9,999 of 25,000/)]);
  });

  test("by date they come newest first, and a paper with two dates comes once", async () => {
    const dates = (index) => [dayAfter("1990-01-01", index), ...(index % 7 === 0 ? ["1989-01-01"] : [])];
    const articles = inventedMany(10_400, (index) => ({ ...brief(index), published: dates(index) }));
    const services = await startServices({ articles });
    const { ids, errors } = await services.fetchAll({ ...PUBMED, sort: "date" });
    expect([ids, errors]).toEqual([pmidsOf(articles).reverse(), []]);
  });

  test("a day that cannot be split is reported as a shortfall, whatever the service makes of unknown fields", async () => {
    const services = await startServices({ articles: inventedMany(10_005, brief), ignoresUnknownFields: true });
    services.fields.pubmed = [];
    const { ids, errors } = await services.fetchAll(PUBMED);
    expect([ids.length, errors]).toEqual([9999, ["shortfall of 6: PubMed counts 10,005 hits, but listed 9,999"]]);
  });

  test("the warning on order comes before the first download, and not if the limit keeps within reach", async () => {
    const services = await startServices({ articles: inventedMany(10_000, brief) });
    const downloadsAtWarning = [];
    const onWarning = () => downloadsAtWarning.push(services.asked(/efetch/).length);
    await fetchArticles({ ...services.options, ...PUBMED, sort: "date", onWarning })
      .take(1)
      .toArray();
    await services.fetchAll({ ...PUBMED, sort: "date", limit: 3, onWarning });
    expect(downloadsAtWarning).toEqual([0]);
  });
});

describe("a search", () => {
  test("takes dates, a limit and a count, and follows short pages", async () => {
    const dates = ["2019-12-31", "2020-01-01", "2020-02-29", "2020-03-01"];
    const services = await startServices({
      articles: inventedMany(4, (i) => ({ published: [dates[i]] })),
      largestPage: 1,
    });
    const period = { ...PUBMED, since: "2020", until: "2020/2" };
    expect((await services.fetchAll({ ...period, sort: "date" })).ids).toEqual(["1003", "1002"]);
    expect(await countArticles({ ...services.options, ...period })).toBe(2);
    services.largestPage = Infinity;
    expect((await services.fetchAll({ ...PUBMED, sort: "relevance", limit: 1 })).ids).toEqual(["1001"]);
    expect(
      services
        .asked(/efetch/)
        .at(-1)
        .params.get("id"),
    ).toBe("1001");
  });

  test("sends the query as data, with tool, email and key in the form, and uses no history that could expire", async () => {
    const services = await startServices({ articles: inventedMany(1) });
    const query = `kinase OR "a&db=pmc#x" OR 5'+3%20κ OR ${"long ".repeat(2000)}`.trim();
    expect(
      (await services.fetchAll({ source: "pubmed", query: `${query} OR kinase`, email: "me@example.org" })).ids,
    ).toEqual(["1001"]);
    expect(services.requests[0].params.get("term")).toBe(`${query} OR kinase`);
    for (const { params, url } of services.requests) {
      expect(Object.fromEntries(params)).toMatchObject({
        db: "pubmed",
        tool: "litmill",
        email: "me@example.org",
        api_key: API_KEY,
      });
      expect([url.includes("?"), params.has("usehistory"), params.has("WebEnv")]).toEqual([false, false, false]);
    }
    await expect(services.fetchAll({ source: "pubmed", query: "a) OR (b", since: "2020" })).rejects.toThrow(
      "unmatched bracket",
    );
  });

  test("warns of a field that the service does not know", async () => {
    const services = await startServices();
    const { ids, warnings } = await services.fetchAll({ source: "pubmed", query: "a[colour]" });
    expect([ids, warnings]).toEqual([[], ["PubMed found nothing for these parts of the query: colour"]]);
  });

  test("gives its first document before the second page is fetched, and waits for a slow consumer", async () => {
    const services = await startServices({ articles: inventedMany(1500) });
    const documents = fetchArticles({ ...services.options, ...PUBMED })[Symbol.asyncIterator]();
    await documents.next();
    await setTimeout(300);
    expect(services.asked(/efetch/)).toHaveLength(1);
    for (let count = 0; count < 500; count++) await documents.next();
    expect(services.asked(/efetch/)).toHaveLength(2);
    await documents.return();
  });

  test("reports a hit without a record and a malformed one, and drops a record that was not asked for", async () => {
    const articles = inventedMany(4);
    articles[1].citation = invented(1).citation;
    articles[2].citation = articles[2].citation.replace("</ArticleTitle>", "");
    const { ids, errors } = await (await startServices({ articles })).fetchAll({ ...PUBMED, sort: "relevance" });
    expect(ids).toEqual(["1001", "1004"]);
    expect(errors).toEqual([
      "document 1002: PubMed gave no record for this id",
      expect.stringMatching(/^PubMed: document 1003: malformed XML/),
    ]);
  });

  test("pitfall 22: an error inside HTTP 200 fails with the service's message, less the key", async () => {
    const services = await startServices();
    services.fail(/esearch/, `{"esearchresult":{"ERROR":"backend down\ntry later ${API_KEY}"}}`, Infinity);
    await expect(services.fetchAll({ ...PUBMED, retries: 0 })).rejects.toMatchObject({
      code: "SERVICE_FAILED",
      message: "NCBI E-utilities, esearch.fcgi: backend down try later [API key]",
    });
  });
});

describe("full text", () => {
  const inPmc = (pmid, own) => invented(pmid, { inPmc: true, ...own });
  const summary = ({ id, meta }) => [id, meta.fullText, meta.licence, meta.retracted];

  test("comes from the bucket's latest version with its licence and retraction, or else from efetch", async () => {
    const articles = [inPmc(1, { versions: [2, 10], retracted: true }), inPmc(2, { notInBucket: true })];
    const services = await startServices({ articles });
    const { documents } = await services.fetchAll({ query: "kinase", sort: "relevance" });
    expect(documents.map(summary)).toEqual([
      ["PMC5000001", true, "CC BY", true],
      ["PMC5000002", true, undefined, false],
    ]);
    expect(services.asked(/efetch/).map(({ params }) => params.get("id"))).toEqual(["5000002"]);
    expect(services.asked(/Bucket/).some(({ params }) => params.has("api_key"))).toBe(false);
  });

  test("pitfall 23: front matter alone is marked as abstract only", async () => {
    const services = await startServices({ articles: [inPmc(1, { closed: true })] });
    const { documents, errors } = await services.fetchAll({ query: "kinase" });
    expect([documents.map(summary), errors]).toEqual([[["PMC5000001", false, undefined, false]], []]);
  });

  test("upgrades PubMed hits where PMC gives the text, and keeps their MeSH terms and retractions", async () => {
    const articles = [inPmc(1, { publicationType: "Retracted Publication" }), inPmc(2, { closed: true }), invented(3)];
    const services = await startServices({ articles });
    const { documents } = await services.fetchAll({ ...PUBMED, sort: "relevance", fullText: true });
    expect(documents.map(summary)).toEqual([
      ["PMC5000001", true, "CC BY", true],
      ["2", false, undefined, false],
      ["3", false, undefined, false],
    ]);
    expect(documents[0].meta).toMatchObject({ pmid: "1", mesh: ["Mice"] });
  });

  test("a bucket that is down is given up for efetch", async () => {
    const services = await startServices({ articles: inventedMany(30, () => ({ inPmc: true })) });
    services.fail(/Bucket/, { status: 503, body: "" }, Infinity);
    const { documents, warnings } = await services.fetchAll({ query: "kinase", retries: 0 });
    expect(documents.filter(({ meta }) => meta.fullText)).toHaveLength(30);
    expect(warnings.at(-1)).toMatch(/HTTP 503.*asking efetch for all further articles/);
    expect(services.asked(/Bucket/).length).toBeLessThan(10);
  });
});

describeShared("real records and recorded replies", () => {
  test("every shared citation arrives as the reader reads it", async () => {
    const articles = sharedCitations();
    const { documents, errors } = await (
      await startServices({ articles })
    ).fetchAll({ source: "pubmed", query: "e", sort: "relevance" });
    const set = `<PubmedArticleSet>${articles.map(({ citation }) => citation).join("")}</PubmedArticleSet>`;
    expect([articles.length > 300, errors]).toEqual([true, []]);
    expect(documents).toEqual((await readAll(byteStream(set))).documents);
  });

  test.each(["pmc", "europepmc"])("shared articles arrive whole from %s", async (source) => {
    const articles = sharedArticles(/^(pubmed-parser|europepmc-2025|tidypmc)\//);
    for (const [index, article] of articles.entries()) article.notInBucket = index % 2 === 0;
    const { documents, errors } = await (
      await startServices({ articles })
    ).fetchAll({ source, query: "the", sort: "relevance" });
    const read = await readAll(articles.map(({ jats }) => byteStream(jats)));
    expect([articles.length > 8, errors]).toEqual([true, []]);
    expect(documents.map(({ id, text }) => [id, text])).toEqual(read.documents.map(({ id, text }) => [id, text]));
  });

  test("the recorded search, book and empty replies are understood", async () => {
    const services = await startServices();
    services.fail(/esearch/, recordedReply("eutils/esearch-few-b.json"));
    expect(await countArticles({ ...services.options, ...PUBMED })).toBe(3);
    services.fail(/efetch/, recordedReply("eutils/efetch-pubmed-book-chapter.xml"));
    expect((await services.fetchAll({ source: "pubmed", ids: ["20301382"] })).ids).toEqual(["20301382"]);
    services.fail(/efetch/, recordedReply("eutils/efetch-pubmed-id-minus-1.xml"));
    expect(await services.fetchAll({ source: "pubmed", ids: ["7"] })).toMatchObject({
      ids: [],
      errors: [expect.stringMatching(/7.*no record/)],
    });
  });

  test.each([
    ["error-rate-limit.json", 429, "HTTP 429: API rate limit exceeded"],
    ["error-414-uri-too-long.html", 414, "HTTP 414: Submitted URI too large!"],
    ["error-esummary.xml", 200, "unexpected reply: Neither query_key nor id specified"],
  ])("%s is told in the service's words", async (name, status, words) => {
    const services = await startServices();
    services.fail(/esearch/, { status, body: recordedReply(`eutils/${name}`) });
    await expect(services.fetchAll({ ...PUBMED, retries: 0 })).rejects.toThrow(`esearch.fcgi: ${words}`);
  });

  test("the recorded bucket file, which fails its checksum, gives way to the recorded efetch reply", async () => {
    const services = await startServices();
    services.fail(/Bucket\/$/, recordedReply("s3/list-PMC3040717.xml"));
    for (const type of ["json", "xml"])
      services.fail(new RegExp(`1\\.${type}$`), recordedReply(`s3/PMC3040717.1.${type}`));
    services.fail(/efetch/, recordedReply("eutils/efetch-pmc-3040717.xml"));
    const { documents, warnings } = await services.fetchAll({ ids: ["PMC3040717"], retries: 0 });
    expect(warnings).toEqual([
      expect.stringMatching(/PMC3040717.1\/PMC3040717.1.xml: the MD5 checksum does not match/),
    ]);
    expect(documents).toMatchObject([
      { id: "PMC3040717", meta: { pmid: "20516115", fullText: true, licence: expect.any(String) } },
    ]);
  });
});
