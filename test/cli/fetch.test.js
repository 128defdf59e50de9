import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fetchArticles } from "../../src/sources/services/fetch.js";
import { litmill, parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { invented, inventedMany } from "../helpers/services/catalogue.js";
import { API_KEY, startServices } from "../helpers/services/server.js";

const idsIn = (text) => parseJsonLines(text).map(({ id }) => id);

test("a query gives full text from PMC, and --count the number of hits", async () => {
  const { env } = await startServices({ articles: [invented(1, { inPmc: true }), invented(2)] });
  const { status, stdout, stderr } = await litmill(["fetch", "kinase AND phosphorylation"], { env });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^litmill: 1 document, 0 failed/)]);
  expect(parseJsonLines(stdout)).toMatchObject([
    { id: "PMC5000001", meta: { fullText: true, licence: "CC BY", retracted: false } },
  ]);
  expect((await litmill(["fetch", "kinase", "--source", "PubMed", "--count"], { env })).stdout).toBe("2\n");
});

test("a shortfall exits 1 with the rest written; a service that is down exits 2, writes nothing and shows no key", async () => {
  const services = await startServices({ articles: inventedMany(2) });
  const { env } = services;
  const cwd = scratchFolder();
  const short = await litmill(["fetch", "--ids", "-", "--out", "a.jsonl"], { env, cwd, input: "1002\n5\n1001\n" });
  expect(short).toMatchObject({ status: 1, stderr: expect.stringContaining("document 5: PubMed gave no record") });
  expect(idsIn(readFileSync(join(cwd, "a.jsonl"), "utf8"))).toEqual(["1002", "1001"]);

  services.fail(/esearch/, { status: 500, body: `Failed for ${API_KEY}` });
  expect(await litmill(["fetch", "kinase", "--retries", "0", "--out", "b.jsonl"], { env, cwd })).toMatchObject({
    status: 2,
    stderr: "litmill: NCBI E-utilities, esearch.fcgi: HTTP 500: Failed for [API key]\n",
  });
  expect(existsSync(join(cwd, "b.jsonl"))).toBe(false);
});

test("http_proxy is used, except for the hosts in no_proxy", async () => {
  const [service, proxy] = [await startServices(), await startServices({ articles: inventedMany(3) })];
  const count = async (own) =>
    (
      await litmill(["fetch", "kinase", "--source", "pubmed", "--count"], {
        env: { ...service.env, http_proxy: proxy.origin, ...own },
      })
    ).stdout;
  expect([await count(), await count({ no_proxy: "127.0.0.1" })]).toEqual(["3\n", "0\n"]);
  expect(proxy.requests.map(({ url }) => url)).toEqual([`${service.origin}/eutils/esearch.fcgi`]);
});

test("--check names each assumption, and exits 1 if one does not hold", async () => {
  const known = { inPmc: true, pmcid: "PMC3040717", doi: "10.1158/0008-5472.CAN-09-4563", published: ["2010-06-01"] };
  const articles = [invented(20516115, known), invented(34000000, { inPmc: true, pmcid: "PMC8270279" })];
  const services = await startServices({ articles, files: { "baseline/pubmed26n0001.xml.gz": gzipSync("") } });
  services.fields.pmc = ["dp", "crdt"];
  const { status, stdout } = await litmill(["fetch", "--check"], { env: services.env });
  const lines = stdout.trim().split("\n");
  expect([status, lines.length]).toEqual([1, 17]);
  expect(lines.filter((line) => !line.startsWith("ok "))).toEqual([
    expect.stringMatching(/^FAILED +pmc: split a search by ids/),
  ]);
});

test.each([
  [{}, "give a query, or --ids FILE"],
  [{ query: "a", source: "scopus" }, "choose from pmc, pubmed, europepmc, pubmed-files"],
  [{ query: "a", sort: "size" }, "choose from relevance, date"],
  [{ query: "a", limit: NaN }, "--limit must be a whole number"],
  [{ query: "a", since: "01/02/2024" }, "--since takes a date as YYYY"],
  [{ query: "a", until: "2023-02-29" }, "--until takes a date as YYYY"],
  [{ query: "a", since: "2024", until: "2023" }, "no day lies from 2024-01-01 to 2023-12-31"],
  [{ query: "a", ids: ["1"] }, "not both"],
  [{ ids: ["1"], since: "2020" }, "apply to a query"],
  [{ query: "a", source: "pubmed-files" }, "takes no query"],
  [{ query: "a", files: "updates" }, "--files needs --source pubmed-files"],
])("%j is refused at once", async (options, words) => {
  const services = await startServices();
  expect(() => fetchArticles({ ...services.options, ...options })).toThrow(words);
});
