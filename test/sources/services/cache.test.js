import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../helpers/cli.js";
import { invented } from "../../helpers/services/catalogue.js";
import { startServices } from "../../helpers/services/server.js";

const ARTICLES = [
  invented(1, { inPmc: true, retracted: true }),
  invented(2, { inPmc: true, notInBucket: true }),
  invented(3),
];

test.each([
  [{ source: "pubmed", query: "kinase" }, ["eutils/esearch.fcgi"]],
  [{ source: "pubmed", query: "kinase", fullText: true }, ["eutils/esearch.fcgi"]],
  [{ source: "pmc", query: "kinase" }, ["eutils/esearch.fcgi"]],
  [{ source: "europepmc", query: "kinase" }, ["europepmc/search"]],
  [{ source: "pmc", ids: ["1", "PMC5000002", "10.5555/study.3"] }, []],
  [{ source: "pubmed", ids: ["1", "PMC5000002", "10.5555/study.3"] }, []],
  [{ source: "europepmc", ids: ["1", "PMC5000002", "10.5555/study.3"] }, []],
])("a rerun of %j gives the same documents and downloads none", async (options, requests) => {
  const services = await startServices({ articles: ARTICLES });
  const cache = scratchFolder();
  const uncached = await services.fetchAll(options);
  expect(await services.fetchAll({ ...options, cache })).toEqual(uncached);
  const before = services.requests.length;
  expect(await services.fetchAll({ ...options, cache })).toEqual(uncached);
  expect([uncached.ids.length > 1, services.requests.slice(before).map(({ name }) => name)]).toEqual([true, requests]);
});

test("an article is kept as it came, and downloaded again if that copy is damaged", async () => {
  const services = await startServices({ articles: ARTICLES });
  const options = { ids: ["PMC5000001"], cache: scratchFolder() };
  const path = join(options.cache, "pmc", "001", "PMC5000001.xml");
  const first = await services.fetchAll(options);
  truncateSync(path, 100);
  expect(await services.fetchAll(options)).toEqual(first);
  expect(readFileSync(path, "utf8")).toBe(ARTICLES[0].jats);
});

test("a cache of a later format is refused", async () => {
  const services = await startServices();
  const cache = scratchFolder({ "litmill-cache.json": '{"format":2}' });
  await expect(services.fetchAll({ query: "kinase", cache })).rejects.toThrow(
    "format 2, and this release reads format 1",
  );
});
