import { once } from "node:events";
import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { fetchArticles } from "../../../src/sources/services/fetch.js";
import { inventedMany } from "../../helpers/services/catalogue.js";
import { API_KEY, FAULTS, startServices } from "../../helpers/services/server.js";

const PUBMED = { source: "pubmed", query: "kinase", sort: "relevance" };
const THREE = ["1001", "1002", "1003"];
const startWith = (count) => startServices({ articles: inventedMany(count) });

test.each([
  ["429", { status: 429, body: '{"error":"API rate limit exceeded"}' }],
  ["502", { status: 502, body: "<title>Bad Gateway</title>" }],
  ["a cut body", FAULTS.cut],
  ["half a body in a whole reply", FAULTS.shortened],
  ["a stalled body", FAULTS.stalled],
  ["silence", FAULTS.silent],
  ["an empty body", ""],
  ["a maintenance page", "<html><title>Down for maintenance</title></html>"],
  ["expired history", "<eFetchResult><ERROR>Unable to obtain query #1</ERROR></eFetchResult>"],
  ["an error in place of the records", "<PubmedArticleSet><ERROR>Backend failed</ERROR></PubmedArticleSet>"],
])("%s is retried, and nothing is lost or doubled", async (_name, fault) => {
  const services = await startWith(3);
  services.fail(/efetch/, fault);
  const stalls = fault === FAULTS.stalled || fault === FAULTS.silent;
  expect(await services.fetchAll({ ...PUBMED, timeout: stalls ? 1 : 60 })).toMatchObject({ ids: THREE, errors: [] });
  expect(services.asked(/efetch/).length).toBeGreaterThan(1);
});

test("Retry-After is honoured in seconds and as a date, and a very long one ends the run", async () => {
  const services = await startWith(3);
  let date;
  services.fail(/esearch/, { status: 429, headers: { "retry-after": "1" }, body: "" });
  services.fail(/efetch/, (response) => {
    date = new Date(Date.now() + 2000).toUTCString();
    response.writeHead(503, { "retry-after": date }).end();
  });
  expect((await services.fetchAll(PUBMED)).ids).toEqual(THREE);
  const [first, second] = services.asked(/esearch/);
  expect(second.time - first.time).toBeGreaterThanOrEqual(1000);
  expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(date));

  services.fail(/esearch/, { status: 503, headers: { "retry-after": "7200" }, body: "" });
  await expect(services.fetchAll(PUBMED)).rejects.toThrow("it asks for a pause of 120 minutes");
});

test("without a key, two sources and their retries together keep to 3 requests a second", async () => {
  const services = await startWith(3);
  services.fail(/esearch/, { status: 500, body: "" }, 3);
  const results = await Promise.all([1, 2].map(() => services.fetchAll({ ...PUBMED, apiKey: "" })));
  expect(results.map(({ ids }) => ids)).toEqual([THREE, THREE]);
  expect([services.requests.length, services.tooFast]).toEqual([7, []]);
});

test("a refused key is not retried, and is in no part of the error", async () => {
  const services = await startServices({ apiKey: "another" });
  const error = await services.fetchAll(PUBMED).catch((error) => error);
  expect([error.message, services.requests.length]).toEqual([
    "NCBI E-utilities, esearch.fcgi: HTTP 400: API key invalid",
    1,
  ]);

  // Wherever a long message is cut, no part of the key is left.
  for (const padding of [0, 270, 290]) {
    services.fail(/esearch/, { status: 400, body: `${"x".repeat(padding)} key=${API_KEY} and more` });
    const error = await services.fetchAll(PUBMED).catch((error) => error);
    expect(inspect(error, { depth: 9 })).not.toContain(API_KEY.slice(0, 4));
  }
});

test("an article that breaks the service costs no other", async () => {
  const services = await startWith(3);
  services.fail(({ params }) => /1002/.test(params.get("id")), { status: 500, body: "Oops" }, Infinity);
  expect(await services.fetchAll({ ...PUBMED, retries: 0 })).toMatchObject({
    ids: ["1001", "1003"],
    errors: ["document 1002: NCBI E-utilities, efetch.fcgi: HTTP 500: Oops"],
  });
});

test("a service that goes down midway ends the run with what has come, and a shortfall", async () => {
  const services = await startWith(1000);
  services.fail(
    ({ path }) => path === "efetch.fcgi" && services.asked(/efetch/).length > 1,
    { status: 503, body: "" },
    Infinity,
  );
  const { ids, errors } = await services.fetchAll({ ...PUBMED, retries: 0 });
  expect([ids.length, services.asked(/efetch/).length]).toEqual([500, 5]);
  expect(errors.at(-1)).toMatch(/^shortfall: the run stopped after 500 documents: .*HTTP 503/);
});

test("gzipped and redirected replies are read", async () => {
  const services = await startWith(3);
  services.fail(/esearch/, {
    status: 307,
    headers: { location: `${services.origin}/eutils/esearch.fcgi?moved` },
    body: "",
  });
  services.fail(/efetch/, (response, body) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(body)),
  );
  expect((await services.fetchAll({ ...PUBMED, retries: 0 })).ids).toEqual(THREE);
});

test.each([
  ["a request", FAULTS.silent],
  ["a pause", { status: 429, headers: { "retry-after": "600" }, body: "" }],
])("an abort ends the source during %s", async (_name, fault) => {
  const services = await startWith(3);
  services.fail(/esearch/, fault);
  const controller = new AbortController();
  const source = fetchArticles({ ...services.options, ...PUBMED, timeout: 600, signal: controller.signal }).resume();
  await vi.waitUntil(() => services.requests.length === 1, { timeout: 60_000 });
  controller.abort();
  expect((await once(source, "error"))[0].name).toBe("AbortError");
});
