import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { queryStore } from "../../src/store/search.js";
import { BINARY, litmill, scratchFolder } from "../helpers/cli.js";
import { invented, inventedMany } from "../helpers/services/catalogue.js";
import { startServices } from "../helpers/services/server.js";
import { rowsIn } from "../helpers/store.js";

const idsIn = (file) => rowsIn(file, "SELECT id FROM documents ORDER BY key").flat();

test("the nightly recipe fills a store, and --added-since gives the second night's finds", async () => {
  const paper = (pmid) => invented(pmid, { inPmc: true, title: `mTOR and phosphorylation, part ${pmid}.` });
  const services = await startServices({ articles: [paper(1)] });
  const out = join(scratchFolder(), "results.db");
  const night = () =>
    litmill(["run", "nightly", "mTOR", "--workers", "1", "--to", "sqlite", "--out", out], { env: services.env });
  expect((await night()).status).toBe(0);
  const addedSince = new Date().toISOString();
  services.articles.push(paper(2));
  services.requests.length = 0;
  expect(await night()).toMatchObject({ status: 0, stderr: expect.stringMatching(/^litmill: 1 document,/) });
  expect(idsIn(out)).toEqual(["PMC5000001", "PMC5000002"]);
  const [statement] = await queryStore(out, { entities: ["Foxp3"], addedSince });
  expect(statement).toMatchObject({ papers: 1, otherPapers: 1, evidence: [{ pmid: "2" }] });
});

test("PubMed's update files revise and delete what an earlier night stored", async () => {
  const fileOf = (...records) => gzipSync(`<PubmedArticleSet>${records.join("")}</PubmedArticleSet>`);
  const citation = (pmid, protein) => invented(pmid, { title: `IL-6 induces the expression of ${protein}.` }).citation;
  const services = await startServices({
    files: { "baseline/pubmed26n0001.xml.gz": fileOf(citation(1, "Foxp3"), citation(2, "Foxp3")) },
  });
  const out = join(scratchFolder(), "results.db");
  const args = ["run", "nightly", "--source", "pubmed-files", "--workers", "1", "--to", "sqlite", "--out", out];
  async function statementsAfterNight() {
    expect((await litmill(args, { env: services.env })).status).toBe(0);
    return (await queryStore(out)).map(({ words, papers }) => [words, papers]);
  }
  expect(await statementsAfterNight()).toEqual([[expect.stringContaining("expression of Foxp3"), 2]]);
  const update = fileOf(citation(1, "SOCS3"), "<DeleteCitation><PMID>2</PMID></DeleteCitation>");
  services.files["updatefiles/pubmed26n0002.xml.gz"] = update;
  expect(await statementsAfterNight()).toEqual([[expect.stringContaining("expression of SOCS3"), 1]]);
  expect(idsIn(out)).toEqual(["1"]);
});

test("a store is read while a run writes it, and a killed run is completed with each record once", async () => {
  const services = await startServices({ articles: inventedMany(1500) });
  const cwd = scratchFolder();
  const file = join(cwd, "results.db");
  const args = ["fetch", "kinase", "--source", "pubmed", "--state", "state", "--to", "sqlite", "--out", file];
  const child = spawn(process.execPath, [BINARY, ...args], { env: { ...process.env, ...services.env }, cwd });
  const exited = once(child, "exit");
  async function hasDocuments() {
    if (!existsSync(file)) return false;
    await queryStore(file);
    return rowsIn(file, "PRAGMA user_version")[0][0] > 0 && idsIn(file).length > 20;
  }
  await vi.waitUntil(hasDocuments, { timeout: 60_000, interval: 5 });
  child.kill("SIGKILL");
  await exited;
  services.requests.length = 0;
  expect((await litmill(args, { env: services.env, cwd })).status).toBe(0);
  expect(idsIn(file).sort()).toEqual(services.articles.map(({ pmid }) => pmid).sort());
  expect(rowsIn(file, "PRAGMA integrity_check")).toEqual([["ok"]]);
});
