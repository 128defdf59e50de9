import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ingest } from "../../../src/schedule/ingest.js";
import { parseJsonLines, scratchFolder } from "../../helpers/cli.js";
import { readAll } from "../../helpers/reading.js";
import { invented } from "../../helpers/services/catalogue.js";
import { FAULTS, startServices } from "../../helpers/services/server.js";
import { describeShared, sharedData } from "../../helpers/shared.js";

const SOURCE = { source: "pubmed-files" };
const fileOf = (...records) => gzipSync(`<PubmedArticleSet>${records.join("")}</PubmedArticleSet>`);
const citation = (pmid, title, date = "2024-05-01") => invented(pmid, { title, published: [date] }).citation;
const told = (documents) => documents.map(({ id, text }) => `${id} ${text ?? ""}`.trim());

// Listed out of order on purpose.
const files = () => ({
  "updatefiles/pubmed26n0003.xml.gz": fileOf(citation(1, "revised"), "<DeleteCitation><PMID>2</PMID></DeleteCitation>"),
  "baseline/pubmed26n0002.xml.gz": fileOf(citation(3, "three", "1999-01-01")),
  "baseline/pubmed26n0001.xml.gz": fileOf(citation(1, "one"), citation(2, "two")),
});
const ALL = ["1 one", "2 two", "3 three", "1 revised", "2"];

test.each([
  [{}, ALL],
  [{ files: "baseline" }, ALL.slice(0, 3)],
  [{ files: "updates" }, ALL.slice(3)],
  [{ files: "2-" }, ALL.slice(2)],
  [{ files: "2" }, ["3 three"]],
  [{ until: "2000" }, ["3 three", "2"]],
])("%j gives records, revisions and deletions in order", async (options, expected) => {
  const services = await startServices({ files: files() });
  expect(told((await services.fetchAll({ ...SOURCE, ...options })).documents)).toEqual(expected);
});

test("a file that fails its checksum is fetched again; if it keeps failing, nothing of it or after it is given", async () => {
  const services = await startServices({ files: files() });
  services.fail(/0002.xml.gz$/, FAULTS.shortened);
  expect(told((await services.fetchAll(SOURCE)).documents)).toEqual(ALL);
  services.fail(/0002.xml.gz$/, fileOf(citation(3, "altered")));
  const { documents, errors } = await services.fetchAll({ ...SOURCE, retries: 0 });
  expect([told(documents), errors]).toEqual([
    ALL.slice(0, 2),
    [expect.stringMatching(/0002.xml.gz: the MD5 checksum does not match/)],
  ]);
});

test("a malformed record costs only itself, but a file that is cut under a right checksum ends the run", async () => {
  const services = await startServices({ files: files() });
  services.files["baseline/pubmed26n0001.xml.gz"] = fileOf(citation(1, "<b>one"), citation(2, "two"));
  services.files["baseline/pubmed26n0002.xml.gz"] = fileOf(citation(3, "three")).subarray(0, 30);
  const { ids, errors } = await services.fetchAll(SOURCE);
  expect(ids).toEqual(["2"]);
  expect(errors).toEqual([
    expect.stringMatching(/0001.xml.gz:1: document 1: malformed/),
    expect.stringMatching(/^shortfall.*0002.xml.gz.*cut short/),
  ]);
});

test("with a cache no file is downloaded twice", async () => {
  const services = await startServices({ files: files() });
  const options = { ...SOURCE, cache: scratchFolder() };
  await services.fetchAll(options);
  expect(told((await services.fetchAll(options)).documents)).toEqual(ALL);
  expect(services.asked(/\.gz$/)).toHaveLength(3);
});

test("a state goes on inside a file, and then takes only new files", async () => {
  const services = await startServices({ files: files() });
  const folder = scratchFolder();
  const options = { ...services.options, ...SOURCE, state: join(folder, "state"), out: join(folder, "out.jsonl") };
  for (const limit of [1, 3, undefined]) await ingest({ ...options, limit });
  services.files["updatefiles/pubmed26n0004.xml.gz"] = fileOf(citation(1, "revised again"));
  services.requests.length = 0;
  await ingest(options);
  expect(told(parseJsonLines(readFileSync(options.out, "utf8")))).toEqual([...ALL, "1 revised again"]);
  expect(services.asked(/\.gz$/)).toHaveLength(1);
});

describeShared("PubMed's real files", () => {
  test("give what the reader gives", async () => {
    const [baseline, update] = ["1334", "1335"].map((number) =>
      sharedData("pubmed", "bulk-2026", `pubmed26n${number}.xml.gz`),
    );
    const services = await startServices({
      files: {
        "baseline/pubmed26n1334.xml.gz": readFileSync(baseline),
        "updatefiles/pubmed26n1335.xml.gz": readFileSync(update),
      },
    });
    const { documents, errors } = await services.fetchAll(SOURCE);
    expect([documents, errors]).toEqual([(await readAll([baseline, update])).documents, []]);
    expect(documents.at(-1).deleted).toBe(true);
  });
});
