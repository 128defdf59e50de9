import {
  appendFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { gunzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { ingest } from "../../src/schedule/ingest.js";
import { undoAppending } from "../../src/sinks/append-file.js";
import { mapStage } from "../../src/stream/stage.js";
import { select } from "../../src/transforms/select.js";
import { parseJsonLines, scratchFolder } from "../helpers/cli.js";
import { dayAfter, invented, inventedMany } from "../helpers/services/catalogue.js";
import { API_KEY, FAULTS, startServices } from "../helpers/services/server.js";

/** Services, and `night(options)`, which runs on one state and resolves to the ids that it wrote. */
async function setUp(articles, out = "out.jsonl") {
  const services = await startServices({ articles });
  const folder = scratchFolder();
  const [errors, warnings] = [[], []];
  const options = {
    ...services.options,
    ...{ source: "pubmed", query: "kinase", sort: "relevance", state: join(folder, "state"), out: join(folder, out) },
    onError: ({ message }) => errors.push(message),
    onWarning: (message) => warnings.push(message),
  };
  async function night(own) {
    const written = [];
    await ingest({ ...options, onWritten: ({ id }) => written.push(id), ...own });
    return written;
  }
  const records = () => parseJsonLines(readFileSync(options.out, "utf8"));
  return { services, options, night, errors, warnings, records, ids: () => records().map(({ id }) => id) };
}

/** A stage that breaks the whole run at a document, once the sink has had time for the earlier ones. */
function breakAt(id) {
  return new PassThrough({
    objectMode: true,
    transform: (document, _encoding, done) =>
      document.id === id ? setTimeout(done, 100, new Error("broken")) : done(null, document),
  });
}

test.each(["pubmed", "pmc", "europepmc"])(
  "a second night on %s downloads and delivers only the new records",
  async (source) => {
    const { services, night, records } = await setUp(inventedMany(3, () => ({ inPmc: true })));
    expect(await night({ source })).toHaveLength(3);
    // An old record that has only now come to match, as after MeSH indexing or an embargo.
    services.articles.push(invented(7, { inPmc: true, added: "1999-01-01" }), invented(2000, { inPmc: true }));
    services.requests.length = 0;
    expect(await night({ source })).toHaveLength(2);
    expect(await night({ source })).toEqual([]);
    expect(records().map(({ meta }) => meta.pmid)).toEqual(["1001", "1002", "1003", "7", "2000"]);
    expect(services.requests.map(({ path, params }) => `${path} ${params}`).join()).not.toMatch(/100[123]\b/);
  },
);

test("the records are those of a run without a state, and the state holds no key", async () => {
  const { services, options, night, records } = await setUp(inventedMany(2));
  await night();
  expect(records()).toEqual((await services.fetchAll(options)).documents);
  const stored = readdirSync(options.state).map((name) => readFileSync(join(options.state, name), "utf8"));
  expect(stored.join()).not.toContain(API_KEY);
});

test("what a stage drops is done with, and what fails in the source or a stage comes again", async () => {
  const articles = inventedMany(4);
  const { night, errors, services } = await setUp(articles);
  services.articles = articles.with(3, { ...articles[3], citation: "" });
  function choose(document) {
    if (document.id === "1002") throw new Error("too odd");
    return document.id === "1003" ? undefined : document;
  }
  expect(await night({ stages: (options) => [mapStage(choose, options)] })).toEqual(["1001"]);
  expect(errors).toHaveLength(2);
  services.articles = articles;
  expect(await night()).toEqual(["1002", "1004"]);
});

test("a run that breaks keeps what it had committed, and the next adds exactly the rest", async () => {
  const articles = inventedMany(2600);
  const { night, ids } = await setUp(articles);
  const odd = (options) => mapStage((document) => (document.id % 2 ? document : undefined), options);
  await expect(night({ stages: (options) => [breakAt("3500"), odd(options)] })).rejects.toThrow("broken");
  expect(ids().length).toBeGreaterThan(0);
  await night({ stages: (options) => [odd(options)] });
  expect(ids()).toEqual(articles.map(({ pmid }) => pmid).filter((id) => id % 2));
});

test("after a stage that sorts, nothing is committed before the end", async () => {
  const articles = inventedMany(1200, (index) => ({ published: [dayAfter("2000-01-01", index)] }));
  const { night, ids } = await setUp(articles);
  const sorted = (options) => select({ ...options, sort: "date" });
  await expect(night({ stages: (options) => [sorted(options), breakAt("1005")] })).rejects.toThrow("broken");
  await night({ stages: (options) => [sorted(options)] });
  expect(ids()).toEqual(articles.map(({ pmid }) => pmid).reverse());
});

test("a limit counts new records, and a list gives no article again under another id", async () => {
  const { night } = await setUp(inventedMany(3, () => ({ inPmc: true })));
  expect([await night({ limit: 2 }), await night({ limit: 2 })]).toEqual([["1001", "1002"], ["1003"]]);
  expect(await night({ query: undefined, sort: undefined, ids: ["PMC5001001", "10.5555/study.1002"] })).toEqual([]);
});

test("the output may be gzipped, be moved away between runs, or lack its last line break", async () => {
  const gzipped = await setUp([], "out.jsonl.gz");
  const text = () => gunzipSync(readFileSync(gzipped.options.out)).toString();
  await gzipped.night();
  expect(text()).toBe("");
  gzipped.services.articles = inventedMany(2);
  for (let run = 0; run < 2; run++) await gzipped.night({ limit: 1 });
  expect(parseJsonLines(text())).toHaveLength(2);

  const { night, options, ids, warnings } = await setUp(inventedMany(2));
  await night({ limit: 1 });
  renameSync(options.out, `${options.out}.old`);
  writeFileSync(options.out, '{"id":"mine","text":""}');
  await night();
  expect([ids(), warnings]).toEqual([["mine", "1002"], []]);
});

test("bytes are taken back only from the very file, and only if nobody has added more", async () => {
  const path = join(scratchFolder({ out: "kept\nhal" }), "out");
  const appending = { path, inode: String(statSync(path, { bigint: true }).ino), from: 5, to: 10 };
  expect(await undoAppending({ ...appending, inode: "0" })).toBe(false);
  expect([await undoAppending(appending), readFileSync(path, "utf8")]).toEqual([true, "kept\n"]);
  appendFileSync(path, "somebody else's\n");
  expect([await undoAppending(appending), statSync(path).size]).toEqual([false, 21]);
});

test("two runs on one state cannot overlap", async () => {
  const { services, night } = await setUp(inventedMany(1));
  services.fail(/esearch/, FAULTS.silent);
  const controller = new AbortController();
  const first = night({ signal: controller.signal }).catch((error) => error.name);
  await vi.waitUntil(() => services.requests.length > 0, { timeout: 60_000 });
  await expect(night()).rejects.toMatchObject({ code: "LOCKED" });
  controller.abort();
  expect([await first, await night()]).toEqual(["AbortError", ["1001"]]);
});

test("another query is warned of, and another source refused", async () => {
  const { night, warnings } = await setUp([invented(1), invented(2, { title: "Mice." })]);
  await night();
  expect(await night({ query: "kinase OR mice" })).toEqual(["2"]);
  expect(warnings).toEqual([expect.stringContaining("the query has changed")]);
  await expect(night({ source: "pmc" })).rejects.toThrow("this state belongs to --source pubmed");
});

test.each([
  ["state.json", (path) => writeFileSync(path, '{"format":2}'), "format 2, and this release reads format 1"],
  ["state.json", (path) => truncateSync(path, 9), "damaged"],
  ["state.json", rmSync, "missing"],
  ["delivered.txt", (path) => truncateSync(path, 1), "cut short"],
])("a state whose %s is unusable is refused, not started anew (%#)", async (name, spoil, words) => {
  const { night, options } = await setUp(inventedMany(1));
  await night();
  spoil(join(options.state, name));
  await expect(night()).rejects.toMatchObject({ code: "BAD_STATE", message: expect.stringContaining(words) });
});
